"""The site's routes."""

from django.urls import include, path

from turnpost.health import healthz

urlpatterns = [
    path("healthz", healthz),
    path("accounts/", include("accounts.urls")),
    path("", include("games.urls")),
]
