"""A catalogue entry. It is stored in events, so names and defaults never change."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from engine.consequence import Amount, Effect, Remind, Special, every

Needs = Literal["at_least", "at_most", "over"]
Aim = Literal["nobody", "anyone", "foe", "ally"]

# The kinds of entry that every ruleset has beside its own.
RULE, CONDITION, REST, ROLL, CREATURE, OPTION = "rule", "condition", "rest", "roll", "creature", "option"
CORE_KINDS = (RULE, CONDITION, REST, ROLL, CREATURE, OPTION)


def called(name: str) -> str:
    """Returns a name less its closing brackets: “Bite (Wolf)” is typed and told as “Bite”."""
    return re.sub(r" \([^()]*\)$", "", name) if name.endswith(")") else name


class Cost(Struct, frozen=True, omit_defaults=True):
    """What one use costs. `name` is a meter, an item, "money" or one of a turn's budgets."""

    name: str
    amount: Amount = 1


class Result(Struct, frozen=True, omit_defaults=True):
    """A band of an entry's roll. One that does not say otherwise `succeeds`."""

    low: int
    high: int
    label: str
    succeeds: bool = True
    then: tuple[Effect, ...] = ()


class Use(Struct, frozen=True, omit_defaults=True):
    """How an entry is used. With nothing to roll, or nothing to roll `against`, it succeeds.

    Dice that show `critical_on` or better succeed whatever the total, and add `critical` to `success`.
    Those that show `fumble_on` or worse fail, and add `fumble` to `failure`.
    """

    aim: Aim = "nobody"
    targets: int = 1
    costs: tuple[Cost, ...] = ()
    roll: str = ""
    against: str = ""
    needs: Needs = "at_least"
    critical_on: int | None = None
    success: tuple[Effect, ...] = ()
    failure: tuple[Effect, ...] = ()
    critical: tuple[Effect, ...] = ()
    fumble_on: int | None = None
    fumble: tuple[Effect, ...] = ()
    # Runs once, after the cost and before any roll.
    first: tuple[Effect, ...] = ()
    # A formula for the number of targets. `targets` is then the most that it could be.
    targets_by: str = ""
    # How often it is rolled and done, shared out among the targets.
    times: Amount = 1
    # The lowest and the highest level that it may be used at.
    levels: tuple[int, int] | None = None
    only_if: tuple[str, ...] = ()
    # In order, with no gaps. They judge the roll in place of `against`.
    bands: tuple[Result, ...] = ()
    # Lists of words, of each of which one may be typed with the move. The first is the default.
    ways: tuple[tuple[str, ...], ...] = ()

    def band(self, total: int) -> Result:
        """A total beyond either end falls in the band at that end."""
        return next((each for each in self.bands if total <= each.high), self.bands[-1])

    @property
    def effects(self) -> Iterator[Effect]:
        banded = (effect for each in self.bands for effect in each.then)
        return every((*self.first, *self.success, *self.failure, *self.critical, *self.fumble, *banded))

    @property
    def is_several_blows(self) -> bool:
        """Whether it may be done more than once, or uses other entries."""
        return self.times != 1 or any(getattr(each, "verb", "") == "uses" for each in self.success)

    def is_critical(self, shown: int) -> bool:
        """Whether dice that show this much, before any modifier, are a critical."""
        if self.critical_on is None:
            return False
        return shown <= self.critical_on if self.needs == "at_most" else shown >= self.critical_on

    def is_fumble(self, shown: int) -> bool:
        if self.fumble_on is None:
            return False
        return shown >= self.fumble_on if self.needs == "at_most" else shown <= self.fumble_on


class Entry(Struct, frozen=True, omit_defaults=True):
    """Everyone has a "move" and a "rule". Any other is had as an item, a trait or a line of the sheet.

    `passives` hold for whoever has it, and `lasting` for whoever is under a condition of its name.
    """

    name: str
    kind: str = "move"
    text: str = ""
    # Where the rules list it, such as a checklist's id.
    source: str = ""
    tags: tuple[str, ...] = ()
    figures: dict[str, int] = {}
    use: Use | None = None
    passives: tuple[Special, ...] = ()
    lasting: tuple[Special, ...] = ()
    # Sentences for the story of its use, as `engine.world.entry_wording` reads them.
    wording: tuple[str, ...] = ()
    # How many uses its holder has, and the rests or the recharge roll that bring them `back`.
    limit: Amount | None = None
    back: tuple[str, ...] = ()
    # The standing orders that its holder chooses among. The first is the default.
    orders: tuple[str, ...] = ()

    @property
    def called(self) -> str:
        return called(self.name)

    @property
    def is_spell(self) -> bool:
        return self.kind == "spell" or "spell" in self.tags

    @property
    def told_as(self) -> str:
        """Its name beside a roll. Which stat block an NPC is like may be the GM's secret."""
        return "its nature" if self.kind == CREATURE else self.called

    @property
    def needs_gm(self) -> bool:
        return self.use is not None and any(isinstance(each, Remind) for each in self.use.effects)
