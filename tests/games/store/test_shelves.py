"""A campaign in which many NPCs have retired."""

import pytest
from django.core.management import call_command
from django.db import connection, transaction

from engine.events.log import encode, read_state
from engine.world.retired import PLACES
from engine.world.state import State
from games.models import Campaign, Snapshot, StoredShelf
from games.models.shelves import load_shelf
from games.models.snapshots import fold_log
from games.pages.cast import RETIRED_PER_PAGE
from games.writes import characters, npcs
from tests.games.archives.moving import exported, imported, verified
from tests.games.table import words

RETIRED = 2 * PLACES


def stored(table):
    return Campaign.objects.values_list("state_json", flat=True).get(pk=table.id)


def assert_whole(table):
    load_shelf.cache_clear()
    assert table.row.whole_state == encode(fold_log(table.id, State(), 0, table.row.seq))


@pytest.fixture
def war(table):
    """Turn 1 ends with every orc in the field, and turn 2 with only the first."""
    table.chief = table.gm.add_npc("Orc")
    table.orcs = npcs.clone_npc(table.gm.user, table.id, table.chief, RETIRED)
    table.gm.publish()
    for orc in table.orcs:
        characters.retire_character(table.gm.user, table.id, orc)
    table.gm.publish()
    return table


def test_a_write_stores_none_of_the_retired_and_the_state_is_still_whole(war):
    count = StoredShelf.objects.count()
    war.ash.act("sing")
    war.gm.publish()
    assert StoredShelf.objects.count() == count
    assert "retired" not in stored(war)
    assert_whole(war)
    last = read_state(Snapshot.objects.get(turn=3).whole_state)
    assert [key for key, each in last.characters.items() if each.retired] == war.orcs


def test_a_page_does_not_fetch_the_shelves_again(war, django_assert_num_queries):
    war.ash.open()
    with django_assert_num_queries(8):
        war.ash.open()
    for path in ("turns/2/", "charts/", f"cast/{war.orcs[0]}/"):
        war.ash.open(path)
    assert sum(each["retired"] for each in war.ash.get("state/", turn=2)["characters"]) == RETIRED


def test_a_shelf_that_was_rolled_back_is_stored_again(war):
    with transaction.atomic():
        characters.retire_character(war.gm.user, war.id, war.chief)
        transaction.set_rollback(True)
    characters.retire_character(war.gm.user, war.id, war.chief)
    assert_whole(war)


def test_a_state_that_was_stored_in_one_piece_is_shelved_by_the_next_write(war):
    Campaign.objects.update(state_json=war.row.whole_state, shelf_keys=[])
    Snapshot.objects.filter(turn=2).update(state_json=Snapshot.objects.get(turn=2).whole_state, shelf_keys=[])
    StoredShelf.objects.all().delete()
    war.ash.act("sing")
    assert "retired" not in stored(war)
    assert_whole(war)
    call_command("rebuild")


def test_rows_that_had_their_keys_on_a_first_line_are_migrated(war):
    before, row = war.projections(), war.row
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        call_command("migrate", "games", "0017", verbosity=0)
        cursor.execute("SELECT whole_state FROM games_campaign")
        assert cursor.fetchall() == [(f"{' '.join(row.shelf_keys)}\n{row.state_json}",)]
        call_command("migrate", "games", verbosity=0)
        cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    assert (war.row.shelf_keys, war.row.state_json) == (row.shelf_keys, row.state_json)
    assert_whole(war)
    # Later migrations add columns that the rebuild after an upgrade fills.
    call_command("rebuild")
    assert war.projections() == before


def test_a_rebuild_mends_the_shelves(war):
    StoredShelf.objects.update(text="{}")
    call_command("rebuild")
    assert_whole(war)
    StoredShelf.objects.all().delete()
    with pytest.raises(StoredShelf.DoesNotExist, match="rebuild"):
        assert_whole(war)
    call_command("rebuild")
    assert_whole(war)


@pytest.mark.parametrize(("turn", "retired"), [(1, 0), (2, RETIRED)])
def test_a_retcon_and_an_archive_keep_them(war, turn, retired):
    characters.retire_character(war.gm.user, war.id, war.chief)
    war.gm.publish()
    war.gm.call("post", "retcons/", {"turn": turn, "reason": "They rally."})
    assert war.row.whole_state.count('"retired":true') == retired
    archive = exported(war)
    verified(archive)
    moved = imported(war, archive)
    assert_whole(war)
    assert_whole(moved)
    assert read_state(moved.row.whole_state).characters == read_state(war.row.whole_state).characters


def test_the_cast_lists_them_a_page_at_a_time_and_the_thread_not_at_all(war):
    pages = [war.ash.open("cast/", retired=each).text for each in range(1, RETIRED // RETIRED_PER_PAGE + 2)]
    assert [sum(f"cast/{orc}/" in page for page in pages) for orc in war.orcs] == [1] * RETIRED
    assert [f"cast/{war.chief}/" in page for page in pages[:2]] == [True, False]
    assert f"Retired NPCs 13 to 24 of {RETIRED}" in words(pages[1])
    thread = war.gm.open(character=war.orcs[0]).text
    assert "Showing only Orc 2's posts" in words(thread)
    assert "Orc 3" not in thread


def test_a_retired_npc_s_name_means_the_gm_and_is_not_taken_for_a_player_s(table):
    for name in ("Hermit", "cy-player"):
        characters.retire_character(table.gm.user, table.id, table.gm.add_npc(name))
    whisper = table.ash.post("Psst.", to=["hermit"])["id"]
    assert [[post["id"] for post in each.posts()] for each in (table.gm, table.bo)] == [[whisper], []]
    assert "More than one" in table.ash.refused(400, "post", "posts/", {"text": "Psst.", "to": ["cy-player"]})
