"""Finds what a scenario file's names mean. They ignore case, but must be whole."""

from collections.abc import Iterable

from engine import consequence as c
from engine.names import name_key, pick, pick_named
from engine.reading.consequences.lines import read_consequences
from engine.world.character import Character
from engine.world.state import State


def character_named(state: State, name: str) -> Character:
    return pick_named(name, state.cast(), "character", whole=True)


def room_named(state: State, name: str) -> int:
    return pick(name, state.room_names(), "room", whole=True)


def scene_named(state: State, name: str) -> int:
    return pick_named(name, state.all_scenes(), "scene", whole=True).id


def consequences(state: State, lines: list[str], actor: int | None = None) -> tuple[c.Consequence, ...]:
    return read_consequences(state, "\n".join(lines), actor) if lines else ()


def names_in(listed: Iterable[c.Consequence]) -> set[str]:
    """Returns the names of the conditions, items, stats, timers and scene values that these bring in."""
    names = set()
    for each in c.unfolded(listed):
        if isinstance(each, c.ApplyCondition | c.ChangeItems | c.SetStat | c.StartTimer | c.ChangeSceneValue):
            names.add(name_key(each.name))
        if isinstance(each, c.StartTimer):
            names |= names_in(each.then)
    return names


def names_in_play(state: State) -> set[str]:
    rules = [rule for each in state.screen.meter_rules.values() for rule in each.values()]
    thresholds = [threshold for rule in rules for threshold in rule.thresholds]
    return {
        *(each.condition for each in thresholds if each.condition),
        *(name_key(each.name) for each in state.timers.values()),
        *(name_key(name) for each in state.cast() for name in (*each.conditions, *each.items)),
        *names_in(each for threshold in thresholds for each in threshold.then),
        *names_in(each for room in state.screen.room_secrets.values() for each in room.found + room.on_clear),
        *names_in(each for fuse in state.screen.fuses.values() for each in fuse.then),
    }
