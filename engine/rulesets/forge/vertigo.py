"""Vertigo's hold on its victim from round to round."""

from engine.effects.rules import rules_of
from engine.names import name_key
from engine.rulesets.forge import reach, rolling, scene
from engine.rulesets.forge.asks import Ask
from engine.rulesets.forge.reach import feet_apart
from engine.rulesets.forge.standing import USING, noted
from engine.rulesets.forge.targets import REELING, VERTIGO_PENALTY
from engine.sheet import Reaction
from engine.turn import Turn
from engine.world.character import Character

VERTIGO = "vertigo"
_AGAIN = "roll again each round"
RESISTING = Reaction(VERTIGO, "Under Vertigo", ("keep my roll", _AGAIN))
_VICTIM, _CLOSED, _MARGIN = "vertigo victim", "vertigo closed from", "vertigo margin"


def take_hold(turn: Turn, user: Character, victim: Character, penalty: int) -> None:
    if turn.sheet(user).has(USING + VERTIGO):
        turn.mark(user, _VICTIM, victim.id)
        # It took hold at this distance of the scene's, so its user has come closer than the rest.
        turn.mark(user, _CLOSED, feet_apart(turn.state, user, Ask()) or None)
        _hold(turn, user, victim, penalty)


def let_go(turn: Turn, user: Character) -> None:
    if victim := turn.state.characters.get(int(user.marks.get(_VICTIM, 0))):
        turn.mark(user, _VICTIM, None)
        turn.mark(user, _CLOSED, None)
        _hold(turn, user, victim, 0)


def part(turn: Turn, mover: Character) -> None:
    """Frees a victim as soon as either it or its Savant has gone to another room."""
    for user in turn.state.cast() if mover.has(REELING) else [mover]:
        victim = turn.state.characters.get(int(user.marks.get(_VICTIM, 0)))
        if victim and victim.room != user.room:
            _hold(turn, user, victim, 0)


def open_round(turn: Turn, user: Character) -> None:
    """A victim who is out of reach is free of it, and rolls afresh on coming back."""
    if VERTIGO_PENALTY in user.marks:
        # Its Savant may have been retired.
        _add_up(turn, user)
    victim = turn.state.characters.get(int(user.marks.get(_VICTIM, 0)))
    if victim is None:
        return
    entry = rules_of(turn.state).entries(turn.state)[name_key(VERTIGO)]
    is_here = victim in scene.company(turn.state, user)
    furthest = max(reach.of_power(user, entry) or 0, int(user.marks.get(_CLOSED, 0)))
    is_held = victim.has(REELING) and _MARGIN in user.marks
    if victim.is_out or victim.retired:
        turn.lift(user, USING + VERTIGO)
    elif not is_here or feet_apart(turn.state, user, Ask()) > furthest:
        _hold(turn, user, victim, 0)
    elif turn.has_dice and (not is_held or victim.reactions.get(RESISTING.name) == _AGAIN):
        with turn.aside(f"vertigo:{user.id}", user.id, turn.audience_in(user.scene)):
            resisted = rolling.react(turn, victim, rolling.mental_defence(victim), "mental defence")
            if penalty := rolling.margin(turn.state, noted(user, entry, "strength"), resisted):
                take_hold(turn, user, victim, penalty)
            else:
                turn.lift(user, USING + VERTIGO)


def _hold(turn: Turn, user: Character, victim: Character, margin: int) -> None:
    """Each Savant keeps a margin of their own, 0 letting go, and the victim bears the sum."""
    turn.mark(user, _MARGIN, margin or None)
    if _add_up(turn, victim) and margin and not turn.sheet(victim).has(REELING):
        turn.apply(victim, REELING)


def _add_up(turn: Turn, victim: Character) -> int:
    holders = (each for each in turn.state.cast() if each.marks.get(_VICTIM) == victim.id)
    penalty = sum(int(each.marks.get(_MARGIN, 0)) for each in holders)
    turn.mark(victim, VERTIGO_PENALTY, penalty or None)
    if not penalty:
        turn.lift(victim, REELING)
    return penalty
