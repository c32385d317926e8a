"""The order of action, and what the start and the end of a round bring."""

from collections import Counter
from collections.abc import Sequence

from engine.rulesets.forge import athletics, exertion, medicine, pools, rolling, stealth, sustaining, vertigo
from engine.rulesets.forge.asks import Ask, modifiers_in, read_target, target_in
from engine.rulesets.forge.pools import VITALITY
from engine.rulesets.forge.scales import PACE
from engine.rulesets.forge.scene import in_combat
from engine.rulesets.forge.standing import USING
from engine.state import Character, State
from engine.turn import Turn
from engine.world.move import Move


def order_of_action(turn: Turn, actors: list[Character]) -> list[Character]:
    """By Vitality, then PA, then a d100. Where nobody fights, a tie is not worth a roll."""

    def rank(actor: Character) -> tuple[int, int]:
        return actor.meters[VITALITY].value, actor.stats["pa"]

    state = turn.state
    attacks = any(each.move and each.move.name == "attack" for each in state.actions.values())
    able = [each for each in actors if not each.stopped_by and (attacks or in_combat(state, each))]
    ranks = Counter((each.scene, each.room, rank(each)) for each in able)
    tied = [each for each in able if ranks[each.scene, each.room, rank(each)] > 1]
    rolls = {each.id: turn.roll(each, rolling.DIE, "order of action").total for each in tied}
    return sorted(actors, key=lambda each: (*rank(each), rolls.get(each.id, 0)), reverse=True)


def open_round(turn: Turn, character: Character) -> None:
    sustaining.open_round(turn, character)
    vertigo.open_round(turn, turn.sheet(character))
    athletics.time_sleep(turn, turn.sheet(character))


def set_paces(turn: Turn) -> None:
    """A pace that is named with an action holds for the whole round, whoever goes first."""
    for key, action in turn.state.actions.items():
        actor = turn.state.characters[key]
        if actor.scene in turn.running and not actor.stopped_by:
            exertion.go_this_round(turn, actor, _said_with(turn.state, action.move).word(PACE))


def begin_action(turn: Turn, actor: Character, move: Move | None) -> None:
    turn.lift(actor, exertion.ASLEEP)
    said = _said_with(turn.state, move)
    exertion.go_this_round(turn, actor, said.word(PACE))
    for power in said.stops:
        turn.lift(actor, USING + power)
    stealth.follow_pace(turn, turn.sheet(actor))


def end_round(turn: Turn, present: Sequence[Character]) -> None:
    for character in present:
        pools.bleed(turn, turn.sheet(character))
        medicine.finish(turn, turn.sheet(character))
        athletics.finish_sleep(turn, turn.sheet(character))
        stealth.follow_pace(turn, turn.sheet(character))
        exertion.end_round(turn, turn.sheet(character))
        sustaining.end_round(turn, turn.sheet(character))
    exertion.end_fights(turn, present)


def _said_with(state: State, move: Move | None) -> Ask:
    if move is None:
        return Ask()
    target = move.arguments.get("target")
    is_a_target = isinstance(target, str) and read_target(state, target)
    return target_in(state, move) if is_a_target else modifiers_in(move)
