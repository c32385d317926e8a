import re

import pytest

from games.models import TurnSeeds
from tests.games.archives.moving import exported, exported_for, imported, table_at, verified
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
