"""Who is with whom, and who is against whom."""

from collections.abc import Iterable, Iterator

from engine.mechanics.grid.tokens import apart
from engine.world.character import ALLY, Character
from engine.world.sifting import those
from engine.world.state import State


def are_foes(one: Character, other: Character) -> bool:
    return (one.is_npc and ALLY not in one.marks) != (other.is_npc and ALLY not in other.marks)


def company(state: State, character: Character) -> list[Character]:
    """The others who are still in play, in the same room and scene."""
    key = character.id
    present = those(state, _is_present, character.room, character.scene, character.is_unseen)
    return [each for each in present if each.id != key]


def _is_present(
    state: State, character: Character, room: int | None, scene: int, to_the_unseen: bool
) -> bool:
    if character.room != room or character.scene != scene or character.hidden or character.is_out:
        return False
    # Those who are out of sight together still see each other.
    return to_the_unseen or not character.is_unseen


def is_adjacent(one: Character, other: Character) -> bool:
    """With no grid, everyone in a room is beside everyone else."""
    return (one.scene, one.room) == (other.scene, other.room) and (apart(one, other) or 0) <= 1


def foes_beside(state: State, character: Character) -> Iterator[Character]:
    """The character's foes who are next to it, in plain sight, and able to act."""
    able = (each for each in other_side(state, character) if not (each.hidden or each.stopped_by))
    return (each for each in able if is_adjacent(each, character))


def company_among(some: Iterable[Character], character: Character) -> list[Character]:
    """Those of `some` who are of the character's `company`."""
    # Those who are out of sight together still see each other.
    room, scene, is_seen = character.room, character.scene, not character.is_unseen
    return [
        each
        for each in some
        if each.room == room
        and each.scene == scene
        and each.id != character.id
        and not (each.retired or each.hidden or each.is_out or (each.at and is_seen and each.is_unseen))
    ]


def other_side(state: State, character: Character) -> Iterator[Character]:
    """The character's foes in its room and scene, the fallen and the hidden too."""
    return iter(those(state, is_on_side, *opposed_to(character)))


def foes_still_up(state: State, character: Character) -> tuple[Character, ...]:
    """Those of the `other_side` who are neither down nor hidden."""
    return those(state, _is_up_on_side, *opposed_to(character))


def opposed_to(character: Character) -> tuple[int | None, int, bool]:
    """The terms on which `is_on_side` is true of the character's foes."""
    return character.room, character.scene, not _is_enemy(character)


def is_on_side(state: State, character: Character, room: int | None, scene: int, of_enemies: bool) -> bool:
    return character.room == room and character.scene == scene and _is_enemy(character) is of_enemies


def _is_up_on_side(
    state: State, character: Character, room: int | None, scene: int, of_enemies: bool
) -> bool:
    return is_on_side(state, character, room, scene, of_enemies) and not (
        character.hidden or character.is_down
    )


def _is_enemy(character: Character) -> bool:
    return character.is_npc and ALLY not in character.marks
