import re

import pytest

from engine.archive.lines import BadArchive
from engine.events import fold, log
from engine.world.audience import Viewer
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from games import limits
from games.models import Event, TurnSeeds
from games.store.logged_events import read_events
from games.writes.retcon import retcon
from tests.games.archives.moving import exported, exported_for, imported, table_at, verified
from tests.games.archives.test_moving import forged, in_bodies
from tests.games.table import words


def fork(person, **body):
    return table_at(person.table, person.call("post", "fork/", body)["id"], person.name)


def secrets_in(table):
    return set(re.findall(r"zq([a-z]+)", re.sub(r'"webp":"[^"]*"', "", exported(table).decode())))


def test_a_gms_fork_starts_from_that_turn_with_the_secrets_still_secret(played):
    gm = played.gm
    retcon(gm.user, played.id, 1, "Again.")
    made = fork(gm, turn=1, title="What if")
    then, now = gm.get("state/", turn=1), made.gm.get("state/now/")
    assert (made.row.title, made.row.turn, made.row.access) == ("What if", 2, "private")
    assert list(now["karma"].values()) == list(then["karma"].values())
    assert [each["name"] for each in now["characters"]] == ["Ash", "Bo", "Cy", "zqnpc"]
    assert secrets_in(made) == {"note", "npc"}
    assert f"/campaigns/{made.id}/pictures/{played.map['key']}" in made.gm.posts(thread="premise")[0]["html"]
    assert "Dusk." in made.gm.posts()[0]["html"]
    assert TurnSeeds.objects.values("public").distinct().count() == TurnSeeds.objects.count()

    ash = made.person("ash-player")
    ash.call("get", "", expect=404)
    offer = made.gm.call("post", "placeholders/ash-player (placeholder)/link/")
    ash.call("post", f"/api/v1/handovers/{offer['code']}/accept/")
    ash.act("climb")
    made.gm.publish()
    assert b"zq" not in re.sub(rb'"webp":"[^"]*"', b"", exported_for(ash))
    assert verified(exported_for(ash)).turns == verified(exported(made)).turns == 1
    for viewer in Viewer(), Viewer(2):
        facts = [
            each.body.fact for each in read_events(Event.objects.filter(campaign=made.id).seen_by(viewer))
        ]
        assert fold(State(), facts) == seen_by(viewer, log.read_state(made.row.whole_state))


def test_anyone_elses_fork_holds_only_what_they_may_see(played):
    ash = played.ash
    ash.call("patch", f"characters/{ash.character}/reactions/", {"text": "zqreaction"})
    yard, vault = (played.gm.call("post", "rooms/", {"name": name})["id"] for name in ("Yard", "zqvault"))
    played.gm.call("post", "doors/", {"rooms": [yard, vault], "secret": True})
    played.gm.call("post", "adjustments/", {"consequences": ["party moves to Yard"], "reason": "Go."})
    played.gm.publish()
    for person, secrets in (ash, {"reaction"}), (played.cy, set()), (played.stranger, set()):
        made = fork(person)
        assert secrets_in(made) == secrets
        assert exported(made).count(b'"kind":"picture"') == 2
        made.gm.act("look", character=ash.character)
        assert "look" in made.gm.publish()["html"]
        for page in ("cast/", "map/", "world/", "seats/", "placeholders/"):
            made.gm.open(page)


@pytest.mark.parametrize("turn", [-1, 1])
def test_only_a_turn_that_has_ended_can_be_forked(table, turn):
    assert "has not been published" in table.ash.refused(404, "post", "fork/", {"turn": turn})


def test_the_page_forks_once_even_before_the_first_turn_and_not_a_private_campaign(table):
    form = {"once": "k", "title": "Elsewhere", "turn": 0}
    first, again = (table.ash.submit("fork/", **form) for _ in range(2))
    assert "before its first turn" in first.text
    assert first.redirect_chain == again.redirect_chain
    made = table_at(table, int(first.redirect_chain[0][0].split("/")[2]), "ash-player")
    offer = made.gm.call("post", "placeholders/gm (placeholder)/link/")
    made.person("gm").call("post", f"/api/v1/handovers/{offer['code']}/accept/")
    assert log.read_state(made.row.whole_state).members[1].role == "player"
    table.set(access="private")
    table.stranger.call("post", "fork/", expect=404)


def test_a_fork_opens_with_the_stage_that_had_just_begun_however_long_the_turns_narration(table, monkeypatch):
    monkeypatch.setattr(limits, "POST_CHARACTERS", 150)
    table.gm.call("post", "stages/", {"name": "Ford", "narration": "Reeds move. [note]zqbandits[/note]"})
    table.gm.publish("Long. " * 24, rulings={"consequences": "stage Ford begins"})
    table.bo.post("Later.")
    made = fork(table.ash)
    assert [words(each["html"]) for each in made.gm.posts()] == [
        "Forked from The Salt Road , at the end of turn 1.",
        "Reeds move.",
    ]
    assert secrets_in(made) == set()


def test_a_forks_opening_state_is_vetted_on_import(table):
    def change(record):
        is_carried = "state_carried" in getattr(record, "body", "")
        return in_bodies('"access":"private"', '"access":"<b>"')(record) if is_carried else record

    with pytest.raises(BadArchive, match="option access"):
        imported(table, forged(exported(fork(table.gm)), change))


def test_a_premise_that_rolls_keeps_its_private_parts_in_a_fork(table):
    table.gm.post("Mist [[1d1+4]]. [note]The jar is in the well. [[1d1+6]][/note]", thread="premise")
    made = table_at(table, table.gm.call("post", "fork/", {})["id"], "gm")
    [premise] = made.gm.posts(thread="premise")
    assert (
        made.gm.reads(premise)
        == "Mist 1d1+4 = 5. Only the author and the GM The jar is in the well. 1d1+6 = 7"
    )
