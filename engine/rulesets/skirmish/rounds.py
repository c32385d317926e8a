"""What begins and ends with a round, with a character's turn, and with a fight."""

from collections.abc import Sequence

from engine.rulesets.skirmish import conditions
from engine.rulesets.skirmish.conditions import BLINDED, EXPOSED, HUNKERED, OVERWATCH, STANCES
from engine.rulesets.skirmish.exploration import is_settled, size_up_doors, take_stock
from engine.rulesets.skirmish.initiative import INITIATIVE
from engine.rulesets.skirmish.pools import break_or_rally
from engine.rulesets.skirmish.ranges import IN_MELEE_WITH, STEPS
from engine.rulesets.skirmish.recovery import TREATED
from engine.rulesets.skirmish.sides import company, has_foes, is_enemy, knows_of_foes
from engine.rulesets.skirmish.smoke import breathe
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move

ATTACKS = ("shoot", "strike", "throw")
# The stance that each move carries on, where any other action would end it.
_KEEPS = {"hunker": HUNKERED, "overwatch": OVERWATCH, "strike": EXPOSED}


def begin_round(turn: Turn) -> None:
    present = [each for each in turn.state.cast() if each.scene in turn.running]
    for character in present:
        break_or_rally(turn, turn.sheet(character))
        size_up_doors(turn, turn.sheet(character))
        if TREATED in turn.sheet(character).marks and knows_of_foes(turn.state, character):
            turn.mark(character, TREATED, None)
    take_stock(turn, present)
    # Finding the room that they began in empty is no reason for patrols to move.
    turn.took_time = False


def begin_action(turn: Turn, actor: Character, move: Move | None) -> None:
    kept = _KEEPS.get(move.name) if move else None
    for stance in STANCES:
        if stance != kept:
            turn.lift(actor, stance)
    if kept != EXPOSED:
        turn.mark(actor, IN_MELEE_WITH, None)


def end_action(turn: Turn, actor: Character, moves: Sequence[Move | None]) -> None:
    conditions.lapse_after_turn(turn, actor)
    # An attack that was declared while stunned is the one that the flash costs.
    if actor.stopped_by and any(move.name in ATTACKS for move in moves if move):
        turn.lift(actor, BLINDED)
    if not is_settled(turn.state, actor.room):
        take_stock(turn, company(turn.state, actor))


def end_round(turn: Turn, present: Sequence[Character]) -> None:
    for character in present:
        breathe(turn, turn.sheet(character))
        conditions.lapse_after_round(turn, turn.sheet(character))
    _end_fights(turn, present)
    take_stock(turn, present)


def _end_fights(turn: Turn, present: Sequence[Character]) -> None:
    is_opposed: dict[tuple[int | None, int, bool], bool] = {}
    for character in map(turn.sheet, present):
        side = character.room, character.scene, is_enemy(character)
        if side not in is_opposed:
            is_opposed[side] = has_foes(turn.state, character)
        if is_opposed[side]:
            continue
        if IN_MELEE_WITH in character.marks:
            turn.lift(character, EXPOSED)
            # The GM may have put anything in that consequence's place.
            is_opposed.clear()
        for mark in INITIATIVE, STEPS, IN_MELEE_WITH:
            turn.mark(character, mark, None)
