"""The GM's rulings as typed, which is how the desk keeps them, and how the engine is to read them.

A slip in one row is kept and pointed out, and the other rows still count.
"""

import hmac
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

import msgspec
from msgspec import Struct

from engine.consequence import SELF, RollTable
from engine.dice.outcome import Modifier
from engine.dice.single_roll import one_roll
from engine.effects.bonuses import named_bonuses
from engine.effects.called_rolls import roll_named
from engine.events import log
from engine.mechanics.tables import table_named
from engine.names import name_key, split_modifier, tidy_name
from engine.reading.against import read_against, whole_number
from engine.reading.consequences.lines import read_consequences
from engine.reading.moves import near_miss, read_move
from engine.reading.notation import with_stats_marked
from engine.refusal import Refusal
from engine.secret_marks import require_no_secret
from engine.turn.rulings import Call, Change, Check, Ruling, Rulings, Step, Verdict, action_key
from engine.world.character import Character
from engine.world.limits import MAX_STEPS, at_most
from engine.world.move import Move
from engine.world.prose import Digest
from engine.world.state import State
from games.composing.composition import bare_action

# Where a problem is, when it is not in a character's row.
WHOLE_TURN = 0


class _Typed(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    pass


class TypedRoll(_Typed, frozen=True):
    roll: str = ""
    against: int | str = ""
    at_most: bool = False
    on_success: str = ""
    on_failure: str = ""


class TypedStep(TypedRoll, frozen=True):
    text: str = ""
    verdict: Verdict = "default"
    move: str = ""
    modifiers: str = ""
    consequences: str = ""
    # Those that the character rolls on afterwards, by name.
    tables: tuple[str, ...] = ()


class TypedCall(TypedRoll, frozen=True):
    name: str = ""


class TypedChange(_Typed, frozen=True):
    """`to` is a new amount, or consequences instead. As text with no sign, it keeps the line's direction."""

    to: int | str = ""
    strike: bool = False


class TypedRuling(_Typed, frozen=True):
    action: str = ""
    steps: tuple[TypedStep, ...] = ()
    changes: dict[str, TypedChange] = {}

    @property
    def is_blank(self) -> bool:
        return self.steps in ((), (TypedStep(),)) and not self.changes


class TypedRulings(_Typed, frozen=True):
    """The rows of those in `carried` came with their actions from an earlier turn. The desk sets it."""

    rows: dict[int, TypedRuling] = {}
    order: tuple[int, ...] = ()
    held: tuple[int, ...] = ()
    calls: tuple[TypedCall, ...] = ()
    consequences: str = ""
    changes: dict[str, TypedChange] = {}
    carried: tuple[int, ...] = ()


decode_rulings = msgspec.json.Decoder(TypedRulings).decode


class StepProse(NamedTuple):
    character: int
    salt: bytes
    text: str


@dataclass
class RulingsReader:
    """`salt` is the desk's own, so that a step's words have one digest in every draft and in the log."""

    state: State
    salt: bytes
    problems: dict[int, str] = field(default_factory=dict)
    prose: dict[Digest, StepProse] = field(default_factory=dict)

    def read(self, typed: TypedRulings) -> Rulings:
        rulings = Rulings(order=typed.order, held=typed.held)
        with self._noting_problem(WHOLE_TURN):
            self._require_no_secret(typed.consequences)
            rulings = msgspec.structs.replace(
                rulings,
                calls=tuple(map(self._call, typed.calls)),
                consequences=read_consequences(self.state, typed.consequences),
                changes=self._changes(typed.changes, None),
            )
        cast, rows = {each.id for each in self.state.cast()}, {}
        for key, row in typed.rows.items():
            # One on an action that was since replaced is left unread, for the engine to set aside.
            if key in cast:
                rows[key] = Ruling(row.action)
            if key in cast and row.action == action_key(self.state, key):
                with self._noting_problem(key):
                    rows[key] = self.ruling(key, row)
        return msgspec.structs.replace(rulings, rows=rows)

    def require_no_problem(self) -> None:
        for place, problem in self.problems.items():
            where = "the turn as a whole" if place == WHOLE_TURN else self.state.characters[place].name
            raise Refusal(f"The ruling on {where} needs mending. {problem}")

    def ruling(self, character: int, typed: TypedRuling) -> Ruling:
        actor = self.state.character(character)
        at_most(len(typed.steps), MAX_STEPS, "steps")
        steps = tuple(self._step(actor, number, step) for number, step in enumerate(typed.steps))
        return Ruling(typed.action, steps, self._changes(typed.changes, character))

    @contextmanager
    def _noting_problem(self, place: int) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.problems[place] = str(refusal)

    def _require_no_secret(self, *texts: str) -> None:
        """The turn post tells these to all who see the row. A name such as "[GM] Bo" is no secret."""
        for text in filter(None, texts):
            names = (re.escape(each.name) for each in self.state.cast() if "[" in each.name)
            require_no_secret(re.sub("|".join(names), "", text, flags=re.I), "ruling")

    def _step(self, actor: Character, number: int, typed: TypedStep) -> Step:
        self._require_no_secret(
            typed.roll, typed.modifiers, typed.consequences, typed.on_success, typed.on_failure
        )
        # Typing what to roll says enough, without also choosing the verdict.
        verdict = "roll" if typed.roll.strip() and typed.verdict == "default" else typed.verdict
        move = self._move(actor, typed.move)
        return Step(
            verdict,
            _check(self.state, typed, actor, move) if verdict == "roll" else None,
            move,
            tuple(read_modifier(actor, each) for each in re.split("[,;\n]", typed.modifiers) if each.strip()),
            (*read_consequences(self.state, typed.consequences, actor.id), *self._table_rolls(typed)),
            read_consequences(self.state, typed.on_success, actor.id),
            read_consequences(self.state, typed.on_failure, actor.id),
            self._prose(actor, number, bare_action(typed.text, "A step")),
        )

    def _table_rolls(self, typed: TypedStep) -> list[RollTable]:
        at_most(len(typed.tables), MAX_STEPS, "tables")
        return [RollTable(SELF, table_named(self.state, name).name) for name in typed.tables]

    def _move(self, actor: Character, text: str) -> Move | None:
        if not text.strip():
            return None
        if move := read_move(self.state, actor, text):
            return move
        raise Refusal(
            f"“{text[:80]}” is not a move of this game. {near_miss(self.state, actor, text)}".strip()
        )

    def _prose(self, actor: Character, number: int, text: str) -> Digest | None:
        if not text:
            return None
        salt = hmac.digest(self.salt, f"{actor.id}:{number}".encode(), "sha256")[: log.SALT_BYTES]
        digest = log.prose_digest(salt, text)
        self.prose[digest] = StepProse(actor.id, salt, text)
        return digest

    def _call(self, typed: TypedCall) -> Call:
        self._require_no_secret(typed.name, typed.roll, typed.on_success, typed.on_failure)
        # A line with no name is about whoever rolls, and any one of the party will do to check it against.
        roller = next((each.id for each in self.state.party()), None)
        on_success, on_failure = (
            read_consequences(self.state, text, roller) for text in (typed.on_success, typed.on_failure)
        )
        return Call(
            tidy_name(typed.name or "Roll", "roll's name"),
            _check(self.state, typed, None),
            on_success,
            on_failure,
        )

    def _changes(self, typed: dict[str, TypedChange], actor: int | None) -> tuple[Change, ...]:
        def read(key: str, change: TypedChange) -> Change:
            if change.strike:
                return Change(key)
            if isinstance(change.to, int):
                return Change(key, change.to)
            if (amount := whole_number(change.to)) is not None:
                return Change(key, amount, typed="unsigned" if change.to.strip().isdecimal() else "signed")
            self._require_no_secret(change.to)
            return Change(key, instead=read_consequences(self.state, change.to, actor))

        return tuple(read(key, change) for key, change in typed.items() if change.strike or change.to != "")


def _check(state: State, typed: TypedRoll, actor: Character | None, move: Move | None = None) -> Check:
    if not typed.roll.strip():
        raise Refusal("Say what to roll, such as 1d20+@dex.")
    if entry := roll_named(state, typed.roll):
        notation = entry.name
    else:
        notation = with_stats_marked(state, typed.roll)
        names = re.findall(r"@(\w+)", notation)
        numbers = actor.numbers | named_bonuses(state, actor, names) if actor else None
        notation = one_roll(notation, numbers, typed=True).notation
    move = move or declared_move(state, actor)
    return read_against(state, Check(notation, None, typed.at_most), str(typed.against), actor, move)


def declared_move(state: State, actor: Character | None) -> Move | None:
    action = actor and state.waiting_action(actor.id)
    return action.move if action else None


def read_modifier(actor: Character, text: str) -> Modifier:
    """`High ground +2`, `+2 high ground`, a bare `+2`, or the name of a trait that waits for the GM."""
    text = " ".join(text.split())
    if trait := actor.traits.get(name_key(text)):
        return Modifier(trait.name, trait.modifier)
    if first := re.fullmatch(r"([-+−–]?) ?([0-9]{1,12})%?(?: (.+))?", text):
        text = f"{first[3] or 'GM'} {first[1] or '+'}{first[2]}"
    name, amount = split_modifier(re.sub(r"(?<=\w)(?=[-+−–] ?[0-9]+%?$)", " ", text))
    if not amount:
        raise Refusal(f"The modifier “{text[:80]}” needs an amount, as in “High ground +2”.")
    return Modifier(tidy_name(name, "modifier's name"), amount)
