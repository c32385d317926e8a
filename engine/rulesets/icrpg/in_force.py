"""The passives in force on a character, and the stats and DEFENSE that they give."""

from collections.abc import Collection, Iterable, Iterator
from itertools import chain

from engine.consequence import USER
from engine.effects.holdings import holdings as all_held
from engine.effects.passives import Passives, auras_on
from engine.effects.remembering import once_a_sheet
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.effects.standing import Standing
from engine.names import name_key
from engine.rulesets.icrpg import holdings
from engine.rulesets.icrpg.bearers import bearers
from engine.rulesets.icrpg.holdings import mark_of
from engine.rulesets.icrpg.terms import ARMOR, DEFENSE, HP, RESUMES, STAT_CAP, STATS, SUNDERED
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.sifting import those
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
        return list(self._given(chain(self._own_bonuses(), self._aura_bonuses(stat)), stat, situation))

    def _own_bonuses(self) -> list[Standing]:
        return _own(self.state, self.character, "bonus")

    def _aura_bonuses(self, stat: str) -> Iterable[Standing]:
        has_any = bearers(self.state, "bonus", aura=True, word=stat)
        return auras_on(self.state, self.character, "bonus") if has_any else ()

    def _given(
        self, bonuses: Iterable[Standing], stat: str, situation: Situation | None = None
    ) -> Iterator[tuple[str, int]]:
        wear = self.character.marks if stat == DEFENSE else {}
        for each, amount in self.worked_out((e for e in bonuses if stat in e.rule.words), situation):
            if isinstance(amount, int):
                yield each.entry.name, amount - int(wear.get(mark_of(WORN, each.entry), 0))

    def stat(self, name: str) -> int:
        """After loot and effects. It may be one of the six, or DEFENSE."""
        if name == DEFENSE:
            return self.defense()
        total = self.character.stats.get(name, 0) + sum(amount for _, amount in self.bonuses(name))
        become = (n for e, n in self.amounts("stats become") if name in (e.rule.words or STATS))
        return min([n for n in become if isinstance(n, int)] or [min(total, STAT_CAP)])

    def defense(self, *, shared: bool = True) -> int:
        stats = self.character.stats
        loot = stats.get(ARMOR, 0) + sum(amount for _, amount in self._given(self._own_bonuses(), DEFENSE))
        own = self.best("con", Situation(self.character, tags=frozenset({DEFENSE})))[1]
        best = own + loot - stats.get(SUNDERED, 0)
        for _, amount in self._given(self._aura_bonuses(DEFENSE), DEFENSE):
            if best >= STAT_CAP and not self._may_be_lowered():
                break
            best += amount
        lenders = self.find("share defense") if shared and best < STAT_CAP else []
        return highest([best], _unshared_defenses(self.state, (each.holder for each in lenders)))

    def _may_be_lowered(self) -> bool:
        """Whether any aura could take from the character's DEFENSE. If not, none matters past the cap."""
        is_worn = any(mark.startswith(WORN) for mark in self.character.marks)
        return is_worn or bool(those(self.state, _may_lower_defense))

    def best(self, stat: str, situation: Situation) -> tuple[str, int]:
        """The highest of this stat and those that may stand in for it."""
        names = self.stand_ins(stat, situation)
        return max(((name, self.stat(name)) for name in names), key=lambda each: each[1])

    def stand_ins(self, stat: str, situation: Situation) -> list[str]:
        """The stat itself comes first."""
        swaps = [word for each in self.find("swap", situation) for word in each.rule.words]
        return [stat, *(STATS if "any" in swaps else swaps)]


def _own(state: State, character: Character, *verbs: str) -> list[Standing]:
    """The character's passives of these verbs, without those from its neighbours' auras."""
    return [e for e in all_held(state, character).standings if e.rule.verb in verbs and e.rule.on == USER]


def _may_lower_defense(state: State, character: Character) -> bool:
    if not rules_of(state).holds_by_sheet(state, character):
        return True
    amounts = (each.rule.amount for each in all_held(state, character).auras if DEFENSE in each.rule.words)
    return any(isinstance(each, str) or (each or 0) < 0 for each in amounts)


def highest(*defenses: Iterable[int]) -> int:
    """The best of these, up to the cap. Once that is reached, the rest are not worked out."""
    best: int | None = None
    for each in chain(*defenses):
        if each >= STAT_CAP:
            return STAT_CAP
        best = each if best is None else max(best, each)
    return best or 0


def defenses_of(state: State, characters: Iterable[Character]) -> Iterator[int]:
    """The DEFENSE of each, worked out as it is needed."""
    if bearers(state, "share defense", aura=True) or bearers(state, "share defense", aura=False):
        return (IcrpgPassives(state, each).defense() for each in characters)
    return _unshared_defenses(state, characters)


def _unshared_defenses(state: State, characters: Iterable[Character]) -> Iterator[int]:
    auras = ("bonus", DEFENSE), ("bonus", "con"), ("swap", ""), ("stats become", "")
    is_swayed = None
    for each in characters:
        if is_swayed is None:
            is_swayed = any(bearers(state, verb, aura=True, word=word) for verb, word in auras)
        plain = None if is_swayed else _plain_defense(state, each)
        yield IcrpgPassives(state, each).defense(shared=False) if plain is None else plain


@once_a_sheet
def _plain_defense(state: State, character: Character) -> int | None:
    """DEFENSE where no aura bears on it, if the sheet alone settles it."""
    if not rules_of(state).holds_by_sheet(state, character) or _own(state, character, "swap"):
        return None
    rules = (each.rule for each in _own(state, character, "bonus", "stats become"))
    if any(each.when or isinstance(each.amount, str) for each in rules):
        return None
    return IcrpgPassives(state, character).defense(shared=False)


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


def may_sleep(entries: Iterable[Entry]) -> bool:
    return any(RESUMES in each.tags for each in entries)


def sleeps(state: State, character: Character, entry: Entry) -> bool:
    maker = state.characters.get(maker_of(character, entry.name) or 0) if RESUMES in entry.tags else None
    return maker is not None and has_fallen(maker)


def has_fallen(character: Character) -> bool:
    """Whether the character is out of play or at 0 HP."""
    return character.is_out or not character.meter(HP).value


def maker_of(character: Character, condition: str) -> int | None:
    maker = character.marks.get(mark_of(MAKER, condition))
    return None if maker is None else int(maker)
