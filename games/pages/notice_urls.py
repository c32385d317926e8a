"""The routes of the pages about notices."""

from django.urls import path

from games.pages import notices

urlpatterns = [
    path("notices/", notices.notices, name="notices"),
    path("notices/<int:notice_id>/", notices.open_notice, name="open_notice"),
    path("notices/<int:notice_id>/read-all/", notices.read_all, name="read_all_notices"),
    path("notices/settings/", notices.settings, name="notice_settings"),
    path("unsubscribe/<str:signature>/", notices.unsubscribe, name="unsubscribe"),
    path("campaigns/<int:campaign_id>/discord/", notices.discord, name="discord"),
    path("campaigns/<int:campaign_id>/discord/test/", notices.discord_test, name="discord_test"),
    path("campaigns/<int:campaign_id>/discord/remove/", notices.discord_remove, name="discord_remove"),
]
