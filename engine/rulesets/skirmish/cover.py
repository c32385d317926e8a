"""Having cover, wearing it down, and hunkering behind it."""

import re
from fractions import Fraction

from engine.effects.phrase import SheetPhrase
from engine.events.sheet import MeterSet
from engine.moves.rule import MoveRule
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.conditions import EXPOSED, HUNKERED, IN_SMOKE
from engine.rulesets.skirmish.sides import ALLY, require_ally
from engine.turn import Turn
from engine.world.character import Character
from engine.world.meter import Meter
from engine.world.move import Move
from engine.world.state import State

# A meter of this name, which only a GM gives, is the durability of its owner's cover.
COVER = "cover"
DURABILITY = {"glass": 1, "wood": 8, "brick": 20, "concrete": 40, "steel": 60}


def has_cover_at_hand(state: State, character: Character) -> bool:
    room = None if character.room is None else state.rooms.get(character.room)
    wrecked = COVER in character.meters and not character.meters[COVER].value
    return IN_SMOKE in character.conditions or not (wrecked or (room is not None and room.open))


def in_cover(state: State, character: Character) -> bool:
    return has_cover_at_hand(state, character) and EXPOSED not in character.conditions


def is_sheltered(state: State, character: Character) -> bool:
    return character.has(HUNKERED) and in_cover(state, character)


def require_cover(state: State, character: Character, to: str) -> None:
    if not has_cover_at_hand(state, character):
        raise Refusal(f"{character.name} has no cover here, and so cannot {to}.")


def require_unsheltered(state: State, target: Character) -> None:
    if is_sheltered(state, target):
        raise Refusal(f"{target.name} is hunkered down. Only a thrown grenade or flanking can reach them.")


def batter(turn: Turn, owner: Character, damage: int) -> None:
    if COVER not in turn.sheet(owner).meters:
        turn.narrate(f"{owner.name}'s cover takes {damage} damage, and holds unless the GM says not.", owner)
        return
    turn.change(owner, COVER, -damage)
    if not turn.pool(owner, COVER).value:
        turn.narrate(house.COVER.mark(f"{owner.name}'s cover falls to pieces."), owner)
        turn.lift(owner, HUNKERED)


def leave_behind(turn: Turn, character: Character) -> None:
    """Whoever moves on finds other cover, and is out of any smoke."""
    turn.lift(character, IN_SMOKE)
    if COVER in turn.sheet(character).meters:
        turn.record(MeterSet(character.id, COVER, None), turn.sheet(character).audience)


class Behind(SheetPhrase):
    name = "behind"
    pattern = rf"behind ({'|'.join(DURABILITY)})"
    examples = (("Guard behind brick", f"Says what their cover is made of: {', '.join(DURABILITY)}."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        durability = DURABILITY[said[1].lower()]
        turn.record(MeterSet(character.id, COVER, Meter(COVER, durability, durability)), character.audience)


class Hunker(MoveRule):
    name = "hunker"
    help = house.STANCES.mark(
        "Keep your head down. Only a thrown grenade or flanking can reach you, until you next act."
    )
    aliases = ("hunker down",)
    shown = "Hunker down"
    parameters = (ALLY,)

    def vet(self, state: State, actor: Character, move: Move) -> None:
        require_ally(state, actor, move)
        require_cover(state, actor, "hunker down")

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        if not actor.has(HUNKERED):
            turn.apply(actor, HUNKERED)
        turn.succeed(actor)

    def odds(self, state: State, actor: Character, move: Move) -> Fraction:
        return Fraction(1)
