import json
import re
from io import BytesIO

import pytest
from django.core.management import call_command
from msgspec.structs import replace

from accounts.models import User
from engine.archive import records
from engine.archive.lines import BadArchive
from engine.events import log
from games.archives import exporting, importing
from games.models import Campaign, Member, Notice, Picture, Post, Schedule, Snapshot, StandingOrder, TurnSeeds
from games.tasks import refresh_projections
from games.writes.retcon import retcon
from games.writes.veil import lift_veil
from tests.games.archives.moving import exported, exported_for, forged, imported, verified
from tests.games.table import picture_file


def story(table):
    """All that the GM reads, but for the campaign's id and the mark on a name that an account has."""
    posts = [post for thread in ("game", "premise") for post in table.gm.posts(thread=thread)]
    shown = [[post[key] for key in ("id", "author", "html", "rolls")] for post in posts]
    text = json.dumps(shown).replace(" (placeholder)", "").replace(f"/campaigns/{table.id}/", "/here/")
    states = [
        (e.whole_state, e.undone_by) for e in Snapshot.objects.filter(campaign=table.id).order_by("seq")
    ]
    hashes = Post.objects.filter(campaign=table.id, is_turn=True).order_by("seq").values_list("chain_hash")
    pictures = Picture.objects.filter(campaign=table.id).order_by("key").values_list("key", "webp")
    return text, states, list(hashes), list(pictures)


def test_an_import_is_the_same_story_and_plays_on(played, monkeypatch):
    monkeypatch.setattr(exporting, "BATCH", 7)
    monkeypatch.setattr(importing, "BATCH_EVENTS", 7)
    played.gm.call("put", "schedule/", {"turn_seconds": 3600, "on_deadline": "publish"})
    played.cy.call("patch", f"characters/{played.cy.character}/absence/", {"standing_order": "hide"})
    archive, notices = exported(played), Notice.objects.count()
    moved = imported(played, archive)

    assert story(moved) == story(played)
    assert b"zqerased" not in archive
    assert Notice.objects.count() == notices
    assert moved.gm.open(f"pictures/{played.map['key']}.webp")["Content-Type"] == "image/webp"
    schedule = Schedule.objects.get(campaign=moved.id)
    assert (schedule.turn_seconds, schedule.is_paused, schedule.deadline_at) == (3600, True, None)
    assert StandingOrder.objects.get(campaign=moved.id).text == "hide"
    live = moved.projections()
    call_command("rebuild", moved.id)
    assert moved.projections() == live

    old, new = (
        TurnSeeds.objects.get(campaign=each.id, turn_seq=each.row.turn_seq) for each in (played, moved)
    )
    assert bytes(old.public).hex().encode() not in archive
    assert bytes(old.secret).hex().encode() not in archive
    assert old.public != new.public
    moved.gm.post("[[1d20]]")
    assert "wait" in moved.gm.publish("Dawn.")["html"]
    before, after = verified(archive), verified(exported(moved))
    # The one roll that the open turn had made left its seed behind.
    assert (before.dice.unchecked, after.dice.unchecked) == (1, 1)
    assert after.dice.checked > before.dice.checked
    assert story(imported(moved, owner="third")) == story(moved)


def test_a_closed_turn_can_be_published_after_an_import(table):
    table.ash.act("climb")
    table.gm.draft()
    moved = imported(table)
    moved.gm.open("desk/")
    assert "climb" in moved.gm.publish()["html"]


def test_a_readers_archive_holds_only_what_they_may_see_and_verifies(played):
    whole = verified(exported(played))
    assert whole.last_turn.hash in played.passer_by.open().text
    for person, secrets, pictures in (
        (played.gm, {"note", "npc", "lurks", "whisper", "withdrawn", "narration"}, 3),
        (played.bo, {"whisper", "withdrawn"}, 3),
        (played.cy, {"narration"}, 2),
        (played.stranger, set(), 2),
    ):
        archive = exported_for(person)
        assert set(re.findall(r"zq([a-z]+)", re.sub(r'"webp":"[^"]*"', "", archive.decode()))) == secrets
        assert archive.count(b'"kind":"picture"') == pictures
        assert (b'"secret_seed":"' in archive) == (person is played.gm)
        found = verified(archive)
        assert (found.head, found.last_turn) == (whole.head, whole.last_turn)
        assert bool(found.sealed) == (person is not played.gm)
    with pytest.raises(BadArchive, match="Line 1: this is one reader's archive"):
        imported(played, archive)


def test_retcons_and_a_lifted_veil_move_and_verify(played):
    gm = played.gm
    retcon(gm.user, played.id, 1, "The river was dry.")
    played.bo.post("[[2d6]] [action]walk[/action]")
    gm.publish("Night again.")
    retcon(gm.user, played.id, 0, "From the top.")
    gm.publish("[gmroll]1d8[/gmroll]")
    gm.post("An epilogue. [[1d4]] [gmroll]1d4[/gmroll]")
    veiled = verified(exported_for(played.cy))
    played.set(status="finished")
    lift_veil(gm.user, played.id)

    assert story(imported(played)) == story(played)
    archive = exported_for(played.cy)
    assert b"zqnote" in archive
    assert b"zqwhisper" not in archive
    # Two of the GM's rolls, the hidden NPC's action die, and both of the turn that was never published.
    assert verified(archive).dice.checked == veiled.dice.checked + 5


