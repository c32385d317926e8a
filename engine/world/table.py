"""Result tables: a die, labelled bands, and what follows from each."""

from typing import Literal

from msgspec import Struct

from engine.consequence import SELF, Consequence, Perform, RollTable, SheetConsequence, needs_a_user
from engine.world.audience import EVERYONE, GM_ONLY, Audience

# Rolled when called for; for every free-text action; or by a button on each row of the desk.
TableUse = Literal["called", "actions", "desk"]
Shown = Literal["table", "results", "nothing"]


class Band(Struct, frozen=True, omit_defaults=True):
    low: int
    high: int
    label: str
    succeeds: bool | None = None
    then: tuple[Consequence, ...] = ()


class Table(Struct, frozen=True, omit_defaults=True):
    """A result table, its bands in order with no gaps. If `modified`, conditions and traits count."""

    name: str
    dice: str
    bands: tuple[Band, ...]
    use: TableUse = "called"
    players_see: Shown = "table"
    modified: bool = False

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.players_see == "table" else GM_ONLY

    @property
    def needs_a_roller(self) -> bool:
        on_sheets = (each for band in self.bands for each in band.then if isinstance(each, SheetConsequence))
        return any(
            needs_a_user(each.effect) if isinstance(each, Perform) else not isinstance(each, RollTable)
            for each in on_sheets
            if each.who == SELF
        )

    def band(self, total: int) -> Band:
        """Returns the band of a total. One beyond either end falls in the band at that end."""
        return next((each for each in self.bands if total <= each.high), self.bands[-1])
