import json
from hashlib import sha256

from tests.games.planted import ASH, BO, CY, plant


def events_of(person):
    page, events = {"next": "events/"}, []
    while page["next"]:
        page = person.call("get", page["next"])
        events += page["results"]
    return events


def test_lifting_the_veil_shows_the_gms_secrets_and_no_players(karma_table):
    table, gm = karma_table, karma_table.gm
    markers, _ = plant(table)
    table.cy.post("[private]zqconfession[/private]")
    gm.call("patch", f"members/{CY}/", {"role": "gm"})
    assert "finished" in gm.refused(409, "post", "veil/")
    table.set(status="finished")
    table.ash.refused(403, "post", "veil/")
    gm.agree(gm.submit("veil/"))
    gm.call("post", "veil/")

    reader = table.stranger
    events = events_of(reader)
    pages = [reader.open(path).text for path in ("", "ooc/", "premise/", "map/", "cast/", "turns/1/")]
    book = reader.open("book/download/", mechanics="true").getvalue().decode()
    everything = " ".join([*pages, book, json.dumps([events, reader.get("state/now/")])])
    for name in "note", "gmroll", "premise", "npc", "npcaction", "npcdeed", "vault", "closet", "timer":
        assert f"zq{name}" in everything
    theirs = [
        marker for marker, readers in markers.items() if readers & {ASH, BO, CY} and None not in readers
    ]
    assert [marker for marker in [*theirs, "zqconfession"] if marker in everything] == ["zqcloset"]
    assert reader.finds("zqnote")
    assert "zqnpc" not in json.dumps(reader.get("replay/1/", seen_as="a passer-by"))

    opened = {str(e["seq"]): e["data"]["secret_commitment"] for e in events if e["type"] == "turn_opened"}
    (seeds,) = (each["data"]["seeds"] for each in events if each["type"] == "secret_seeds_revealed")
    assert {seq: sha256(bytes.fromhex(seed)).hexdigest() for seq, seed in seeds.items()} == opened
    assert "Fork it" in gm.refused(409, "patch", "", {"options": {"status": "active"}})


def test_after_the_veil_a_former_gm_is_not_left_to_whisper_in_public(table):
    gm, ash = table.gm, table.ash
    for role in "gm", "player":
        gm.call("patch", "members/ash-player/", {"role": role})
    table.set(status="finished")
    gm.call("post", "veil/")
    assert "everyone could read it" in ash.refused(
        400, "post", "posts/", {"text": "[private]zq[/private]", "thread": "ooc"}
    )
    assert "everyone could read it" in gm.refused(400, "post", "posts/", {"text": "zq", "to": ["ash-player"]})
    assert "zq" not in table.cy.reads(ash.post("Hm. [private=Bo]zq[/private]"))
    assert "zq" in table.cy.reads(gm.post("[note]zq[/note]"))
