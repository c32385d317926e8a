"""The GM's rulings on a turn. They stay editable until it is published; only outcomes are logged."""

from hashlib import sha256
from typing import Literal

import msgspec
from msgspec import Struct

from engine.consequence import Consequence
from engine.dice.outcome import Modifier
from engine.world.move import Move
from engine.world.prose import Digest
from engine.world.state import State

Verdict = Literal["default", "succeeds", "fails", "skip", "roll"]


class Check(Struct, frozen=True, omit_defaults=True):
    """With nothing to roll `against`, the roll is only shown."""

    notation: str
    against: int | None = None
    at_most: bool = False


class Change(Struct, frozen=True, omit_defaults=True):
    """To the consequence with this `Line.key`: a new amount, or others instead. Neither strikes it.

    An amount that was `typed` is read against the line: with no sign, it keeps the line's direction.
    """

    key: str
    amount: int | None = None
    instead: tuple[Consequence, ...] = ()
    typed: Literal["signed", "unsigned"] | None = None


class Step(Struct, frozen=True, omit_defaults=True):
    """`move` treats the step as that move, under any verdict. `check` is what the verdict "roll" rolls."""

    verdict: Verdict = "default"
    check: Check | None = None
    move: Move | None = None
    modifiers: tuple[Modifier, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    on_success: tuple[Consequence, ...] = ()
    on_failure: tuple[Consequence, ...] = ()
    prose: Digest | None = None


class Ruling(Struct, frozen=True, omit_defaults=True):
    """`action` is the `action_key` of what the GM was looking at. The ruling applies to nothing else."""

    action: str
    steps: tuple[Step, ...] = ()
    changes: tuple[Change, ...] = ()


class Call(Struct, frozen=True, omit_defaults=True):
    """A roll by each of the party, or those named. In its consequences, "self" is whoever rolled."""

    name: str
    check: Check
    on_success: tuple[Consequence, ...] = ()
    on_failure: tuple[Consequence, ...] = ()
    characters: tuple[int, ...] = ()


class Rulings(Struct, frozen=True, omit_defaults=True):
    """Characters in `order` go first. `changes` are to what happens outside every row, such as upkeep."""

    rows: dict[int, Ruling] = {}
    order: tuple[int, ...] = ()
    held: tuple[int, ...] = ()
    calls: tuple[Call, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    changes: tuple[Change, ...] = ()


NO_RULINGS = Rulings()


def action_key(state: State, character: int) -> str:
    """Differs whenever the character's action does. It is empty while there is none."""
    action = state.waiting_action(character)
    return sha256(msgspec.json.encode(action)).hexdigest()[:16] if action else ""


def is_stale(state: State, character: int, ruling: Ruling) -> bool:
    return ruling.action != action_key(state, character)