def test_a_placeholder_never_speaks_as_an_account_until_its_owner_takes_it(played):
    def rename(record):
        return replace(record, name="Newcomer") if record == records.MemberName(3, "bo-player") else record

    moved = imported(played, forged(exported(played), rename), owner="gm")
    gm, ash = moved.gm, moved.person("ash-player")
    names = ["gm (placeholder)", "ash-player (placeholder)", "Newcomer", "cy-player (placeholder)"]
    assert [each["name"] for each in gm.get("placeholders/")["results"]] == names
    assert {post["author"] for post in gm.posts()} <= set(names)
    ash.call("get", f"posts/{played.whisper['id']}/", expect=404)
    moved.person("newcomer")
    assert Member.objects.get(campaign=moved.id, number=3).name == "Newcomer (placeholder)"

    link = "placeholders/ASH-player (placeholder)/link/"
    ash.call("post", link, expect=403)
    ash.call("get", "placeholders/", expect=403)
    replaced, offer = gm.call("post", link), gm.call("post", link)
    ash.call("post", f"/api/v1/handovers/{replaced['code']}/accept/", expect=404)
    assert "who plays Ash" in ash.open(f"/handovers/{offer['code']}/").text
    ash.call("get", f"posts/{played.whisper['id']}/", expect=404)
    ash.submit(f"/handovers/{offer['code']}/")
    assert ash.see(played.whisper)["author"] == "ash-player"
    ash.act("dig")
    moved.person("late").call("post", f"/api/v1/handovers/{offer['code']}/accept/", expect=404)

    accept = "/api/v1/handovers/{code}/accept/"
    second = accept.format(**gm.call("post", "placeholders/cy-player (placeholder)/link/"))
    assert "already play Ash" in ash.refused(400, "post", second)
    gm.call("post", accept.format(**gm.call("post", "placeholders/gm (placeholder)/link/")))
    refresh_projections(moved.id)
    assert gm.posts(thread="premise")[0]["author"] == gm.publish()["author"] == "gm"
    assert log.read_state(moved.row.whole_state).gms() == [1]
    assert verified(exported(moved)).turns == 3


def in_bodies(old, new):
    def change(record):
        for field in {"body", "state"} & set(record.__struct_fields__):
            return replace(record, **{field: re.sub(old, new, getattr(record, field))})
        return record

    return change


def in_all(kind, **fields):
    return lambda record: replace(record, **fields) if isinstance(record, kind) else record


def test_a_bad_or_forged_archive_names_its_line_and_leaves_nothing(played):
    archive = exported(played)
    webp = picture_file(format="WEBP").read()
    attempts = {
        "cut off after event": b"".join(archive.splitlines(keepends=True)[:-3]),
        "no ruleset|not a ruleset|chess": forged(archive, in_all(records.Header, ruleset="chess")),
        "not a plain, whole WebP": forged(archive, in_all(records.Image, webp=b"<script>")),
        "not a plain, whole WebP ": forged(archive, in_all(records.Image, webp=webp + b"<script>")),
        "option access": forged(archive, in_bodies('"access":"members"', '"access":"<b>"')),
        "still to come": forged(archive, in_bodies(r'"at":"\d+', '"at":"9999')),
        "picture's key": forged(archive, in_bodies(r'"picture":"\w+"', '"picture":"../x"')),
        "a fraction": forged(archive, in_bodies(r'"amount":"[^"]+"', '"amount":"1e999999999"')),
        "does not name": forged(archive, in_bodies(r'("audience":\[[-0-9,]*2),3\]', r"\1,99]")),
        "cannot be part of a campaign": forged(archive, in_bodies(r'"turn":1,', '"turn":99999999999,')),
        "its seed gives": forged(archive, in_bodies('"purpose":"roll:1"', '"purpose":"luckier"')),
        "never erased": forged(archive, in_all(records.OpenEvent, prose=())),
    }
    before = [each.objects.count() for each in (Campaign, Member, Picture, Post)]
    for problem, attempt in attempts.items():
        with pytest.raises(BadArchive, match=rf"^Line \d+: .*({problem})"):
            importing.import_campaign(User.objects.get(username="stranger"), BytesIO(attempt))
    assert [each.objects.count() for each in (Campaign, Member, Picture, Post)] == before


def test_a_label_or_a_reason_cannot_be_left_out_of_a_whole_archive(table):
    table.ash.post("[roll=to lie]1d6[/roll]")
    table.gm.call("post", "adjustments/", {"consequences": ["Ash gains Rope"], "reason": "A bribe."})
    for kind in "post_rolled", "adjusted":

        def without(record, kind=kind):
            return replace(record, prose=()) if kind in getattr(record, "body", "") else record

        with pytest.raises(BadArchive, match="never erased"):
            verified(forged(exported(table), without))


def test_an_archives_text_is_rendered_anew(table):
    table.ash.post("<script>one</script> [b]bold[/b]")
    name = lambda each: replace(each, name=f"<i>{each.number}") if hasattr(each, "number") else each  # noqa: E731
    page = imported(table, forged(exported(table), name)).gm.open().text
    assert "&lt;script&gt;one" in page
    assert "&lt;i&gt;2" in page
    assert "<i>2" not in page
