"""Who is against whom, and who has been noticed."""

from collections.abc import Iterable

from engine.mechanics import sight
from engine.moves.rule import Parameter
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.conditions import FRIENDLY, UNNOTICED, is_out_of_the_fight
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.sifting import those
from engine.world.state import State

ALLY = Parameter(
    "ally",
    "character",
    house.DELAY.mark("Wait, and act straight after"),
    required=False,
    word="with",
    role="ally",
    shown="together with {}",
)


def is_enemy(character: Character) -> bool:
    """Of the party."""
    return character.member is None and not character.unclaimed and FRIENDLY not in character.conditions


def are_hostile(one: Character, other: Character) -> bool:
    return is_enemy(one) != is_enemy(other)


def company(state: State, character: Character) -> list[Character]:
    """The living in the character's room, the character too."""
    near = _not_apart(state, character)
    return [each for each in near if each.room == character.room and not (each.retired or each.is_out)]


def _groups_are_apart(state: State) -> bool:
    return bool(state.scenes and state.keeps_groups_apart)


def _not_apart(state: State, character: Character) -> Iterable[Character]:
    """Where groups are kept apart, another scene is out of sight even in the same room."""
    everyone = state.characters.values()
    if _groups_are_apart(state):
        return (each for each in everyone if each.scene == character.scene)
    return everyone


def has_enemy_in_sight(state: State, room: int | None) -> bool:
    enemies = those(state, _is_fighting, room, None, True)
    if _groups_are_apart(state):
        scenes = {each.scene for each in state.party() if each.room == room}
        return any(each.scene in scenes for each in enemies)
    return any(enemies)


def _is_standing(state: State, character: Character, room: int | None, of_enemies: bool) -> bool:
    return character.room == room and is_enemy(character) is of_enemies and not is_out_of_the_fight(character)


def _is_fighting(
    state: State, character: Character, room: int | None, scene: int | None, of_enemies: bool
) -> bool:
    """One who lies hidden is in no fight yet, since whatever it changed would give it away."""
    return (
        scene in (None, character.scene)
        and _is_standing(state, character, room, of_enemies)
        and not character.is_unseen
    )


def _against(state: State, character: Character) -> tuple[Character, ...]:
    scene = character.scene if _groups_are_apart(state) else None
    return those(state, _is_fighting, character.room, scene, not is_enemy(character))


def foes(state: State, character: Character) -> list[Character]:
    """The hostiles in the room who are in the fight."""
    return list(_against(state, character))


def foes_under(state: State, character: Character, condition: str) -> list[Character]:
    under = those(state, _is_under, condition)
    near = [each for each in under if each.scene == character.scene] if _groups_are_apart(state) else under
    return [each for each in near if _is_standing(state, each, character.room, not is_enemy(character))]


def _is_under(state: State, character: Character, condition: str) -> bool:
    return condition in character.conditions


def has_foes(state: State, character: Character) -> bool:
    return any(_against(state, character))


def known_foes(state: State, character: Character) -> list[Character]:
    return [each for each in _against(state, character) if UNNOTICED not in each.conditions]


def knows_of_foes(state: State, character: Character) -> bool:
    return not all(map(is_unnoticed, _against(state, character)))


def allies(state: State, character: Character) -> list[Character]:
    present = company(state, character)
    return [each for each in present if each.id != character.id and not are_hostile(each, character)]


def is_unnoticed(character: Character) -> bool:
    return character.hidden or UNNOTICED in character.conditions


def in_combat(state: State, character: Character) -> bool:
    return not is_unnoticed(character) and any(not each.stopped_by for each in _against(state, character))


def give_away(turn: Turn, character: Character) -> None:
    """The character is noticed, and an NPC who lay hidden is seen doing what it does next."""
    turn.lift(character, UNNOTICED)
    sight.step_out(turn, character)


def require_ally(state: State, actor: Character, move: Move) -> None:
    if ALLY.name in move.arguments:
        ally = state.character(move.number(ALLY.name))
        if ally.id == actor.id or are_hostile(actor, ally):
            raise Refusal(f"{actor.name} can wait only for an ally, and {ally.name} is not one.")
