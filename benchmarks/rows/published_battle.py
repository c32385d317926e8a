"""A large battle's turn through the real write path, for the `actors` row."""

from itertools import cycle
from time import process_time

from django.db import transaction

from benchmarks.battles import Battle
from benchmarks.bots import Table
from games.composing.new_post import NewPost
from games.reads.reader import whole_state_of
from games.writes import posts


def with_actions_in(battle: Battle, actors: int) -> Table:
    """A table in its second turn, in which the NPCs have begun to fight."""
    table = Table.start(f"battle-of-{actors}", battle.scenario(actors, with_members=False))
    table.publish()
    for ours, order in zip(whole_state_of(table.row).party(), cycle(battle.orders)):
        if not ours.stopped_by:
            text = f"[action]{order.format(ours.name.replace('Ours', 'Theirs'))}[/action]"
            posts.write_post(table.users[ours.member or 0], table.id, NewPost(text, character=ours.id))
    return table


def seconds_to_publish(table: Table) -> float:
    """In this process's processor time. It is rolled back, so that the same turn can go again."""
    with transaction.atomic():
        start = process_time()
        table.publish()
        seconds = process_time() - start
        transaction.set_rollback(True)
    return seconds
