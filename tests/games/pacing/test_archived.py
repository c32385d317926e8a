"""Only moderation, erasure and reopening change an archived campaign."""

from django.apps import apps

from tests.games.archives.moving import imported
from tests.games.browser_form import forms_on
from tests.games.pacing.asking import DAY, apply, line, pace, place, told
from tests.games.table import picture_file, words


def rows():
    models = apps.get_app_config("games").get_models()
    return {each.__name__: sorted(map(repr, each.objects.values_list())) for each in models}


def test_nothing_changes_an_archived_campaign_in_its_log_or_outside_it(table):
    gm, ash = table.gm, table.ash
    table.set(seats=3)
    dee, invitation, post = apply(table, "dee"), gm.call("post", "invitations/"), ash.act("run")
    pace(table, turn_seconds=DAY)
    table.set(status="archived")
    own, hook = f"characters/{ash.character}/", "https://discord.com/api/webhooks/1/abc"
    before = rows()
    for person, method, path, body in [
        (ash, "delete", own, None),
        (ash, "delete", f"{own}action/", None),
        (ash, "patch", f"{own}absence/", {"standing_order": "wait"}),
        (ash, "delete", f"posts/{post['id']}/", None),
        (ash, "delete", "members/ash-player/", None),
        (dee, "delete", f"applications/{dee.application}/", None),
        (dee, "post", f"/api/v1/invitations/{invitation['code']}/accept/", None),
        (gm, "patch", "", {"title": "Renamed"}),
        (gm, "patch", "", {"options": {"status": "Archived", "access": "private"}}),
        (gm, "patch", "members/bo-player/", {"role": "gm"}),
        (gm, "put", "schedule/", {"turn_seconds": 60}),
        (gm, "post", "deadline/", {"paused": True}),
        (gm, "post", "invitations/", None),
        (gm, "delete", f"invitations/{invitation['id']}/", None),
        (gm, "put", "discord/", {"url": hook}),
        (gm, "post", "veil/", None),
    ]:
        assert "archived" in person.refused(409, method, path, body), path
    for method, path in ("put", f"{own}portrait/"), ("post", "pictures/"):
        assert "archived" in ash.refused(409, method, path, {"picture": picture_file()}, format="multipart")
    assert rows() == before


def test_an_archived_campaign_is_still_moderated_moved_and_reopened(table):
    post = table.ash.post("Abuse.")
    pace(table, turn_seconds=DAY)
    table.set(status="archived", access="private")
    table.stranger.refused(404, "post", "posts/", {"text": "Is it there?"})
    table.bo.call("post", f"posts/{post['id']}/report/", {"reason": "Rude."})
    table.gm.call("post", f"posts/{post['id']}/erase/")
    assert "Abuse" not in table.bo.reads(post)
    assert imported(table).gm.get("")["options"]["status"] == "archived"
    table.ash.refused(403, "patch", "", {"options": {"status": "active"}})
    table.gm.call("patch", "", {"title": "Again", "options": {"status": "active"}})
    assert table.ash.act("stretch")["acts_in_turn"] == 1


def test_its_pages_say_that_it_is_archived_and_offer_a_player_no_button(table):
    table.ash.post("Farewell.")
    table.set(status="archived")
    for path in ("", "ooc/", "cast/", "seats/"):
        page = table.ash.open(path)
        assert "This campaign is archived" in words(page.text)
        labels = {each.label for each in forms_on(table.ash, page)}
        assert {each for each in labels if not each.startswith("Mark ")} == {"Sign out"}


def test_no_task_works_on_it_or_fails_in_it(clock, table):
    table.set(seats=4)
    table.gm.call("post", "applications/", {"username": "stranger"})
    table.gm.resolve(publish=True)
    table.set(status="archived")
    clock.wait(days=30)
    assert (place(table), line(table.gm)) == ((1, "closed"), [("stranger", "offered")])
    assert (told(table.gm, "desk"), table.gm.get("failed-tasks/")["results"]) == ([], [])
