"""Tells a turn's facts in words, each line with its audience. It runs no rule."""

from collections.abc import Iterable
from fractions import Fraction

from msgspec import Struct

from engine import karma
from engine.audience import Audience
from engine.events import Fact
from engine.events.karma import KarmaChanged
from engine.events.turn import ActionTaken, Rolled
from engine.state import Action, Digest, State


class Line(Struct, frozen=True):
    """Reads as `text`, then the roll, then the prose, whichever of them it has."""

    audience: Audience
    text: str = ""
    rolled: Rolled | None = None
    prose: Digest | None = None
    override: bool = False


class Row(Struct, frozen=True):
    """An action and what came of it. Someone outside the row's audience may still see some of its lines."""

    name: str
    action: Action
    audience: Audience
    lines: list[Line]


class Figure(Struct, frozen=True):
    label: str
    value: str


class Status(Struct, frozen=True):
    """One line of the status block."""

    name: str
    audience: Audience
    figures: tuple[Figure, ...]


class Balance(Struct, frozen=True):
    member: int
    karma: Fraction
    change: Fraction
    cheated: bool


class Report(Struct, frozen=True):
    rows: list[Row]
    upkeep: list[Line]
    status: list[Status]
    karma: list[Balance]
    after: State


def report(state: State, facts: Iterable[Fact]) -> Report:
    rows: dict[int | None, Row] = {}
    upkeep: list[Line] = []
    changes: dict[int, Fraction] = {}
    for fact in facts:
        state = fact.event.apply(state)
        row = rows.get(fact.cause.actor) if fact.cause else None
        match fact.event:
            case ActionTaken(action):
                name = state.characters[action.character].name
                rows[action.character] = Row(name, action, fact.audience, [])
            case Rolled() as rolled:
                (row.lines if row else upkeep).append(Line(fact.audience, rolled=rolled))
            case KarmaChanged(member, amount):
                changes[member] = changes.get(member, 0) + amount
    return Report(list(rows.values()), upkeep, status_block(state), balances(state, changes), state)


def status_block(state: State) -> list[Status]:
    return [
        Status(
            each.name, each.audience, tuple(Figure(name, str(value)) for name, value in each.stats.items())
        )
        for each in state.cast()
    ]


def balances(state: State, changes: dict[int, Fraction] | None = None) -> list[Balance]:
    """The karma table, best first; empty while the ledger is off."""
    if not state.options["karma"]:
        return []
    return [
        Balance(member.id, member.karma, (changes or {}).get(member.id, Fraction(0)), member.cheated)
        for member in karma.leaderboard(state.members.values())
    ]
