"""The condition “shaped like wolf”, under which a character is that creature for a while."""

from engine.world.character import Character
from engine.world.state import State

SHAPED = "shaped like "

_latest: tuple[object, tuple[str, ...]] = None, ()


def shape_of(character: Character) -> str:
    """The key of the creature whose shape the character has, or an empty string."""
    for name in character.conditions:
        if name.startswith(SHAPED):
            return name.removeprefix(SHAPED)
    return ""


def shapes_of_the_party(state: State) -> tuple[str, ...]:
    """Every look-up of an entry asks, so the answer for the latest cast is kept."""
    global _latest
    cast, shapes = _latest
    if cast is not state.characters:
        played = (each for each in state.characters.values() if each.conditions and not each.is_npc)
        shapes = tuple(sorted(set(filter(None, map(shape_of, played)))))
        _latest = state.characters, shapes
    return shapes
