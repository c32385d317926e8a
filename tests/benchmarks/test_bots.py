"""Keeps our side of `make bench` working. It measures nothing, and needs no peer."""

from benchmarks.battles import FIREFIGHT
from benchmarks.bots import Table
from benchmarks.rows import published_battle
from benchmarks.rows.forum import ON_EVERY_PAGE, ON_THE_LAST_PAGE
from benchmarks.rows.length import Stopwatch
from engine.events import evolve
from engine.world.state import State
from games.limits import POSTS_PER_PAGE
from games.models import Event, Fragment, Post
from games.models.snapshots import fold_log
from games.reads.reader import whole_state_of
from games.store.logged_events import read_events


def test_the_bots_play_a_campaign_whose_quick_fold_equals_a_fold_of_every_event(db):
    table = Table.start_with_everything("smoke")
    while Post.objects.filter(campaign_id=table.id, thread="game").count() < POSTS_PER_PAGE:
        table.play_turn()
    stopwatch = Stopwatch(table)
    stopwatch.play_turn()
    stopwatch.browsers[table.players[0]].visit()
    page = stopwatch.browsers[table.players[0]].last_page
    assert [each for each in ON_EVERY_PAGE + ON_THE_LAST_PAGE if each not in page] == []
    assert len(stopwatch.times) == 4
    assert Fragment.objects.filter(campaign_id=table.id, audience__len=2).exists()

    state = State()
    for entry in read_events(Event.objects.filter(campaign_id=table.id)):
        state = evolve(state, entry.body.event)
    assert fold_log(table.id, State(), 0, table.row.seq) == state == whole_state_of(table.row)


def test_a_battle_can_be_resolved_again_and_again(db):
    table = published_battle.with_actions_in(FIREFIGHT, 4)
    published_battle.seconds_to_publish(table)
    assert table.row.turn == 2
