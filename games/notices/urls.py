"""The routes of the pages about notices."""

from django.urls import path

from games.notices import pages

urlpatterns = [
    path("notices/", pages.notices, name="notices"),
    path("notices/<int:notice_id>/", pages.open_notice, name="open_notice"),
    path("notices/<int:notice_id>/read-all/", pages.read_all, name="read_all_notices"),
    path("notices/settings/", pages.settings, name="notice_settings"),
    path("unsubscribe/<str:signature>/", pages.unsubscribe, name="unsubscribe"),
    path("campaigns/<int:campaign_id>/discord/", pages.discord, name="discord"),
    path("campaigns/<int:campaign_id>/discord/test/", pages.discord_test, name="discord_test"),
    path("campaigns/<int:campaign_id>/discord/remove/", pages.discord_remove, name="discord_remove"),
]
