"""Applying conditions, and counting them down."""

from msgspec.structs import replace

from engine.events.sheet import ConditionCounted, ConditionSet
from engine.mechanics.grid.moving import make_room
from engine.names import did_you_mean, name_key, tidy_name
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.character import Character
from engine.world.condition import Condition, Tie
from engine.world.limits import MAX_ON_SHEET, at_most, within

# Among what a turn notes: that a condition has ended because its time ran out.
EXPIRED = "expired"


def apply(
    turn: Turn,
    character: Character,
    typed: str,
    rounds: int | None,
    modifier: int,
    stops: bool,
    tie: Tie | None = None,
) -> None:
    """One with a `tie` is in force at once. Any other that is timed and gained in mid-round waits."""
    name = name_key(tidy_name(typed, "condition"))
    at_most(len(character.conditions.keys() | {name}), MAX_ON_SHEET, "conditions")
    usual = next((each for each in turn.ruleset.conditions if each.name == name), Condition(name))
    condition = replace(
        usual, modifier=within(modifier, "A modifier") or usual.modifier, stops=stops or usual.stops
    )
    condition, renewed, old = replace(condition, tie=tie), False, character.conditions.get(name)
    if old and tie and tie.needs:
        condition = condition.tied_by([*(e for e in old.ties if e.needs and e.by != tie.by), tie])
    if rounds is not None:
        within(rounds, "A duration", 1)
        mid_round = character.scene in turn.running and tie is None
        # One that is renewed carries on through this round, which then does not count towards it.
        renewed = mid_round and old is not None and not old.waiting
        condition = replace(condition, rounds=rounds + renewed, waiting=mid_round and not renewed)
        condition = replace(condition, minute=turn.ruleset.rounds_a_minute)
    turn.record(ConditionSet(character.id, name, condition, renewed), character.audience)


def remove(turn: Turn, character: Character, typed: str) -> None:
    name = name_key(typed)
    if name not in character.conditions:
        raise Refusal(f"{character.name} is not {name}.{did_you_mean(name, character.conditions)}")
    turn.record(ConditionSet(character.id, name, None), character.audience)
    if character.conditions[name].final:
        make_room(turn, character)
    turn.ruleset.condition_ended(turn, turn.sheet(character), name)


def count_down(turn: Turn, character: Character, rounds: int = 1) -> None:
    for name, condition in character.conditions.items():
        if condition.rounds is None or turn.sheet(character).conditions.get(name) != condition:
            continue
        if left := condition.rounds - rounds + condition.waiting:
            turn.record(ConditionCounted(character.id, name, left), turn.sheet(character).audience)
        else:
            expire(turn, character, name)


def expire(turn: Turn, character: Character, name: str) -> None:
    """Ends a condition whose time has run out."""
    turn.noted.add((EXPIRED, character.id, name))
    turn.lift(character, name)
