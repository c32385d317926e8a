"""What is about to happen, while a ruleset may still step in."""

from collections.abc import Callable
from typing import TYPE_CHECKING, TypeVar

from msgspec import Struct

from engine.dice import Modifier
from engine.events.turn import Target

if TYPE_CHECKING:
    from engine.turn import Turn

MAX_INTERRUPT_DEPTH = 3


class ProposedRoll(Struct, frozen=True):
    actor: int
    notation: str
    purpose: str
    target: Target
    modifiers: tuple[Modifier, ...] = ()


class ProposedHit(Struct, frozen=True):
    attacker: int
    victim: int
    meter: str
    amount: int
    tags: frozenset[str] = frozenset()


Proposal = TypeVar("Proposal", ProposedRoll, ProposedHit)
# Answers with the proposal, changed or not, or with None to stop it.
Interrupt = Callable[["Turn", Proposal], Proposal | None]
