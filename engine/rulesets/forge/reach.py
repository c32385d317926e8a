"""How far apart two are, and how far a hand or a mental power reaches."""

from engine.refusal import Refusal
from engine.rulesets.forge import exertion, scene
from engine.rulesets.forge.asks import Ask
from engine.rulesets.forge.house_rules import REACH
from engine.rulesets.forge.scales import DISTANCE, NORMAL, PACE, STILL
from engine.rulesets.forge.skills import skill_named
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

FEET_IN_A_YARD = 3


def feet_named(ask: Ask) -> int | None:
    """At the least, by what is named with the action."""
    return max((each.feet for each in ask.steps if each.kind == DISTANCE), default=None)


def feet_apart(state: State, user: Character, ask: Ask) -> int:
    """At the least, by what is named with the action or else by the scene."""
    if (named := feet_named(ask)) is not None:
        return named
    return max((each.feet for each in scene.steps(state, user, DISTANCE)), default=0)


def of_power(user: Character, entry: Entry) -> int | None:
    """In feet. It goes by the target before any modifier."""
    skill, points = skill_named(entry.name), entry.figures.get("points_a_foot")
    return skill.total(user) // points if skill and points else None


def require_touch(actor: Character, other: Character, feet: int, ask: Ask, *, may_run: bool = True) -> None:
    """Refuses a distance that the actor cannot close at this round's pace."""
    yards = -(-feet // FEET_IN_A_YARD)
    if yards <= 1:
        return
    speed = exertion.speed_of(actor)
    at_pace = {STILL: 0, "walking": speed // 2, NORMAL: speed}
    covered = at_pace.get(ask.word(PACE) or exertion.pace_of(actor), 2 * speed)
    if yards > covered:
        advice = "Add “running”." if may_run and yards <= 2 * speed else "Get closer first."
        far = f"{other.name} is {yards} yards off, and {actor.name} covers {covered} at this pace."
        raise Refusal(f"{REACH.mark(far)} {advice}")
