"""A turn being resolved: what a rule reads, rolls on and answers through."""

from collections import Counter
from typing import Protocol

from msgspec import Struct

from engine import dice
from engine.audience import EVERYONE, Audience, shared
from engine.events import Cause, Event, Fact
from engine.events.turn import Rolled
from engine.state import Character, State


class Dice(Protocol):
    def faces(self, address: dice.Address, *, secret: bool) -> dice.Faces: ...


class Seeds(Struct, frozen=True):
    """A turn's two seeds. The public one is revealed on publishing, so no hidden roll may use it."""

    public: bytes
    secret: bytes

    def faces(self, address: dice.Address, *, secret: bool) -> dice.Faces:
        return dice.SeededFaces(self.secret if secret else self.public, address)


class Turn:
    """Collects facts, folding each at once so that the next rule sees its effect."""

    def __init__(self, state: State, source: Dice) -> None:
        self.state = state
        self.facts: list[Fact] = []
        self.cause = Cause("upkeep")
        self.audience: Audience = EVERYONE
        self._source = source
        self._rolls: Counter[dice.Address] = Counter()

    def begin(self, cause: Cause, audience: Audience) -> None:
        """What follows has this cause, and is witnessed by this audience."""
        self.cause, self.audience = cause, audience

    def record(self, event: Event, audience: Audience) -> None:
        self.add(Fact(event, audience, self.cause))

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.state = fact.event.apply(self.state)

    def roll(self, actor: Character, notation: str, purpose: str) -> dice.Roll:
        audience = shared(self.audience, actor.audience)
        secret = audience is not EVERYONE
        address = self._address(actor, purpose)
        roll = dice.roll(dice.parse(notation)[0], self._source.faces(address, secret=secret), actor.stats)
        self.record(Rolled(actor.id, purpose, roll, address, secret), audience)
        return roll

    def _address(self, actor: Character, purpose: str) -> dice.Address:
        """Only the same actor's earlier rolls, for the same cause and purpose, can move an address."""
        cause = self.cause.kind if self.cause.actor is None else f"{self.cause.kind}:{self.cause.actor}"
        first = dice.Address(f"character:{actor.id}", cause, purpose)
        self._rolls[first] += 1
        return dice.Address(first.actor, cause, f"{purpose}:{self._rolls[first]}")
