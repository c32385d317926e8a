"""The passives in force on a character, and the stats and DEFENSE that they give."""

from collections.abc import Collection

from engine.effects.passives import Passives
from engine.effects.situation import Situation
from engine.effects.standing import Standing
from engine.names import name_key
from engine.rulesets.icrpg import holdings
from engine.rulesets.icrpg.bearers import bearers
from engine.rulesets.icrpg.holdings import mark_of
from engine.rulesets.icrpg.terms import ARMOR, DEFENSE, HP, RESUMES, STAT_CAP, STATS, SUNDERED
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

MAKER, STRENGTH, WORN = "maker", "strength", "worn"


def stored_in(passive: Standing) -> int:
    return int(
        passive.holder.marks.get(mark_of(STRENGTH if passive.lasting else holdings.STORED, passive.entry), 0)
    )


def made_by(passive: Standing) -> int | None:
    return maker_of(passive.holder, passive.entry.name) if passive.lasting else None


class IcrpgPassives(Passives):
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
        become = (n for e, n in self.amounts("stats become") if name in (e.rule.words or STATS))
        return min([n for n in become if isinstance(n, int)] or [min(total, STAT_CAP)])

    def defense(self, *, shared: bool = True) -> int:
        stats = self.character.stats
        loot = stats.get(ARMOR, 0) + sum(amount for _, amount in self.bonuses(DEFENSE))
        own = self.best("con", Situation(self.character, tags=frozenset({DEFENSE})))[1]
        lenders = self.find("share defense") if shared else []
        lent = [IcrpgPassives(self.state, each.holder).defense(shared=False) for each in lenders]
        return min(max([own + loot - stats.get(SUNDERED, 0), *lent]), STAT_CAP)

    def best(self, stat: str, situation: Situation) -> tuple[str, int]:
        """The highest of this stat and those that may stand in for it."""
        names = self.stand_ins(stat, situation)
        return max(((name, self.stat(name)) for name in names), key=lambda each: each[1])

    def stand_ins(self, stat: str, situation: Situation) -> list[str]:
        """The stat itself comes first."""
        swaps = [word for each in self.find("swap", situation) for word in each.rule.words]
        return [stat, *(STATS if "any" in swaps else swaps)]


def as_seen_by(state: State, passive: Standing, seen: Situation) -> Situation:
    key = name_key(passive.entry.name)
    own = {"this": f"by {key}" in seen.tags, "declared": f"using {key}" in seen.tags}
    if "fitted" in passive.rule.when:
        own["fitted"] = (
            f"by {name_key(holdings.fitted_to(state, passive.holder, passive.entry))}" in seen.tags
        )
    if "attached" in passive.rule.when:
        own["attached"] = mark_of(holdings.FITTED, passive.entry) in passive.holder.marks
    if "in service" in passive.rule.when:
        own["in service"] = holdings.is_in_service(passive.holder, passive.entry)
    tags = seen.tags.difference(own).union(name for name, holds in own.items() if holds)
    return Situation(
        seen.user, seen.target, tags, {"amount": 0, **seen.numbers, "stored": stored_in(passive)}
    )


def may_have(state: State, verb: str) -> Collection[int]:
    """The ids of all who could have this passive. Under an aura, that is anyone."""
    if bearers(state, verb, aura=True):
        return state.characters.keys()
    return {each.id for each in bearers(state, verb, aura=False)}


def sleeps(state: State, character: Character, entry: Entry) -> bool:
    maker = state.characters.get(maker_of(character, entry.name) or 0) if RESUMES in entry.tags else None
    return maker is not None and has_fallen(maker)


def has_fallen(character: Character) -> bool:
    """Whether the character is out of play or at 0 HP."""
    return character.is_out or not character.meter(HP).value


def maker_of(character: Character, condition: str) -> int | None:
    maker = character.marks.get(mark_of(MAKER, condition))
    return None if maker is None else int(maker)
