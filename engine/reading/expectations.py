"""What a scenario expects to be so after a turn, and what a stage waits for."""

import operator
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from fractions import Fraction

from msgspec import Struct

from engine.effects.holdings import holdings
from engine.events import Fact
from engine.events.ruling import Concluded, Skipped
from engine.mechanics.cues import stage_named
from engine.mechanics.karma import read_karma
from engine.names import did_you_mean, figure_key, name_key, pick, pick_word
from engine.reading.whole_names import character_named, room_named
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.squares import SQUARE
from engine.world.character import Character
from engine.world.entry import CONDITION
from engine.world.scene import MAIN_SCENE
from engine.world.screen import EVERY_SHEET
from engine.world.shapes import SHAPED
from engine.world.state import State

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
    rf"(?:is )?(?P<away>not )?at (?P<square>{SQUARE})"
    r"|is (?P<no>not )?(?P<condition>.+)|in (?P<room>.+)|(?P<verb>succeeded|failed|skipped|whispered)"
)
_OF_A_SIDE = re.compile(r"(?:the )?(?P<side>party|foes) (?:is|are) (?P<no>not )?(?P<how>down|dead)")
_OF_THE_STORY = re.compile(r"(?:the )?party (?:is )?in (?P<room>.+)|stage is (?P<stage>.+)")


class Aftermath(Struct, frozen=True):
    """The state after a turn, and in `verbs`, what became of each character's action and whispers."""

    state: State
    verbs: Mapping[int, Collection[str]]

    @classmethod
    def of(cls, state: State, facts: Iterable[Fact], whispered: Iterable[int] = ()) -> "Aftermath":
        verbs: dict[int, set[str]] = defaultdict(set, {key: {"whispered"} for key in whispered})
        for fact in facts:
            actor = fact.cause.actor if fact.cause else None
            if isinstance(fact.event, Concluded) and fact.event.character == actor:
                verbs[fact.event.character].add("succeeded" if fact.event.succeeded else "failed")
            elif isinstance(fact.event, Skipped) and actor is not None:
                verbs[actor].add("skipped")
        # An action succeeds if any of it does.
        return cls(
            state,
            {key: sorted(each - {"failed"} if "succeeded" in each else each) for key, each in verbs.items()},
        )


# Whether it held, and what was so instead.
Expectation = Callable[[Aftermath], tuple[bool, str]]


def check_now(after: Aftermath, members: Mapping[int, str], text: str) -> tuple[bool, str]:
    """Reads and checks an expectation against the present state. It fails if it names what is not there."""
    try:
        return read_expectation(after.state, members, None, text)(after)
    except Refusal as refusal:
        return False, str(refusal)


def holds_now(after: Aftermath, text: str) -> bool:
    return check_now(after, {}, text)[0]


def read_expectation(
    state: State, members: Mapping[int, str], mentioned: Collection[str] | None, text: str
) -> Expectation:
    """`mentioned` are the names of the conditions, items, stats and timers that may yet come into play.

    With None, any name will do.
    """
    key = name_key(text).replace("≤", "<=").replace("≥", ">=")
    if told := _OF_A_SIDE.fullmatch(key):
        side, how, no = told.group("side", "how", "no")
        return lambda after: _of_a_side(after.state, side, how, wanted=not no)
    if key.removeprefix("the ") == "adventure is over":
        return lambda after: (not after.state.is_running, "it goes on")
    if said := _OF_THE_STORY.fullmatch(key):
        return _of_the_story(state, said)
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
            "“Ash in Yard”, “Ash succeeded” or “foes are down”."
        )
    names = {name_key(each.name) for each in state.cast()}
    name, said = next((each for each in readings if each[0] in names), readings[0])
    return _statement(state, character_named(state, name), said, mentioned)


def _of_a_side(state: State, side: str, how: str, *, wanted: bool) -> tuple[bool, str]:
    """Checks whether a side is down or dead. The foes are the present chapter's NPCs, or else all NPCs."""
    plot = state.screen.plot
    foes = (each for each in state.cast() if each.is_npc and (not plot.current or each.id in plot.brought))
    everyone = state.party() if side == "party" else list(foes)
    others = [each.name for each in everyone if not (each.is_down if how == "down" else each.is_out)]
    holds = bool(everyone) and not others
    return holds == wanted, f"{others[0]} is not" if others else "they are" if holds else "there are none"


