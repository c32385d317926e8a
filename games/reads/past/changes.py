"""How one state differs from an earlier one. Both are already filtered for the reader."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from engine.durations import describe_rounds
from engine.english import plural
from engine.events.world import Moved
from engine.history.figures import Difference, differences
from engine.play.telling import describe_timer
from engine.world.character import Character
from engine.world.room import Room
from engine.world.state import State
from engine.world.wording import Derived


class Journey(Struct, frozen=True):
    """Characters who went the same way, and the rooms in order. None is a room unknown to the reader."""

    characters: list[Character]
    rooms: list[Room | None]

    @property
    def names(self) -> str:
        return ", ".join(each.name for each in self.characters)

    @property
    def legs(self) -> list[tuple[int, int]]:
        return [(start.id, end.id) for start, end in pairwise(self.rooms) if start and end]


class SheetChanges(Struct, frozen=True):
    character: Character
    differences: list[Difference]


class Changes(Struct, frozen=True):
    journeys: list[Journey]
    sheets: list[SheetChanges]
    # Of the cast, the map and the timers, in sentences.
    world: list[str]

    def __bool__(self) -> bool:
        return bool(self.journeys or self.sheets or self.world)


def changes_between(before: State, after: State, moves: Sequence[Moved]) -> Changes:
    sheets = (
        SheetChanges(each, _differences(before.characters[each.id], each))
        for each in after.cast()
        if each.id in before.characters
    )
    return Changes(
        _journeys(before, after, moves),
        [each for each in sheets if each.differences],
        [*_of_cast(before, after), *_of_map(before, after), *_of_timers(before, after)],
    )


def _differences(old: Character, new: Character) -> list[Difference]:
    """Lists a sheet's changes, less derived figures noted for the first time or lost by the dead."""
    moot = ("derived", "stance") if old.derived == Derived() or new.is_out else ()
    return [each for each in differences(old, new) if each.kind not in moot]


def _journeys(before: State, after: State, moves: Sequence[Moved]) -> list[Journey]:
    ways: dict[tuple[int, ...], list[Character]] = {}
    for key, character in (before.characters | after.characters).items():
        if stops := tuple(each.room for each in moves if each.character == key):
            start = before.characters[key].room if key in before.characters else None
            ways.setdefault(stops if start is None else (start, *stops), []).append(character)
    rooms = as_mapped(after)
    return [Journey(goers, [rooms.get(each) for each in way]) for way, goers in ways.items()]


def as_mapped(state: State) -> dict[int, Room]:
    """Returns the rooms as the map names them, which for the GM is by their true names."""
    names = state.true_names()
    return {key: replace(room, name=names.get(key, room.name)) for key, room in state.rooms.items()}


def _of_cast(before: State, after: State) -> Iterator[str]:
    was, now = ({each.id: each for each in state.cast()} for state in (before, after))
    for key, each in now.items():
        if key not in was:
            yield f"{each.name} {'appears' if each.is_npc else 'joins'}."
    for key, each in was.items():
        if key not in now:
            yield f"{each.name} {'retires' if key in after.characters else 'is out of sight'}."


def _of_map(before: State, after: State) -> Iterator[str]:
    rooms = as_mapped(after)
    known = {key for key, room in before.rooms.items() if room.known_by}
    if found := [room.name for key, room in rooms.items() if room.known_by and key not in known]:
        yield f"New on the map: {', '.join(found)}."
    for key, room in after.rooms.items():
        old = before.rooms.get(key)
        if old and old.name != room.name:
            yield f"{old.name} is now known as {room.name}."
        if room.cleared and not (old and old.cleared):
            yield f"{rooms[key].name} is clear."
    for key, door in after.doors.items():
        if key in before.doors and before.doors[key].locked != door.locked:
            ends = " and ".join(rooms[end].name for end in door.rooms if end in rooms)
            yield f"The door between {ends} is {'locked' if door.locked else 'unlocked'}."


def _of_timers(before: State, after: State) -> Iterator[str]:
    for key, timer in after.timers.items():
        if key not in before.timers:
            yield f"New timer {describe_timer(timer)}."
        elif before.timers[key].left != timer.left:
            was = before.timers[key].left
            told = (
                describe_rounds(was, timer.minute) if timer.counts == "rounds" else plural(was, timer.counts)
            )
            yield f"Timer {describe_timer(timer)}, from {told}."
    yield from (
        f"Timer {each.name} is gone." for key, each in before.timers.items() if key not in after.timers
    )
