"""The order of play: surprise, an Agility roll for each fight, and waiting for an ally."""

from engine.rulesets.skirmish.checks import resisting, total
from engine.rulesets.skirmish.sides import ALLY, is_unnoticed, knows_of_foes
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State

INITIATIVE = "initiative"


def order_of_play(turn: Turn, actors: list[Character]) -> list[Character]:
    for actor in actors:
        needs_roll = INITIATIVE not in actor.marks and not (actor.is_out or is_unnoticed(actor))
        if needs_roll and knows_of_foes(turn.state, actor):
            turn.mark(actor, INITIATIVE, total(turn, actor, INITIATIVE, resisting(actor, "agility")))
    return _with_delays(turn.state, sorted(map(turn.sheet, actors), key=_haste))


def _haste(actor: Character) -> tuple[bool, bool, int]:
    """Ties keep the order given, which has the players' characters first."""
    return not is_unnoticed(actor), INITIATIVE not in actor.marks, -int(actor.marks.get(INITIATIVE, 0))


def _with_delays(state: State, order: list[Character]) -> list[Character]:
    """Whoever waits for a later ally goes straight after them. Nobody can act sooner by it."""
    places = {actor.id: place for place, actor in enumerate(order)}

    def place_of(key: int) -> tuple[int, ...]:
        action = state.actions.get(key)
        ally = int(action.move.arguments.get(ALLY.name, key)) if action and action.move else key
        return (*place_of(ally), places[key]) if places.get(ally, -1) > places[key] else (places[key],)

    return sorted(order, key=lambda actor: place_of(actor.id))
