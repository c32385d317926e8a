"""Moving along the line of places, and how far a rolled move reaches."""

from engine.consequence import SetStat
from engine.effects import triggers
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.refusal import Refusal
from engine.rulesets.icrpg import circumstances
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.ranges import CLOSE, FAR, NEAR, OUT_OF_RANGE, band, distance, place
from engine.rulesets.icrpg.terms import PLACE
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State


def speed(state: State, character: Character) -> int:
    """The bands that one may move and still act. With no action it is one more."""
    return max([NEAR, *IcrpgPassives(state, character).numbers("speed")])


def reach(state: State, entry: Entry, situation: Situation) -> int:
    passives, tags = IcrpgPassives(state, situation.user), situation.tags
    usual = NEAR if "thrown" in tags else CLOSE if "melee" in tags or "touch" in tags else FAR
    bands = max([entry.figures.get("reach", usual), *passives.numbers("reach", situation)])
    return FAR if bands == NEAR and passives.find("bend space") else bands


def shortfall(state: State, entry: Entry, situation: Situation) -> str:
    """Says why the target is out of reach after a move, or nothing. Only OUT OF RANGE is refused."""
    user, target = situation.user, situation.target
    if target is None or not distance(user, target):
        return ""
    left = distance(user, target) - speed(state, user)
    if left >= OUT_OF_RANGE:
        raise Refusal(f"{target.name} is OUT OF RANGE of {user.name}. Move closer first.")
    if left <= (bands := reach(state, entry, situation)):
        return ""
    return (
        f"{target.name} is still {band(left)} after {user.name} moves, and this reaches only {band(bands)}."
    )


def close_in(play: Play) -> bool:
    """The move that comes with an action, made only if it is needed. False if the mover was driven off."""
    turn, user, target = play.turn, play.user, play.target
    if target is None or not distance(user, target):
        return True
    if warning := shortfall(turn.state, play.entry, play.situation()):
        turn.narrate(warning, user, target)
    steps = min(
        distance(user, target) - reach(turn.state, play.entry, play.situation()), speed(turn.state, user)
    )
    if steps <= 0 or not triggers.first_this_round(turn, user, "moved"):
        return True
    goal = towards(user, target, steps)
    walk(turn, user, goal)
    return place(play.user) == goal and not play.user.stopped_by


def towards(character: Character, other: Character, steps: int) -> int:
    """The place so many steps nearer, or further if negative. From the same place, foes back off upwards."""
    gap = place(other) - place(character)
    direction = (gap > 0) - (gap < 0) or (-1 if character.is_npc else 1)
    return place(character) + direction * min(steps, abs(gap))


def put(turn: Turn, character: Character, goal: int) -> None:
    if goal != place(turn.sheet(character)):
        turn.do(SetStat(character.id, PLACE, goal))


def walk(turn: Turn, character: Character, goal: int) -> None:
    if goal == place(turn.sheet(character)):
        return
    put(turn, character, goal)
    triggers.fire(turn, "on move", character)
    for foe in circumstances.foes(turn.state, turn.sheet(character)):
        if not distance(foe, turn.sheet(character)):
            triggers.fire(turn, "on approach", foe, character)
