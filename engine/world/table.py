"""Result tables: a die, labelled bands, and what follows from each."""

from typing import Literal

from msgspec import Struct

from engine.audience import EVERYONE, GM_ONLY, Audience
from engine.consequence import Consequence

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
    """The bands are in order, with no gaps. If `modified`, the roller's conditions and traits count."""

    name: str
    dice: str
    bands: tuple[Band, ...]
    use: TableUse = "called"
    players_see: Shown = "table"
    modified: bool = False

    @property
    def audience(self) -> Audience:
        return EVERYONE if self.players_see == "table" else GM_ONLY

    def band(self, total: int) -> Band:
        """A total beyond either end falls in the band at that end."""
        return next((each for each in self.bands if total <= each.high), self.bands[-1])
