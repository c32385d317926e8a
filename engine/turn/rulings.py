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
    """A roll that the GM asks for. With nothing to roll `against`, it is only shown."""

    notation: str
    against: int | None = None
    at_most: bool = False
    # The stat that `against` was read from, if players may not know that number.
    hidden_stat: str = ""


class Change(Struct, frozen=True, omit_defaults=True):
    """Gives the consequence with this `Line.key` a new amount, or others instead. Neither strikes it.

    An amount that was `typed` is read against the line: with no sign, it keeps the line's direction.
    """

    key: str
    amount: int | None = None
    instead: tuple[Consequence, ...] = ()
    typed: Literal["signed", "unsigned"] | None = None


class Step(Struct, frozen=True, omit_defaults=True):
    """A ruling on one step. `move` treats it as that move, and the verdict "roll" rolls `check`."""

    verdict: Verdict = "default"
    check: Check | None = None
    move: Move | None = None
    modifiers: tuple[Modifier, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    on_success: tuple[Consequence, ...] = ()
    on_failure: tuple[Consequence, ...] = ()
    prose: Digest | None = None


class Ruling(Struct, frozen=True, omit_defaults=True):
    """A ruling on one action. It applies only while that action's `action_key` is `action`."""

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
    """A turn's rulings. Those in `order` go first, and `changes` are to what is in no row, such as upkeep."""

    rows: dict[int, Ruling] = {}
    order: tuple[int, ...] = ()
    held: tuple[int, ...] = ()
    calls: tuple[Call, ...] = ()
    consequences: tuple[Consequence, ...] = ()
    changes: tuple[Change, ...] = ()


NO_RULINGS = Rulings()


def action_key(state: State, character: int) -> str:
    """Returns a hash of the character's waiting action, or an empty string while there is none."""
    action = state.waiting_action(character)
    return sha256(msgspec.json.encode(action)).hexdigest()[:16] if action else ""


def is_stale(state: State, character: int, ruling: Ruling) -> bool:
    return ruling.action != action_key(state, character)
