"""What a scenario expects to be so after a turn."""

import operator
import re
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction

from msgspec import Struct

from engine.karma import read_karma
from engine.names import did_you_mean, figure_key, name_key, pick
from engine.refusal import Refusal
from engine.rulesets import ruleset_named
from engine.scenario.names import character_named, room_named
from engine.state import Character, State

_COMPARISONS: Mapping[str, Callable[[Fraction, Fraction], bool]] = {
    "==": operator.eq,
    "=": operator.eq,
    "!=": operator.ne,
    "<=": operator.le,
    ">=": operator.ge,
    "<": operator.lt,
    ">": operator.gt,
}
_COMPARISON = re.compile(r"(.+)\.([^.<>=!]+?) ?(==|!=|<=|>=|<|>|=) ?([^<>=]+)")
_STATEMENT = re.compile(
    r"is (?P<no>not )?(?P<condition>.+)|in (?P<room>.+)|(?P<verb>succeeded|failed|skipped|whispered)"
)


class Aftermath(Struct, frozen=True):
    """`verbs` has, by character, what became of its action and whispers in the turn."""

    state: State
    verbs: Mapping[int, Collection[str]]


# Whether it held, and what was so instead.
Expectation = Callable[[Aftermath], tuple[bool, str]]


def read_expectation(
    state: State, members: Mapping[int, str], mentioned: Collection[str], text: str
) -> Expectation:
    """`mentioned` are the names of the conditions, items, stats and timers that may yet come into play."""
    key = name_key(text).replace("≤", "<=").replace("≥", ">=")
    if match := _COMPARISON.fullmatch(key):
        figure = _figure(state, members, mentioned, match[1], match[2])
        try:
            compare, number = _COMPARISONS[match[3]], read_karma(match[4])
        except Refusal:
            raise Refusal(f"“{match[4]}” is not a number such as 12, 0.5 or -11/6.") from None
        return lambda after: (compare(Fraction(figure(after.state)), number), f"it is {figure(after.state)}")
    splits = [(key[: gap.start()], _STATEMENT.fullmatch(key[gap.end() :])) for gap in re.finditer(" ", key)]
    readings = [(name, said) for name, said in splits if said]
    if not readings:
        raise Refusal(
            f"“{text}” is not an expectation. Write one like “Ash.health == 5”, “Ash is not dead”, "
            "“Ash in Yard” or “Ash succeeded”."
        )
    names = {name_key(each.name) for each in state.cast()}
    name, said = next((each for each in readings if each[0] in names), readings[0])
    return _statement(state, character_named(state, name), said, mentioned)


def _statement(
    state: State, character: Character, said: re.Match[str], mentioned: Collection[str]
) -> Expectation:
    key = character.id
    if verb := said["verb"]:
        return lambda after: (
            verb in after.verbs.get(key, ()),
            f"it {' and '.join(after.verbs.get(key, ())) or 'did not'}",
        )
    if said["room"]:
        room = room_named(state, said["room"])
        return lambda after: (
            after.state.characters[key].room == room,
            f"it is in {_room_of(after.state, key)}",
        )
    condition = said["condition"]
    known = {"hidden", *mentioned, *(each.name for each in ruleset_named(state.ruleset).conditions)}
    if condition not in known:
        raise Refusal(
            f"Nothing here gives the condition “{condition}”.{did_you_mean(condition, sorted(known))}"
        )

    def holds(after: Aftermath) -> tuple[bool, str]:
        sheet = after.state.characters[key]
        has = sheet.has(condition) or (condition == "hidden" and sheet.audience == ())
        return has != bool(said["no"]), "it is" if has else "it is not"

    return holds


def _room_of(state: State, key: int) -> str:
    room = state.characters[key].room
    return "no room" if room is None else state.rooms[room].name


def _numbers(state: State, character: Character) -> dict[str, int]:
    return {
        **{figure_key(name): count for name, count in character.items.items()},
        "money": character.money,
        **character.stats,
        **ruleset_named(state.ruleset).figures(state, character),
        **{name: meter.value for name, meter in character.meters.items()},
    }


def _figure(
    state: State, members: Mapping[int, str], mentioned: Collection[str], name: str, typed: str
) -> Callable[[State], Fraction | int]:
    key = figure_key(typed)
    if key == "karma":
        member = pick(name, members, "member", whole=True)
        return lambda after: after.members[member].karma
    if name == "timer":
        timer = pick(typed, {each: each for each in mentioned}, "timer", whole=True)
        return lambda after: sum(each.left for each in after.timers.values() if name_key(each.name) == timer)
    character = character_named(state, name)
    known = {*_numbers(state, character), *map(figure_key, mentioned)}
    if key not in known:
        raise Refusal(f"{character.name} has no “{typed}”.{did_you_mean(key, sorted({*known, 'karma'}))}")
    return lambda after: _numbers(after, after.characters[character.id]).get(key, 0)
