"""A game's own rules in words, from the state that a reader may see."""

from msgspec import Struct

from engine.own_rules import initiative
from engine.own_rules.formulas import in_order
from engine.own_rules.typed_tables import span_of
from engine.state import State
from engine.typed_consequences import write_consequence
from engine.world.own_rules import Formula
from engine.world.table import Band, Table


class ShownBand(Struct, frozen=True):
    band: Band
    span: str
    then: list[str]


class ShownTable(Struct, frozen=True):
    table: Table
    bands: list[ShownBand]


class Rulebook:
    def __init__(self, state: State) -> None:
        self._state, self.own = state, state.own

    @property
    def tables(self) -> list[ShownTable]:
        return [ShownTable(table, list(map(self._band, table.bands))) for table in self.own.tables.values()]

    @property
    def formulas(self) -> list[Formula]:
        return in_order(self.own.formulas)

    @property
    def initiative(self) -> str:
        return initiative.describe(self.own.initiative) if self.own.initiative else ""

    def _band(self, band: Band) -> ShownBand:
        then = [write_consequence(self._state, each).removeprefix("self ") for each in band.then]
        return ShownBand(band, span_of(band).replace("-", "–" if band.low >= 0 else "−"), then)