def _of_the_story(state: State, said: re.Match[str]) -> Expectation:
    if said["room"]:
        room = room_named(state, said["room"])
        return lambda after: (any(each.room == room for each in after.state.party()), "nobody is")
    key = stage_named(state, said["stage"]).key
    return lambda after: (
        key == after.state.screen.plot.latest,
        f"it is {after.state.screen.plot.latest or 'none'}",
    )


def _statement(
    state: State, character: Character, said: re.Match[str], mentioned: Collection[str] | None
) -> Expectation:
    key = character.id
    if verb := said["verb"]:
        return lambda after: (
            verb in after.verbs.get(key, ()),
            f"it {' and '.join(after.verbs.get(key, ())) or 'did not'}",
        )
    if square := said["square"]:
        return lambda after: (
            (after.state.characters[key].at == square.upper()) != bool(said["away"]),
            f"it is at {after.state.characters[key].at or 'no square'}",
        )
    if said["room"]:
        room = room_named(state, said["room"])
        return lambda after: (
            after.state.characters[key].room == room,
            f"it is in {_room_of(after.state, key)}",
        )
    condition = said["condition"]
    known = {
        "hidden",
        "down",
        *([condition] if mentioned is None else mentioned),
        *(each.name for each in ruleset_named(state.ruleset).conditions),
    }
    if condition.removeprefix(SHAPED) not in known:
        raise Refusal(
            f"Nothing here gives the condition “{condition}”.{did_you_mean(condition, sorted(known))}"
        )

    def holds(after: Aftermath) -> tuple[bool, str]:
        sheet = after.state.characters[key]
        facts = {"hidden": sheet.audience == (), "down": sheet.is_down}
        has = _is_under(after.state, sheet, condition) or facts.get(condition, False)
        return has != bool(said["no"]), "it is" if has else "it is not"

    return holds


def _is_under(state: State, character: Character, condition: str) -> bool:
    """Whether it is on the sheet, or another brings it with `has`."""
    if character.has(condition):
        return True
    brought = holdings(state, character).entries.get(condition)
    return brought is not None and brought.kind == CONDITION


def _room_of(state: State, key: int) -> str:
    room = state.characters[key].room
    return "no room" if room is None else state.rooms[room].name


def _numbers(state: State, character: Character) -> dict[str, int]:
    return {
        **{figure_key(name): count for name, count in character.items.items()},
        "money": character.money,
        **character.stats,
        **{figure_key(name): n for name, n in ruleset_named(state.ruleset).figures(state, character).items()},
        **{name: meter.value for name, meter in character.meters.items()},
    }


def _figure(
    state: State, members: Mapping[int, str], mentioned: Collection[str] | None, name: str, typed: str
) -> Callable[[State], Fraction | int]:
    key = figure_key(typed)
    mentioned = [name_key(typed)] if mentioned is None else mentioned
    if name == "scene":
        return _scene_value(state, mentioned, key)
    if key == "karma":
        member = pick(name, members, "member", whole=True)
        return lambda after: after.members[member].karma
    if name == "timer":
        timer = pick_word(typed, mentioned, "timer", whole=True)
        return lambda after: sum(each.left for each in after.timers.values() if name_key(each.name) == timer)
    character = character_named(state, name)
    to_come = state.screen.meter_rules.get(EVERY_SHEET, ())
    known = {*_numbers(state, character), *to_come, *map(figure_key, mentioned)}
    if key not in known:
        raise Refusal(f"{character.name} has no “{typed}”.{did_you_mean(key, sorted({*known, 'karma'}))}")
    return lambda after: _numbers(after, after.characters[character.id]).get(key, 0)


def _scene_value(state: State, mentioned: Collection[str], key: str) -> Callable[[State], int]:
    """Returns a function that reads a number of the scene that the party is in."""

    def numbers(now: State) -> dict[str, int]:
        scene = now.scene(min((each.scene for each in now.party()), default=MAIN_SCENE.id))
        values = {**ruleset_named(now.ruleset).scene_values, **scene.values}
        return {name: int(value) for name, value in values.items() if not isinstance(value, str)}

    known = {*numbers(state), *map(figure_key, mentioned)}
    if key not in known:
        raise Refusal(f"The scene has no number “{key}”.{did_you_mean(key, sorted(known))}")
    return lambda after: numbers(after).get(key, 0)
