"""Finds what a scenario file's names mean. They ignore case, but must be whole."""

from engine.consequence import Consequence
from engine.names import pick
from engine.state import Character, State
from engine.typed_consequences import read_consequences


def character_named(state: State, name: str) -> Character:
    return state.characters[
        pick(name, {each.id: each.name for each in state.cast()}, "character", whole=True)
    ]


def room_named(state: State, name: str) -> int:
    names = {key: each.name for key, each in state.rooms.items()}
    return pick(name, names | state.true_names(), "room", whole=True)


def scene_named(state: State, name: str) -> int:
    return pick(name, {each.id: each.name for each in state.all_scenes()}, "scene", whole=True)


def consequences(state: State, lines: list[str], actor: int | None = None) -> tuple[Consequence, ...]:
    return read_consequences(state, "\n".join(lines), actor) if lines else ()
