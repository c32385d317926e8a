"""The site's routes."""

from django.urls import include, path

from turnpost.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("accounts/", include("accounts.urls")),
    path("api/v1/", include("games.api.urls")),
    path("", include("games.pages.urls")),
]

handler400 = "games.pages.errors.bad_request"
handler403 = "games.pages.errors.forbidden"
handler404 = "games.pages.errors.not_found"
handler500 = "games.pages.errors.fault"
