"""An erased name is nowhere, its archive verifies, and an erasure is no cover for forgery."""

import json
import re
from io import BytesIO
from pathlib import Path

import pytest
from django.apps import apps
from django.urls import get_resolver
from msgspec.structs import replace

from engine.archive import records
from engine.archive.lines import BadArchive, read_lines, write_lines
from engine.archive.summary import summary
from engine.events import log
from engine.events.skeleton import skeleton_salt
from engine.history.renaming.known_names import is_in_catalogue, things_in
from engine.ruleset.lookup import ruleset_named
from games.models import Notice
from tests.games.archives.moving import exported, exported_for, forged, imported, table_at, verified
from tests.games.planted import values_in
from tests.games.table import Table
from tests.games.test_secrets_everywhere import everything_served, routes

ROOT = Path(__file__).parents[3]
KEPT = sorted(ROOT.glob("tests/kept/0.1.0/*.jsonl"))
CHARACTER, ROOM, ITEM, HIDDEN = 'Zqvila "O’Zqvilb"', "zqvilc pit", "Zqvild-Wand", "Zqvile"


def erase(person, name, new_name=""):
    return person.call("post", "names/", {"name": name, "new_name": new_name, "erase": True})


@pytest.fixture
def abused(table):
    gm = table.gm
    table.troll = troll = table.person("troll").join(CHARACTER)
    gm.call("post", "meters/", {"name": "hp", "maximum": 9})
    wand = {"name": ITEM, "kind": "item", "roll": "1d20", "against": "1", "success": ["self hp -1"]}
    gm.call("post", "entries/", wand)
    gm.call("post", "rooms/", {"name": ROOM})
    gm.add_npc(HIDDEN, hidden=True)
    gm.call("post", "adjustments/", {"consequences": [f"party moves to {ROOM}", f"party gains {ITEM}"]})
    gm.call("post", "stages/", {"name": "Later", "then": [f"Bo gains {ITEM}"], "narration": f"To {ROOM}."})
    table.typed = troll.act(ITEM)
    gm.publish()
    troll.call("post", "posts/", {"text": "Hello."}, HTTP_IDEMPOTENCY_KEY="once")
    gm.publish()
    Notice.objects.create(
        user=gm.user, campaign_id=table.id, kind="seat", turn=1, text=f"{CHARACTER} is away."
    )
    return table


def erase_all(table):
    left = [post for name in (CHARACTER, ROOM, ITEM, HIDDEN) for post in erase(table.gm, name)["posts"]]
    assert left == [table.typed["id"]]
    table.gm.call("post", f"posts/{left[0]}/erase/")


@pytest.mark.thorough
def test_an_erased_name_is_in_no_row_page_answer_archive_or_fork_even_after_a_retcon(abused):
    table, gm = abused, abused.gm
    before = verified(exported(table))
    erase_all(table)
    gm.call("post", "retcons/", {"turn": 1, "reason": "No."})
    table.troll.act("Nameless3")
    assert "Nameless: hp −1, now 7/9" in gm.reads(gm.publish())

    values = values_in(table.id, gm)
    values["post_id"] = values["post_id"][-2:]
    values["character_id"] = [table.troll.character]
    values["notice_id"] = [Notice.objects.first().pk]
    for route in routes(get_resolver().url_patterns):
        if "campaign_id" in route or "notices" in route:
            for where, text in everything_served(gm, route, values):
                assert "search" in where or not re.search("(?i)zqvil", text), where
    assert not gm.finds("zqvila")
    assert gm.finds("Nameless")

    moved, fork = imported(table), table_at(table, gm.call("post", "fork/", {"turn": 1})["id"], "gm")
    for model in apps.get_app_config("games").get_models():
        texts = [each for row in model.objects.values_list() for each in row if not isinstance(each, bytes)]
        assert not re.search("(?i)zqvil", repr(texts)), model
    for archive in exported(table), exported(moved), exported(fork), exported_for(table.bo):
        assert not re.search(b"(?i)zqvil", archive)
        verified(archive)
    found = verified(exported(moved))
    assert [each.hash for each in found.published[:2]] == [each.hash for each in before.published]
    altered = sum("inner" in json.loads(line) for line in exported(moved).splitlines())
    assert f"Events in which a moderator replaced a name: {altered}" in summary(found)
    assert (found.dice.readdressed, found.last_turn.unvouched) == (1, 0)

    manual = {}
    exec(
        re.search(r"```python\n(.*?)```", (ROOT / "docs/archive-format.md").read_text("utf-8"), re.DOTALL)[1],
        manual,
    )
    assert manual["check"](exported(moved).splitlines()) == found.dice.checked


