"""Players' edits of their own sheets, where the GM allows them."""

from collections.abc import Iterator, Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine import consequence as c
from engine.commands.adjust import free_to_change
from engine.commands.command import gm_turn
from engine.events import Cause, Fact
from engine.events.own_rules import EditableSet, SheetEdited
from engine.mechanics.formulas import formula_for
from engine.names import did_you_mean, figure_key, name_key
from engine.reading.notation import sheet_meters, sheet_numbers
from engine.refusal import Forbidden, Refusal
from engine.ruleset.lookup import new_turn
from engine.turn.seeds import Dice
from engine.world.audience import EVERYONE
from engine.world.character import Character
from engine.world.limits import MAX_ON_SHEET, at_most, within
from engine.world.state import State

ITEMS, MONEY = "items", "money"


def editable_parts(state: State) -> list[str]:
    """Returns every part of a sheet that the GM could let players edit."""
    stats = sheet_numbers(state) - state.own.formulas.keys()
    return list(dict.fromkeys([*sorted(sheet_meters(state)), *sorted(stats), ITEMS, MONEY]))


def editable_numbers(state: State, character: Character) -> dict[str, int]:
    """Returns the numbers that this character's player may edit, with their present values."""
    stats = {
        name: value for name, value in character.stats.items() if not formula_for(state, character, name)
    }
    numbers = {
        MONEY: character.money,
        **stats,
        **{name: each.value for name, each in character.meters.items()},
    }
    return {name: numbers[name] for name in state.own.editable if name in numbers}


class AllowEdits(Struct, frozen=True):
    by: int | None
    parts: tuple[str, ...]

    def decide(self, state: State) -> list[Fact]:
        turn, known = gm_turn(state, self.by, "say what players may edit"), editable_parts(state)
        parts = tuple(dict.fromkeys(map(figure_key, self.parts)))
        for part in parts:
            if part not in known:
                hint = did_you_mean(part, known) or f" They could edit: {', '.join(known)}."
                raise Refusal(f"Sheets have no “{part[:80]}” for players to edit.{hint}")
        turn.record(EditableSet(parts), EVERYONE)
        return turn.facts


class EditSheet(Struct, frozen=True):
    """Sets stats, meters and money to `numbers`, and counts to `items`. All of it happens or none."""

    by: int
    character: int
    numbers: Mapping[str, int] = {}
    items: Mapping[str, int] = {}
    source: Dice | None = None
    moment: int = 0

    def decide(self, state: State) -> list[Fact]:
        character = free_to_change(state, self.by, self.character)
        changes = [*self._of_numbers(state, character), *self._of_items(state, character)]
        if not changes:
            raise Refusal("That is how the sheet stands already. Change something first.")
        turn = new_turn(state, self.source, self.moment)
        turn.begin(Cause("action", character.id), EVERYONE)
        turn.record(SheetEdited(character.id, self.by), character.audience)
        turn.impose(changes, strict=True)
        return [replace(each, cause=turn.cause) for each in turn.facts]

    def _of_numbers(self, state: State, character: Character) -> Iterator[c.Consequence]:
        allowed = editable_numbers(state, character)
        # Stats go first, since one may raise a meter's maximum.
        for typed, value in sorted(
            self.numbers.items(), key=lambda each: figure_key(each[0]) in character.meters
        ):
            name = figure_key(typed)
            if name not in allowed:
                yours = f"You may edit {', '.join(allowed)}." if allowed else "Ask them to change it."
                raise Forbidden(f"The GM does not let players edit “{typed[:80]}”. {yours}")
            if value == allowed[name]:
                continue
            if name in character.meters:
                yield c.SetMeter(character.id, name, value)
            elif name in character.stats:
                yield c.SetStat(character.id, name, value)
            else:
                yield c.ChangeMoney(character.id, within(value, "Money", 0) - character.money)

    def _of_items(self, state: State, character: Character) -> Iterator[c.Consequence]:
        if self.items and ITEMS not in state.own.editable:
            raise Forbidden("The GM does not let players edit what they carry. Ask them to change it.")
        at_most(len(self.items), MAX_ON_SHEET, "kinds of item")
        held = {name_key(name): count for name, count in character.items.items()}
        for name, count in self.items.items():
            if change := within(count, "A count of items", 0) - held.get(name_key(name), 0):
                held[name_key(name)] = count
                yield c.ChangeItems(character.id, name, change)
