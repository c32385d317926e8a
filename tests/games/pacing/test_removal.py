"""Someone whom a GM has removed is out, by every way in, until a GM lets them back."""

from urllib.parse import urlsplit

import pytest

from engine import ruleset
from engine.events import Fact
from engine.events.campaign import MemberJoined
from engine.events.seat import RoleChanged
from engine.world.audience import EVERYONE
from games.appending.writer import appending
from tests.games.archives.moving import imported
from tests.games.browser_form import form_on
from tests.games.pacing.asking import apply, cast, line, roles, told
from tests.games.table import picture_file, words

OUT = "You were removed"


def accept(invitation):
    return f"/api/v1/invitations/{invitation['code']}/accept/"


def removed(person):
    return [each["name"] for each in person.get("members/", removed="true")["results"]]


def test_someone_removed_gets_in_by_no_way(make_table):
    table = make_table(access="public", open_table=True, seats=4)
    gm, ash = table.gm, table.ash
    invitation, post = gm.call("post", "invitations/"), ash.post("Mine.")
    gm.call("post", "pasted-sheets/", {"text": "Name: Dee\n\nName: Eli"})
    dee, eli = (each["id"] for each in gm.get("characters/")["results"][-2:])
    link = urlsplit(gm.get(f"characters/{dee}/link/")["url"]).path
    gm.call("delete", f"characters/{eli}/link/")
    gm.call("delete", "members/ash-player/")

    assert OUT in ash.refused(403, "post", "characters/", {"name": "Ash again"})
    assert OUT in ash.refused(403, "post", accept(invitation))
    assert OUT in ash.refused(403, "post", f"/api/v1{link}")
    assert OUT in ash.refused(403, "post", f"characters/{eli}/claim/")
    assert OUT in ash.refused(403, "post", "posts/", {"text": "As a guest."})
    assert OUT in ash.refused(403, "patch", f"posts/{post['id']}/", {"text": "Abuse."})
    assert OUT in ash.refused(403, "post", "pictures/", {"picture": picture_file()}, format="multipart")
    ash.refused(400, "delete", "members/ash-player/")
    ash.refused(403, "patch", "members/ash-player/", {"role": "player"})
    assert "Let them back in first" in gm.refused(400, "post", f"characters/{ash.character}/bring-back/")
    page = words(ash.open().text)
    assert (OUT in page, "Join with a character" in page) == (True, False)
    assert (removed(gm), removed(table.bo), line(gm)) == (["ash-player"], [], [])


def test_a_retcon_lets_nobody_back_in(table):
    table.gm.publish()
    table.gm.call("delete", "members/ash-player/")
    table.gm.call("post", "retcons/", {"turn": 0, "reason": "Again."})
    assert OUT in table.ash.refused(403, "post", "characters/", {"name": "Ash again"})


def test_a_placeholders_link_does_not_let_someone_removed_back_in(table):
    moved = imported(table)
    dee = moved.person("dee").join("Dee")
    moved.gm.call("delete", "members/dee/")
    offer = moved.gm.call("post", "placeholders/bo-player (placeholder)/link/")
    taking = f"/api/v1/handovers/{offer['code']}/accept/"
    assert OUT in dee.refused(403, "post", taking)
    moved.gm.call("delete", "members/bo-player (placeholder)/")
    moved.person("eli").refused(404, "post", taking)


def test_a_guest_or_someone_in_line_can_be_kept_out_too(make_table):
    table = make_table(access="public", seats=3)
    table.stranger.post("Buy my pills.")
    apply(table, "dee")
    table.gm.agree(form_on(table.gm, "seats/", "Keep out…").send())
    table.gm.call("delete", "members/dee/")
    assert OUT in table.stranger.refused(403, "post", "posts/", {"text": "More pills."})
    table.set(seats=0)
    assert (cast(table), removed(table.gm)) == (["Ash", "Bo", "Cy"], ["stranger", "dee"])


@pytest.mark.parametrize("way", ["page", "api", "waitlist"])
def test_the_gm_lets_someone_back_in(table, way):
    table.gm.publish()
    table.set(access="private")
    table.gm.call("delete", "members/ash-player/")
    if way == "page":
        assert "ash-player is a player again" in form_on(table.gm, "seats/", "Let back in").send().text
    elif way == "api":
        table.gm.call("patch", "members/Ash-Player/", {"role": "player"})
    else:
        table.gm.call("post", "applications/", {"username": "ash-player"})
    table.ash.call("post", "characters/", {"name": "Ash again"}, expect=201)
    assert (removed(table.gm), len(told(table.ash, "seat"))) == ([], 1)


def test_someone_who_left_may_come_back(table):
    invitation = table.gm.call("post", "invitations/")
    table.gm.publish()
    for each in (table.ash, table.bo):
        each.call("delete", f"members/{each.name}/")
    table.ash.call("post", "characters/", {"name": "Ash again"}, expect=202)
    table.bo.call("post", accept(invitation))
    table.bo.call("post", "characters/", {"name": "Bo again"}, expect=201)


def test_where_an_older_log_does_not_say_why_someone_went_they_stay_out(make_table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(ruleset, "CORE_OPTIONS", [o for o in ruleset.CORE_OPTIONS if o.name != "open_table"])
        table = make_table(players=(), access="public")
    with appending(table.id) as writer:
        for each, role in (table.person("ash"), "player"), (table.stranger, "guest"):
            writer.append([Fact(MemberJoined(writer.roster.enrol(table.id, each.user), role), EVERYONE)])
        writer.append([Fact(RoleChanged(2, "guest"), EVERYONE)])
    assert OUT in table.person("ash").refused(403, "post", "characters/", {"name": "Ash"})
    assert table.stranger.post("I only ever watched.")["id"]
    assert (removed(table.gm), table.gm.get("")["options"]["open_table"]) == (["ash"], False)


@pytest.mark.parametrize("status", ["active", "archived"])
def test_a_deleted_co_gm_is_a_gm_no_longer_and_is_never_waited_for(table, status):
    table.gm.call("patch", "members/bo-player/", {"role": "gm"})
    table.set(status=status)
    table.bo.user.delete()
    table.cy.user.delete()
    assert [name for name, role in roles(table).items() if role == "gm"] == ["gm"]
    table.set(status="recruiting")
    assert (roles(table), cast(table)) == ({"gm": "gm", "ash-player": "player"}, ["Ash"])


def test_a_gm_cannot_leave_the_campaign_to_placeholders(table):
    moved = imported(table)
    assert "has an account" in moved.gm.refused(400, "patch", "members/owner/", {"role": "player"})
