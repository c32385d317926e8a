"""A catalogue entry. It is stored in events, so names and defaults never change."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from engine.consequence import Amount, Effect, Remind, Special, every

Needs = Literal["at_least", "at_most", "over"]
Aim = Literal["nobody", "anyone", "foe", "ally"]


class Cost(Struct, frozen=True, omit_defaults=True):
    """What one use costs. `name` is a meter, an item or "money"."""

    name: str
    amount: Amount = 1


class Use(Struct, frozen=True, omit_defaults=True):
    """How an entry is used. With nothing to roll, or nothing to roll `against`, it succeeds.

    Dice that show `critical_on` or better succeed whatever the total, and add `critical` to `success`.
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

    @property
    def effects(self) -> Iterator[Effect]:
        return every((*self.success, *self.failure, *self.critical))

    def is_critical(self, shown: int) -> bool:
        """Whether dice that show this much, before any modifier, are a critical."""
        if self.critical_on is None:
            return False
        return shown <= self.critical_on if self.needs == "at_most" else shown >= self.critical_on


class Entry(Struct, frozen=True, omit_defaults=True):
    """Everyone has an entry of the kind "move". Any other is had as an item or a trait of the same name.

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

    @property
    def needs_gm(self) -> bool:
        return self.use is not None and any(isinstance(each, Remind) for each in self.use.effects)
