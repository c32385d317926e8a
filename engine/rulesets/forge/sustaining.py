"""Keeping a power going: its start, its cost in each unit of time, its end and what is owed afterwards.

Fighters count units in rounds, and everyone else in minutes.
"""

from collections.abc import Iterator

from engine.consequence import ChangeStat
from engine.durations import MINUTE
from engine.effects.rules import rules_of
from engine.mechanics import meters
from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.forge import pools
from engine.rulesets.forge.exertion import ASLEEP
from engine.rulesets.forge.options import ENHANCE_ROUNDS, chosen
from engine.rulesets.forge.pools import META, TRAUMA, VITALITY
from engine.rulesets.forge.scene import in_combat
from engine.rulesets.forge.skills import level
from engine.rulesets.forge.standing import USING, condition_of, in_use, note, noted, of_entry
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

# Neither its user nor an empty Meta can end a power with this tag.
UNBREAKABLE = "unbreakable"
BY_THE_MINUTE = "by the minute"
# It ends when its user turns to any other skill, or cannot act.
CONCENTRATION = "concentration"
# It takes no attention, so it goes on in sleep.
IN_THE_BACKGROUND = "in the background"
# It ends when its user leaves the room.
ON_THE_SPOT = "on the spot"
# The campaign may have a round of combat use up ten of its units.
BRIEF = "brief"
COMING_DUE = "coming due"
# While several attributes move together, the pools wait for the last.
SHIFTING = "shifting attributes"
_OWED_TRAUMA, _OWED_VITALITY = "trauma owed", "vitality owed"


def begin(turn: Turn, user: Character, entry: Entry, strength: int, units: int | None = None) -> None:
    """A repeat replaces. Unless told, it lasts as many units as the power's own tier."""
    turn.lift(user, condition_of(entry))
    turn.apply(user, condition_of(entry))
    if not turn.sheet(user).has(condition_of(entry)):
        return
    turn.mark(user, note(entry, "strength"), strength)
    turn.mark(user, note(entry, "units"), units or max(level(user, name_key(entry.name)), 1))
    _shift(turn, user, entry, +1)
    break_off(turn, turn.sheet(user))


