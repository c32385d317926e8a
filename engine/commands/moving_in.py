"""Taking in characters whose players are on another forum."""

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.cast import AddCharacter
from engine.commands.command import give, gm_turn, require_gm, require_running
from engine.commands.sheets import DefineMeter
from engine.consequence import (
    AddTrait,
    ApplyCondition,
    ChangeItems,
    ChangeMoney,
    Consequence,
    SetMaximum,
    SetMeter,
)
from engine.events import Fact
from engine.events.seat import SeatChanged
from engine.events.sheet import DetailSet
from engine.limits import MAX_ON_SHEET, at_most
from engine.moving_in.pasted_sheets import PastedSheet
from engine.names import split_modifier, tidy_name
from engine.refusal import Refusal
from engine.scenario.place import at
from engine.sheet import read_trait
from engine.state import Character, State
from engine.turn import Turn
from engine.world.meter import MeterRule


class KeepSeat(Struct, frozen=True):
    """Keeps an unclaimed character for the holder of a link. `mark` tells links apart, and 0 frees it."""

    by: int | None
    character: int
    mark: int

    def decide(self, state: State) -> list[Fact]:
        require_gm(state, self.by, "keep a character for its player")
        require_running(state)
        character = state.character(self.character)
        if not character.unclaimed:
            raise Refusal(f"{character.name} is not waiting for a player.")
        seat = replace(state.seat(character.id), kept=self.mark)
        return [Fact(SeatChanged(character.id, seat), character.audience)]


class MoveIn(Struct, frozen=True):
    """Adds the characters as they stand, each kept for its player."""

    by: int | None
    sheets: tuple[PastedSheet, ...]
    mark: int

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "move characters in")
        turn.setting_up = True
        for sheet in self.sheets:
            with at(f"The sheet on line {sheet.line}"):
                character = self._add(turn, sheet)
                self._set_meters(turn, character, sheet)
                _fill_in(turn, character, sheet)
        return turn.facts

    def _add(self, turn: Turn, sheet: PastedSheet) -> Character:
        asked = {each.name for each in turn.ruleset.sheet_fields}
        answers = {name: text for name, text in sheet.details.items() if name in asked}
        key = turn.state.last_id + 1
        give(
            turn,
            AddCharacter(self.by or 0, sheet.name, sheet.stats, sheet.npc, sheet=answers, unclaimed=True),
        )
        if not sheet.npc:
            give(turn, KeepSeat(self.by, key, self.mark))
        character = turn.state.characters[key]
        at_most(len(sheet.details), MAX_ON_SHEET, "lines on a sheet")
        for name, text in sheet.details.items():
            if name not in asked:
                turn.record(DetailSet(key, name, tidy_name(text, name)), character.audience)
        return character

    def _set_meters(self, turn: Turn, character: Character, sheet: PastedSheet) -> None:
        for name, (value, maximum) in sheet.meters.items():
            if not 0 <= value <= maximum:
                raise Refusal(f"{name} is {value}/{maximum}, but a meter runs from 0 to its maximum.")
            if name not in character.meters:
                give(turn, DefineMeter(self.by, MeterRule(name, maximum), character.id))
            turn.impose(
                [SetMaximum(character.id, name, maximum), SetMeter(character.id, name, value)], strict=True
            )


def _fill_in(turn: Turn, character: Character, sheet: PastedSheet) -> None:
    who = character.id
    consequences: list[Consequence] = [
        *(ChangeItems(who, name, count) for name, count in sheet.items if count),
        *([ChangeMoney(who, sheet.money)] if sheet.money else []),
        *(AddTrait(who, each.name, each.modifier, each.always) for each in map(read_trait, sheet.traits)),
        *(ApplyCondition(who, name, None, by) for name, by in map(split_modifier, sheet.conditions)),
    ]
    turn.impose(consequences, strict=True)
