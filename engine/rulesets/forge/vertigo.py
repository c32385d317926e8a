"""The reach of a mental power, and Vertigo's hold on its victim from round to round."""

from engine.effects.rules import rules_of
from engine.names import name_key
from engine.rulesets.forge import rolling, scene
from engine.rulesets.forge.asks import Ask
from engine.rulesets.forge.scales import DISTANCE
from engine.rulesets.forge.skills import skill_named
from engine.rulesets.forge.standing import USING, noted
from engine.rulesets.forge.targets import REELING, VERTIGO_PENALTY
from engine.sheet import Reaction
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

VERTIGO = "vertigo"
_AGAIN = "roll again each round"
RESISTING = Reaction(VERTIGO, "Under Vertigo", ("keep my roll", _AGAIN))
_VICTIM, _CLOSED, _MARGIN = "vertigo victim", "vertigo closed from", "vertigo margin"


def reach(user: Character, entry: Entry) -> int | None:
    """In feet. It goes by the target before any modifier."""
    skill = skill_named(entry.name)
    return (
        skill.total(user) // entry.figures["points_a_foot"]
        if skill and entry.figures.get("points_a_foot")
        else None
    )


def feet_apart(state: State, user: Character, ask: Ask) -> int:
    """At the least, by what is named with the action or else by the scene."""
    named = [each for each in ask.steps if each.kind == DISTANCE]
    return max((each.feet for each in named or scene.steps(state, user, DISTANCE)), default=0)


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


def open_round(turn: Turn, user: Character) -> None:
    """A victim who is out of reach is free of it, and rolls afresh on coming back."""
    victim = turn.state.characters.get(int(user.marks.get(_VICTIM, 0)))
    if victim is None:
        return
    entry = rules_of(turn.state).entries(turn.state)[name_key(VERTIGO)]
    is_here = victim in scene.company(turn.state, user)
    furthest = max(reach(user, entry) or 0, int(user.marks.get(_CLOSED, 0)))
    is_held = victim.has(REELING) and _MARGIN in user.marks
    if victim.is_out:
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
    holders = (each for each in turn.state.cast() if each.marks.get(_VICTIM) == victim.id)
    penalty = sum(int(each.marks.get(_MARGIN, 0)) for each in holders)
    turn.mark(victim, VERTIGO_PENALTY, penalty or None)
    if not penalty:
        turn.lift(victim, REELING)
    elif margin and not turn.sheet(victim).has(REELING):
        turn.apply(victim, REELING)