def ended(turn: Turn, user: Character, condition: str) -> None:
    entry = rules_of(turn.state).entries(turn.state).get(condition.removeprefix(USING))
    if entry is None or note(entry, "units") not in user.marks:
        return
    turn.mark(user, note(entry, "units"), None)
    if tally := noted(user, entry, "tally"):
        fed = any(of_entry(turn.state, user, entry, "feeds"))
        _owe(turn, user, _OWED_VITALITY, tally * fed)
        _owe(turn, user, _OWED_TRAUMA, tally // 2 if fed else tally)
    _shift(turn, user, entry, -1)
    for what in "strength", "rounds", "tally", "skill":
        turn.mark(user, note(entry, what), None)


def require_breakable(entry: Entry) -> None:
    if UNBREAKABLE in entry.tags:
        raise Refusal(f"{entry.name} runs its course. Only being knocked out ends it sooner.")


def break_off(turn: Turn, user: Character) -> None:
    for entry in sustained(turn.state, user):
        if not _can_keep_up(turn.sheet(user), entry):
            turn.lift(user, condition_of(entry))


def leave_behind(turn: Turn, user: Character) -> None:
    for entry in sustained(turn.state, user):
        if ON_THE_SPOT in entry.tags:
            turn.lift(user, condition_of(entry))


def open_round(turn: Turn, user: Character) -> None:
    """What ended last round is paid for, and then each power whose next unit begins."""
    _collect(turn, user)
    break_off(turn, turn.sheet(user))
    for entry in sustained(turn.state, turn.sheet(user)):
        user = turn.sheet(user)
        if not user.has(condition_of(entry)):
            continue
        if not _unit_is_over(turn.state, user, entry):
            turn.mark(user, note(entry, "rounds"), noted(user, entry, "rounds") + 1)
            continue
        cost = sum(each.amount for each in of_entry(turn.state, user, entry, "upkeep"))
        if _is_used_up(turn.state, user, entry) or cost > user.meters[META].value:
            turn.lift(user, condition_of(entry))
            continue
        turn.mark(user, note(entry, "rounds"), None)
        turn.mark(user, note(entry, "units"), noted(user, entry, "units") - drain(turn.state, user, entry))
        if cost:
            turn.change(user, META, -cost)


def end_round(turn: Turn, user: Character) -> None:
    break_off(turn, user)
    for entry in sustained(turn.state, turn.sheet(user)):
        if _is_used_up(turn.state, user, entry) and _unit_is_over(turn.state, user, entry):
            turn.lift(user, condition_of(entry))


def sustained(state: State, user: Character) -> list[Entry]:
    return [each for each in in_use(state, user) if note(each, "units") in user.marks]


def owed(user: Character) -> Iterator[str]:
    for mark in _OWED_TRAUMA, _OWED_VITALITY:
        if mark in user.marks:
            yield f"{user.marks[mark]} {mark.split()[0].title()}"


def drain(state: State, user: Character, entry: Entry) -> int:
    """How many of its units the next one uses up."""
    is_brief = BRIEF in entry.tags and chosen(state, ENHANCE_ROUNDS) == "tenth"
    return 10 if is_brief and in_combat(state, user) else 1


def _is_used_up(state: State, user: Character, entry: Entry) -> bool:
    return noted(user, entry, "units") < max(drain(state, user, entry), 2)


def _can_keep_up(user: Character, entry: Entry) -> bool:
    if pools.is_incapacitated(user):
        return False
    if UNBREAKABLE in entry.tags:
        return True
    dozes = user.has(ASLEEP) and IN_THE_BACKGROUND not in entry.tags
    loses_hold = CONCENTRATION in entry.tags and user.stopped_by
    return bool(user.meters[META].value) and not (dozes or loses_hold)


def _unit_is_over(state: State, user: Character, entry: Entry) -> bool:
    by_the_round = in_combat(state, user) and BY_THE_MINUTE not in entry.tags
    return by_the_round or noted(user, entry, "rounds") + 1 >= MINUTE


def _shift(turn: Turn, user: Character, entry: Entry, sign: int) -> None:
    """Gives what the power adds to attributes and pools, or takes it back."""
    raised = list(of_entry(turn.state, turn.sheet(user), entry, "raises"))
    turn.noted.add((SHIFTING, user.id))
    for each in raised:
        for attribute in each.words if each.amount else ():
            turn.do(ChangeStat(user.id, attribute, sign * each.amount))
    turn.noted.discard((SHIFTING, user.id))
    for each in list(of_entry(turn.state, turn.sheet(user), entry, "stretches")):
        for pool in each.words if each.amount else ():
            meters.stretch(turn, user, turn.pool(user, pool), sign * each.amount)
    if raised:
        pools.follow_attributes(turn, user)


def _owe(turn: Turn, user: Character, mark: str, amount: int) -> None:
    turn.mark(user, mark, int(turn.sheet(user).marks.get(mark, 0)) + amount or None)


def _collect(turn: Turn, user: Character) -> None:
    if not any(owed(user)):
        return
    turn.mark(user, _OWED_TRAUMA, None)
    turn.mark(user, _OWED_VITALITY, None)
    if user.is_out:
        return
    turn.narrate(f"What {user.name} put off comes due.", user)
    if vitality := int(user.marks.get(_OWED_VITALITY, 0)):
        meters.stretch(turn, user, turn.pool(user, VITALITY), -vitality)
    if trauma := int(user.marks.get(_OWED_TRAUMA, 0)):
        turn.noted.add((COMING_DUE, user.id))
        turn.change(user, TRAUMA, -trauma)
        turn.noted.discard((COMING_DUE, user.id))
