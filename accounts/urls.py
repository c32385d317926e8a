"""The routes under /accounts/."""

from django.urls import include, path, re_path, register_converter
from django.urls.converters import StringConverter

from accounts.views import admin, entrance, links, personal_data, profiles, tokens


class Username(StringConverter):
    regex = "[A-Za-z0-9_.-]+"


register_converter(Username, "username")

urlpatterns = [
    path("", profiles.edit_profile, name="account_settings"),
    path("users/<username:username>/", profiles.profile, name="profile"),
    path("username/", profiles.change_username, name="account_username"),
    path("tokens/", tokens.tokens, name="account_tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke_token, name="account_revoke_token"),
    path("data/", personal_data.your_data, name="account_data"),
    path("data/download/", personal_data.download, name="account_download"),
    path("delete/", personal_data.delete_account, name="account_delete"),
    path("link/<int:user_id>/<str:signature>/", links.sign_in_by_link, name="sign_in_by_link"),
    path("invitation/<slug:key>/", links.accept_invitation, name="accept_site_invitation"),
    path("admin/users/", admin.users, name="admin_users"),
    path("admin/users/<username:username>/ban/", admin.ban, name="admin_ban"),
    path("admin/users/<username:username>/lift-ban/", admin.lift_ban, name="admin_lift_ban"),
    path("admin/invitations/", admin.invitations, name="admin_invitations"),
    path(
        "admin/invitations/<int:invitation_id>/revoke/",
        admin.revoke_invitation,
        name="admin_revoke_invitation",
    ),
    path("login/", entrance.sign_in, name="account_login"),
    path("signup/", entrance.sign_up, name="account_signup"),
    path("logout/", entrance.SignOut.as_view(), name="account_logout"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$", entrance.ConfirmEmail.as_view(), name="account_confirm_email"
    ),
    path("", include("allauth.urls")),
]
