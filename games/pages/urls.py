"""The routes of the pages."""

from django.urls import URLPattern, URLResolver, include, path, register_converter
from django.urls.converters import StringConverter

from engine.world.thread import GAME, OTHER_IDS, STANDARD
from games.models.projections import CAMPAIGN_PAGES
from games.pages import (
    campaign_settings,
    cast,
    composer,
    following,
    home,
    join,
    manual,
    move_picker,
    new_quest,
    pictures,
    post,
    post_action,
    post_dice,
    preview,
    reports,
    solo,
    task_failures,
    thread,
    threads,
    unsent,
    votes,
)
from games.pages.desk import many, views


class AnyThread(StringConverter):
    """The standard threads and the written pages go by their names, and the rest are under threads/."""

    regex = "|".join([*STANDARD, *CAMPAIGN_PAGES, f"threads/{OTHER_IDS}"])

    def to_python(self, value: str) -> str:
        return value.removeprefix("threads/")

    def to_url(self, value: str) -> str:
        return value if value in STANDARD or value in CAMPAIGN_PAGES else f"threads/{value}"


class WrittenPage(StringConverter):
    regex = "premise|rules"


register_converter(AnyThread, "thread")
register_converter(WrittenPage, "page")

_of_post = [
    path("", thread.permalink, name="post"),
    path("action/", post_action.post_action, name="post_action"),
    path("bbcode/", post.bbcode, name="post_bbcode"),
    path("dice/", post_dice.post_dice, name="post_dice"),
    path("edit/", post.edit, name="edit_post"),
    path("erase/", post.erase, name="erase_post"),
    path("history/", post.history, name="post_history"),
    path("like/", following.like, name="like_post"),
    path("poll/", votes.poll, name="poll"),
    path("quote/", composer.quote, name="quote_post"),
    path("report/", post.report, name="report_post"),
    path("unread/", thread.mark_unread, name="mark_unread"),
    path("whole/", thread.whole_post, name="whole_post"),
    path("withdraw/", post.withdraw, name="withdraw_post"),
]

_of_character = [
    path("pass/", cast.pass_turn, name="pass"),
    path("portrait/", cast.set_portrait, name="set_portrait"),
    path("retire/", cast.retire, name="retire"),
    path("withdraw-action/", cast.withdraw_action, name="withdraw_action"),
]

_of_thread = [
    path("", thread.thread_page, name="any_thread"),
    path("echo/", composer.echo, name="echo"),
    path("read/", thread.mark_all_read, name="mark_all_read"),
    path("settings/", threads.thread_settings, name="thread_settings"),
    path("unread/", thread.first_unread, name="first_unread"),
    path("unsent/", unsent.keep_post, name="unsent"),
    path("updates/", thread.updates, name="updates"),
    path("write/", composer.write, name="write"),
]

_of_campaign: list[URLPattern | URLResolver] = [
    path("", thread.thread_page, {"thread": GAME}, name="thread"),
    path("<page:thread>/", thread.written_page, name="campaign_page"),
    path("<thread:thread>/", include(_of_thread)),
    path("battle-map/", campaign_settings.battle_map, name="battle_map"),
    path("battle-map/pin/", campaign_settings.pin_battle_map, name="pin_battle_map"),
    path("cast/", cast.cast, name="cast"),
    path("cast/<int:character_id>/", include(_of_character)),
    path("desk/", views.desk, name="desk"),
    path("failed-tasks/<int:task_id>/", task_failures.gm_tries_again, name="gm_tries_again"),
    path("follow/", following.follow_page, name="follow"),
    path("join/", join.join, name="join"),
    path("jump/", thread.jump_to_turn, name="jump_to_turn"),
    path("karma/", cast.set_karma, name="set_karma"),
    path("moves/", move_picker.moves, name="moves"),
    path("pictures/", pictures.upload, name="upload_picture"),
    path("pictures/<slug:key>.webp", pictures.picture, name="picture"),
    path("posts/<int:post_id>/", include(_of_post)),
    path("quest/", votes.quest, name="quest"),
    path("votes/", votes.votes, name="votes"),
    path("votes/cast/", votes.vote, name="vote"),
    path("search/", thread.search_page, name="search"),
    path("settings/", campaign_settings.settings, name="campaign_settings"),
    path("settings/invitations/", campaign_settings.invite, name="invite"),
    path("settings/invitations/<int:invitation_id>/revoke/", campaign_settings.revoke, name="revoke_link"),
    path("threads/", threads.threads_page, name="threads"),
    path("threads/new/", threads.new_thread, name="new_thread"),
    path("", include("games.pages.table.urls")),
    path("", include("games.pages.wiki.urls")),
    path("", include("games.pages.world.urls")),
    path("", include("games.pages.battle.urls")),
    path("", include("games.pages.past.urls")),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("campaigns/new/", campaign_settings.new_campaign, name="new_campaign"),
    path("campaigns/new/quest/", new_quest.new_quest, name="new_quest"),
    path("campaigns/<int:campaign_id>/", include(_of_campaign)),
    path("desks/", many.resolve_list, name="resolve_list"),
    path("failed-tasks/", task_failures.failed_tasks, name="failed_tasks"),
    path("failed-tasks/<int:task_id>/", task_failures.admin_tries_again, name="admin_tries_again"),
    path("help/", manual.manual, name="manual"),
    path("help/<path:manual_name>/", manual.manual, name="manual_page"),
    path("invitations/<slug:code>/", campaign_settings.invitation, name="campaign_invitation"),
    path("", include("games.pages.notice_urls")),
    path("", include("games.pages.finding.urls")),
    path("", include("games.pages.moving_in")),
    path("", include("games.pages.archives.urls")),
    path("play/", solo.play, name="play_alone"),
    path("preview/", preview.preview, name="preview"),
    path("unsent/", unsent.keep, name="keep_unsent"),
    path("reports/", reports.reports, name="reports"),
    path("reports/<int:report_id>/", reports.settle, name="settle_report"),
]
