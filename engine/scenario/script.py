"""A scenario's turn, with its names looked up once so that it can be played many times."""

from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from engine import consequence as c
from engine.dice.outcome import Modifier
from engine.dice.single_roll import one_roll
from engine.effects.called_rolls import roll_named
from engine.mechanics.karma import read_karma
from engine.moves.everywhere import Pass
from engine.names import name_key, pick
from engine.reading.choices import read_chosen
from engine.reading.error_paths import at
from engine.reading.moves import near_miss, read_move, why_free_text
from engine.reading.whole_names import character_named, consequences, scene_named
from engine.refusal import Refusal
from engine.scenario.format import CallEntry, StepEntry, TurnEntry
from engine.turn.rulings import Call, Check, Rulings, Step
from engine.world.action import Action
from engine.world.character import Character
from engine.world.limits import MAX_STEPS, at_most, within
from engine.world.move import Move
from engine.world.state import State

# Enough for a day of six-second rounds.
MAX_TURNS = 15_000
T = TypeVar("T")


class Script(Struct, frozen=True):
    """A turn of a scenario, ready to play. An action's `prose` is its text, since nothing is stored."""

    poster: int | None
    repeat: int
    before: tuple[c.Consequence, ...]
    cheats: dict[int, Fraction]
    whispers: dict[int, list[int]]
    actions: list[Action]
    withdrawn: list[int]
    faces: dict[int, list[int]]
    steps: dict[int, tuple[Step, ...]]
    rulings: Rulings
    # By character, why an action could not even be read.
    refused: dict[int, str] = {}
    # By character, why an action that opens like a move is free text.
    unread: dict[int, str] = {}

    def consequences(self) -> Iterator[c.Consequence]:
        yield from (*self.before, *self.rulings.consequences)
        for call in self.rulings.calls:
            yield from (*call.on_success, *call.on_failure)
        for step in (each for steps in self.steps.values() for each in steps):
            yield from (*step.consequences, *step.on_success, *step.on_failure)


def read_script(state: State, members: Mapping[int, str], entry: TurnEntry) -> Script:
    def ids(place: str, names: Iterable[str]) -> list[int]:
        with at(place):
            return [character_named(state, name).id for name in names]

    with at("by"):
        poster = pick(entry.by, members, "member", whole=True) if entry.by else state.starter
    with at("cheats"):
        cheats = {
            pick(name, members, "member", whole=True): read_karma(str(n)) for name, n in entry.cheats.items()
        }
    with at("before"):
        before = consequences(state, entry.before)
    with at("then"):
        then = consequences(state, entry.then)
    with at("hold"):
        held = tuple(scene_named(state, name) for name in entry.hold)
    with at("calls"):
        calls = tuple(_call(state, each) for each in entry.calls)
    actions, steps = [], {}
    for name, texts in entry.actions.items():
        with at(f"actions.{name}"):
            actions += [_action(state, character_named(state, name), text) for text in texts]
    for name, ruled in entry.rulings.items():
        with at(f"rulings.{name}"):
            at_most(len(ruled), MAX_STEPS, "steps")
            actor = character_named(state, name)
            steps[actor.id] = tuple(_step(state, actor, each) for each in ruled)
    hearers = (ids("whispers", names) for names in entry.whispers.values())
    return Script(
        None if entry.autopilot else poster,
        within(entry.repeat, "repeat", 1, MAX_TURNS),
        before,
        cheats,
        dict(zip(ids("whispers", entry.whispers), hearers, strict=True)),
        actions,
        ids("withdraw", entry.withdraw),
        dict(zip(ids("faces", entry.faces), entry.faces.values(), strict=True)),
        steps,
        Rulings(order=tuple(ids("order", entry.order)), held=held, calls=calls, consequences=then),
        unread=_unread(state, actions),
    )


def read_script_now(state: State, members: Mapping[int, str], entry: TurnEntry) -> Script:
    """Reads a turn against the present state, leaving out what is said of anyone who is not there."""
    here = {name_key(each.name) for each in state.cast()}

    def present(by_name: dict[str, T]) -> dict[str, T]:
        return {name: each for name, each in by_name.items() if name_key(name) in here}

    actions, refused = [], {}
    for name, texts in present(entry.actions).items():
        actor = character_named(state, name)
        try:
            actions += [_action(state, actor, text) for text in texts]
        except Refusal as refusal:
            refused[actor.id] = str(refusal)
    rest = replace(entry, actions={}, faces=present(entry.faces), rulings=present(entry.rulings))
    return replace(
        read_script(state, members, rest), actions=actions, refused=refused, unread=_unread(state, actions)
    )


def _unread(state: State, actions: list[Action]) -> dict[int, str]:
    standing = {each.character: each for each in actions}
    return {
        key: f"{state.characters[key].name}'s action was read as free text. {why}"
        for key, each in standing.items()
        if not (each.move or each.choice or each.passed)
        and (why := why_free_text(state, state.characters[key], str(each.prose)))
    }


def _move(state: State, actor: Character, text: str) -> Move | None:
    move = read_move(state, actor, text)
    if move is None and (hint := near_miss(state, actor, text)):
        raise Refusal(hint)
    return move


def _action(state: State, actor: Character, text: str) -> Action:
    move, choice = read_chosen(state, actor, text)
    if not choice:
        move = _move(state, actor, text)
    if move and move.name == Pass.name:
        return Action(actor.id, passed=True)
    return Action(actor.id, text, move=move, choice=choice)


def _check(state: State, entry: StepEntry | CallEntry) -> Check:
    if not roll_named(state, entry.roll):
        one_roll(entry.roll)
    if entry.at_least is not None and entry.at_most is not None:
        raise Refusal("A roll is against at_least or at_most, not both.")
    is_at_most = entry.at_most is not None
    return Check(entry.roll, entry.at_most if is_at_most else entry.at_least, is_at_most)


def _call(state: State, entry: CallEntry) -> Call:
    return Call(
        entry.name,
        _check(state, entry),
        consequences(state, entry.on_success),
        consequences(state, entry.on_failure),
    )


def _step(state: State, actor: Character, entry: StepEntry) -> Step:
    move = _move(state, actor, entry.move) if entry.move else None
    if entry.move and move is None:
        raise Refusal(f"“{entry.move}” is not a move in this game.")
    rolls = bool(entry.roll) or entry.verdict == "roll" or (entry.at_least, entry.at_most) != (None, None)
    if rolls and entry.verdict not in ("default", "roll"):
        raise Refusal(f"A step has a roll or the verdict “{entry.verdict}”, not both.")
    return Step(
        "roll" if rolls else entry.verdict,
        _check(state, entry) if rolls else None,
        move,
        tuple(Modifier(name, amount) for name, amount in entry.modifiers.items()),
        consequences(state, entry.then, actor.id),
        consequences(state, entry.on_success, actor.id),
        consequences(state, entry.on_failure, actor.id),
    )
