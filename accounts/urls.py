"""The routes under /accounts/."""

from django.urls import include, path

from accounts.views import links, profiles

urlpatterns = [
    path("link/<int:user_id>/<str:signature>/", links.sign_in_by_link, name="sign_in_by_link"),
    path("invitation/<slug:key>/", links.accept_invitation, name="accept_site_invitation"),
    path("users/<str:username>/", profiles.profile, name="profile"),
    path("", include("allauth.urls")),
]
