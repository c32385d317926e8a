"""Edges: the passives in force on a character, from what it holds, its conditions and its neighbours."""

from collections.abc import Collection
from contextlib import suppress

from msgspec import Struct

from engine.consequence import USER, Amount, Special
from engine.dice import DiceError
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.mechanics.sides import company_among
from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.icrpg import holdings, ranges
from engine.rulesets.icrpg.bearers import bearers
from engine.rulesets.icrpg.holdings import mark_of
from engine.rulesets.icrpg.remembering import once_a_state
from engine.rulesets.icrpg.terms import ARMOR, DEFENSE, HP, RESUMES, STAT_CAP, STATS, SUNDERED
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

MAKER, STRENGTH, WORN = "maker", "strength", "worn"


class Edge(Struct, frozen=True):
    """`holder` has the entry or is under its condition. For an aura, that is a neighbour."""

    rule: Special
    entry: Entry
    holder: Character
    lasting: bool = False

    @property
    def stored(self) -> int:
        return int(
            self.holder.marks.get(mark_of(STRENGTH if self.lasting else holdings.STORED, self.entry), 0)
        )

    @property
    def maker(self) -> int | None:
        return maker_of(self.holder, self.entry.name) if self.lasting else None


class Edges:
    def __init__(self, state: State, character: Character) -> None:
        self.state, self.character = state, character
        self._by_verb = _in_force(state, character)

    def waits_for(self, verb: str) -> bool:
        return bool(self._by_verb[verb])

    def find(self, verb: str, situation: Situation | None = None) -> list[Edge]:
        named = self._by_verb[verb]
        return [e for e in named if not e.rule.when or self._as_seen_by(e, situation).holds(e.rule.when)]

    def amounts(self, verb: str, situation: Situation | None = None) -> list[tuple[Edge, Amount]]:
        """Each is a number, unless it has dice in it. One that reads what is not there gives nothing."""
        found = []
        for edge in self.find(verb, situation):
            amount = edge.rule.amount or 0
            with suppress(Refusal, DiceError):
                seen = self._as_seen_by(edge, situation)
                found.append((edge, seen.settled(self.state, amount)))
        return found

    def numbers(self, verb: str, situation: Situation | None = None) -> list[int]:
        return [amount for _, amount in self.amounts(verb, situation) if isinstance(amount, int)]

    def bonuses(self, stat: str, situation: Situation | None = None) -> list[tuple[str, int]]:
        found = self.amounts("bonus", situation)
        given = [(e.entry.name, n) for e, n in found if stat in e.rule.words and isinstance(n, int)]
        wear = self.character.marks if stat == DEFENSE else {}
        return [(name, n - int(wear.get(mark_of(WORN, name), 0))) for name, n in given]

    def stat(self, name: str) -> int:
        """After loot and effects. It may be one of the six, or DEFENSE."""
        if name == DEFENSE:
            return self.defense()
        total = self.character.stats.get(name, 0) + sum(amount for _, amount in self.bonuses(name))
        return min(self.numbers("stats become") or [min(total, STAT_CAP)])

    def defense(self, *, shared: bool = True) -> int:
        stats = self.character.stats
        loot = stats.get(ARMOR, 0) + sum(amount for _, amount in self.bonuses(DEFENSE))
        own = self.best("con", Situation(self.character, tags=frozenset({DEFENSE})))[1]
        lenders = self.find("share defense") if shared else []
        lent = [Edges(self.state, each.holder).defense(shared=False) for each in lenders]
        return min(max([own + loot - stats.get(SUNDERED, 0), *lent]), STAT_CAP)

    def best(self, stat: str, situation: Situation) -> tuple[str, int]:
        """The highest of this stat and those that may stand in for it."""
        names = self.stand_ins(stat, situation)
        return max(((name, self.stat(name)) for name in names), key=lambda each: each[1])

    def stand_ins(self, stat: str, situation: Situation) -> list[str]:
        """The stat itself comes first."""
        swaps = [word for each in self.find("swap", situation) for word in each.rule.words]
        return [stat, *(STATS if "any" in swaps else swaps)]

    def _as_seen_by(self, edge: Edge, situation: Situation | None) -> Situation:
        seen, key = situation or Situation(self.character), name_key(edge.entry.name)
        own = {"this": f"by {key}" in seen.tags, "declared": f"using {key}" in seen.tags}
        if "fitted" in edge.rule.when:
            own["fitted"] = (
                f"by {name_key(holdings.fitted_to(self.state, edge.holder, edge.entry))}" in seen.tags
            )
        tags = seen.tags.difference(own).union(name for name, holds in own.items() if holds)
        return Situation(seen.user, seen.target, tags, {"amount": 0, **seen.numbers, "stored": edge.stored})


class _InForce(dict[str, list[Edge]]):
    """By verb. Each is worked out when it is first asked for, since only a few verbs have auras."""

    def __init__(self, state: State, character: Character) -> None:
        self._state, self._character = state, character

    def __missing__(self, verb: str) -> list[Edge]:
        state, character = self._state, self._character
        edges = [each for each in _of(state, character) if each.rule.verb == verb and each.rule.on == USER]
        for other in company_among(bearers(state, verb, aura=True), character):
            auras = [each for each in _of(state, other) if each.rule.verb == verb and not is_down(other)]
            edges += [each for each in auras if ranges.includes(each.rule.on, other, character)]
        self[verb] = edges
        return edges


_in_force = once_a_state(_InForce)


def may_have(state: State, verb: str) -> Collection[int]:
    """The ids of all who could have this edge. Under an aura, that is anyone."""
    if bearers(state, verb, aura=True):
        return state.characters.keys()
    return {each.id for each in bearers(state, verb, aura=False)}


@once_a_state
def _of(state: State, character: Character) -> list[Edge]:
    entries = rules_of(state).entries(state)
    under = [entries[name] for name in character.conditions if name in entries]
    under = [each for each in under if not _sleeps(state, character, each)]
    return [
        *(Edge(rule, each, character) for each in holdings.held(state, character) for rule in each.passives),
        *(Edge(rule, each, character, True) for each in under for rule in each.lasting),
    ]


def _sleeps(state: State, character: Character, entry: Entry) -> bool:
    maker = state.characters.get(maker_of(character, entry.name) or 0) if RESUMES in entry.tags else None
    return maker is not None and is_down(maker)


def is_down(character: Character) -> bool:
    return character.is_out or not character.meter(HP).value


def maker_of(character: Character, condition: str) -> int | None:
    maker = character.marks.get(mark_of(MAKER, condition))
    return None if maker is None else int(maker)
