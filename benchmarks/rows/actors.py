"""Resolving a battle of 200 against one of 20. Half are the players' characters, and half are NPCs."""

from collections.abc import Iterator
from functools import partial
from itertools import cycle
from secrets import token_bytes

from django.db import transaction

from benchmarks.bots import Table
from benchmarks.figures import Figure, interleaved, mean_of, seconds_of, times_as_long
from benchmarks.rig import Rig
from engine.commands.resolution import resolve
from engine.events import Fact
from engine.events.turn import ActionTaken
from engine.turn.seeds import Seeds
from games.composing.new_post import NewPost
from games.reads.reader import whole_state_of
from games.writes import posts

MANY, FEW = 200, 20
YARD = """
title = "The Yard"
ruleset = "skirmish"
rooms = [{ name = "Yard", kind = "hub", range = "medium" }, { name = "Hall", from = "Yard" }]
"""
SOLDIER = """
[[characters]]
name = "{name}"
items = ["N13", "Patrol Armor"]
stats = {{ vitality = 3, bravery = 1, strength = 1, luck = -2, marksmanship = 0 }}
"""
ENEMY = 'npc = true\nroom = "Yard"\ntactic = "{tactic}"\n'


def battle(actors: int, action: str, number: int = 0) -> Table:
    """A turn with every action in. It is the second, in which the NPCs have begun to fight."""
    pairs = range(actors // 2)
    adventure = YARD + "".join(SOLDIER.format(name=f"Ours {each:03}") for each in pairs)
    for each, tactic in zip(pairs, cycle(["hold", "fire", "rush"])):
        adventure += SOLDIER.format(name=f"Theirs {each:03}") + ENEMY.format(tactic=tactic)
    table = Table.start(f"{actors}-{action.split()[0]}-{number}", adventure)
    table.publish()
    for ours in whole_state_of(table.row).party():
        if not ours.stopped_by:
            text = f"[action]{action.format(ours.name.split()[1])}[/action]"
            posts.write_post(table.users[ours.member or 0], table.id, NewPost(text, character=ours.id))
    return table


def rules_alone(table: Table, actors: int) -> float:
    state, seeds = whole_state_of(table.row), Seeds(token_bytes(32), token_bytes(32))
    facts: list[Fact] = []
    seconds = seconds_of(lambda: facts.extend(resolve(state, seeds, None)))
    assert sum(isinstance(each.event, ActionTaken) for each in facts) >= 0.6 * actors
    return seconds


def published(table: Table) -> float:
    """Rolled back, so that the same turn can go again."""
    with transaction.atomic():
        seconds = seconds_of(table.publish)
        transaction.set_rollback(True)
    return seconds


def actors(rig: Rig) -> Iterator[Figure]:
    for what, action in {"a firefight": "shoot Theirs {}", "a retreat under fire": "go Hall"}.items():
        # The first turn's dice decide how many are left to act, which in one small battle varies widely.
        many, few = battle(MANY, action), [battle(FEW, action, each) for each in range(MANY // FEW)]
        cases = [
            partial(published, many),
            partial(published, few[0]),
            partial(rules_alone, many, MANY),
            partial(mean_of, [partial(rules_alone, each, FEW) for each in few]),
        ]
        times = interleaved(cases, 15, warm_up=1)
        yield times_as_long(f"Resolving {MANY} actors against {FEW}, in {what}", times[0], times[1], 12)
        yield times_as_long("The same in the engine alone", times[2], times[3], 12)