def test_players_learn_nothing_from_erasing_a_hidden_name(abused):
    seen = verified(exported_for(abused.bo))
    erase(abused.gm, HIDDEN, "Quux")
    archive = exported_for(abused.bo)
    now = verified(archive)
    assert b"Quux" not in archive
    assert (now.events - now.sealed, now.erasures.altered) == (seen.events - seen.sealed, 0)


def tampered(archive, old, new, *, owned=True):
    """Changes one event as if an erasure had. If `owned`, a last erasure is made to say that it did."""
    lines, done = [line.record for line in read_lines(BytesIO(archive))], {}
    for place, record in enumerate(lines):
        if isinstance(record, records.OpenEvent) and re.search(old, record.body) and not done:
            salt = bytes.fromhex(record.salt)
            body, inner = re.sub(old, new, record.body), record.inner or log.salted(salt, record.body).hex()
            salt = salt if record.inner else skeleton_salt(salt)
            lines[place] = replace(record, body=body, inner=inner, salt=salt.hex())
            done[record.seq] = log.salted(salt, body).hex()
    assert done
    last = max(place for place, each in enumerate(lines) if "name_erased" in getattr(each, "body", ""))
    if not owned:
        return b"".join(write_lines(lines))
    body = json.loads(lines[last].body)
    body["event"]["events"] |= {str(seq): digest for seq, digest in done.items()}
    lines[last] = replace(lines[last], body=log.encode(body))
    return forged(b"".join(write_lines(lines)), lambda record: record, from_seq=lines[last].seq)


def test_an_erasure_is_no_cover_for_a_changed_roll_or_outcome(abused):
    erase(abused.gm, ITEM, "Stick")
    archive = exported(abused)
    other_face = lambda roll: f'"face":{int(roll[1]) % 20 + 1}}}],"total":{int(roll[1]) % 20 + 1}'  # noqa: E731
    for old, new in (
        (r'"face":(\d+)}\],"total":\d+', other_face),
        (r'"number":1}', '"number":0}'),
        (r'("concluded/1".*"succeeded":)true', r"\1false"),
        (r'"amount":-1,', '"amount":-5,'),
        (r'"amount":1,"count"', r'"\\u0061mount":1,"count"'),
        (r'"turn_published/1"', '"turn_published/1"'),
    ):
        with pytest.raises(BadArchive, match=r"more than a name|erasing a name does not"):
            verified(tampered(archive, old, new))
    with pytest.raises(BadArchive, match="not as any erasure"):
        verified(tampered(archive, '"words":"[^"]+"', '"words":"flee"', owned=False))
    assert verified(tampered(archive, '"words":"[^"]+"', '"words":"flee"')).erasures.altered


@pytest.mark.django_db
@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.stem)
def test_names_are_erased_from_an_older_log_which_verifies_and_plays_on(path):
    table = imported(Table.__new__(Table), path.read_bytes())
    state = log.read_state(table.row.whole_state)
    things = [
        each for each in things_in(state) if not is_in_catalogue(ruleset_named(state.ruleset), each.name)
    ]
    for thing in {each.kind: each for each in reversed(things)}.values():
        erase(table.gm, thing.name)
        bodies = [json.loads(line).get("body", "") for line in exported(table).splitlines()]
        assert not re.search(rf"(?i)\b{re.escape(thing.name)}\b", "".join(bodies))
    found = verified(exported(table))
    assert [each.hash for each in found.published] == [
        each.hash for each in verified(path.read_bytes()).published
    ]
    assert any("cannot vouch" in line for line in summary(found))
    table.gm.publish()
    assert not verified(exported(table)).last_turn.unvouched
