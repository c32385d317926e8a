"""The moment between paying for an entry and its first effect, at which a foe may foil it."""

from collections.abc import Iterable

from engine.effects.holdings import holdings
from engine.effects.play import Play
from engine.effects.reach import reaches
from engine.effects.rules import EffectRules, rules_of
from engine.effects.triggers import fire
from engine.mechanics.grid.tokens import grid_of, squares_of
from engine.mechanics.sides import are_foes, company_among
from engine.world.character import Character
from engine.world.grid import MAX_SIDE
from engine.world.sifting import those
from engine.world.state import State

ON_ATTEMPT = "on attempt"
# The tag of a roll that its target has made fail. Among a turn's tallies, whether someone just has.
FOILED = "foiled"
# The tag of an attempt at a move that a condition brings.
LENT = "lent"


def is_foiled(play: Play) -> bool:
    """Each foe who waits for this and can see the user has a try, until one of them succeeds."""
    turn, user = play.turn, play.user
    for foe in company_among(_waiting(turn.state), user):
        if not (are_foes(user, foe) and _sees(turn.state, foe, user)):
            continue
        tags = play.tags | {LENT} if play.entry.name in holdings(turn.state, user).lent_by else play.tags
        turn.tallies.pop((FOILED, foe.id), 0)
        fire(turn, ON_ATTEMPT, foe, user, tags, {"attempted": play.numbers.get("power", 0)})
        if turn.tallies.pop((FOILED, foe.id), 0):
            return True
    return False


def _waiting(state: State) -> Iterable[Character]:
    """A ruleset's own idea of what is held may read more than the sheet, so its cast cannot be sifted."""
    if type(rules_of(state)) is EffectRules:
        return those(state, _waits)
    lines = (rule for each in state.own.all_entries.values() for rule in (*each.passives, *each.lasting))
    is_used = state.own.pack or any(rule.verb == ON_ATTEMPT for rule in lines)
    return [each for each in state.cast() if _waits(state, each)] if is_used else ()


def _waits(state: State, character: Character) -> bool:
    return any(each.rule.verb == ON_ATTEMPT for each in holdings(state, character).standings)


def _sees(state: State, foe: Character, user: Character) -> bool:
    if foe.stopped_by or foe.hidden or user.hidden:
        return False
    grid = grid_of(state, user) if foe.at and user.at else None
    return grid is None or reaches(grid, foe, squares_of(user), MAX_SIDE)
