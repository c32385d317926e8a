import re

import pytest
from msgspec.structs import replace

from engine.archive.lines import BadArchive
from games.models import TurnSeeds
from tests.games.archives.moving import exported, exported_for, forged, imported, table_at, verified
from tests.games.table import Table
from tests.games.test_secrets_everywhere import GM, plant


@pytest.mark.django_db
def test_no_archive_or_fork_holds_a_secret_that_its_maker_may_not_see():
    table = Table("karma")
    markers, _ = plant(table)
    for seeds in TurnSeeds.objects.filter(campaign=table.id).exclude(turn_seq=table.row.turn_seq):
        markers[bytes(seeds.secret).hex()] = {GM}
    any_marker = re.compile(f"({'|'.join(map(re.escape, markers))})(?![a-z])")

    for person in (*table.players, table.gm, table.stranger):
        archive = exported_for(person)
        fork = exported(table_at(table, person.call("post", "fork/")["id"], person.name))
        found = set(any_marker.findall((archive + fork).decode()))
        assert "zqpublic" in found
        assert {marker for marker in found if person.name not in markers[marker]} == set(), person.name
        assert verified(archive).turns
        assert not verified(fork).turns
    assert verified(exported(imported(table))).turns


def test_an_archive_cannot_make_a_private_part_public(table):
    table.ash.post("Hello. [private=Bo]zqpart[/private] [code][private]only text[/private][/code]")
    table.ash.post("zqwhisper", to=["Bo"])
    table.ash.edit(table.ash.post("Hi. [private]a[/private]"), "Hi. [private]zqedited[/private]")
    table.ash.edit(table.ash.post("[private]zqhushed[/private]"), "Open. [private]zqhushed[/private]")
    archive = exported(table)

    def opened(marker, *, event=True, words=True, more=lambda body: body):
        def change(record):
            if not any(marker in each.text for each in getattr(record, "prose", ())):
                return record
            body = re.sub(r'"audience":\[.*?\]', '"audience":null', record.body) if event else record.body
            prose = tuple(replace(each, audience=None) for each in record.prose) if words else record.prose
            return replace(record, body=more(body), prose=prose)

        return forged(archive, change)

    def restating(scope):
        def change(record):
            is_it = any("zqedited" in each.text for each in getattr(record, "prose", ()))
            tail = f',"restates":{scope}}},"audience"'
            return replace(record, body=record.body.replace('},"audience"', tail)) if is_it else record

        return change

    for attempt in (
        opened("zqpart"),
        opened("zqpart", event=False),
        opened("zqpart", words=False),
        opened("zqpart", more=lambda body: body.replace('"revision":0', '"revision":1')),
        opened("zqwhisper"),
        forged(archive, restating(0)),
        forged(archive, restating(7)),
    ):
        with pytest.raises(BadArchive, match=r"private part|other readers|never was"):
            imported(table, attempt)
    page = imported(table, archive).person("passer").open().text
    assert not re.search("zq(part|whisper|edited|hushed)", page)
