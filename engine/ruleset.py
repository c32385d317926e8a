"""What a ruleset is. It overrides a few hooks of this base and inherits the rest."""

from __future__ import annotations

import inspect
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, ClassVar

from msgspec.structs import replace

from engine.dice import Modifier
from engine.interrupts import Interrupt, ProposedHit, ProposedRoll
from engine.moves.everywhere import Go, Pass
from engine.moves.rule import MoveRule
from engine.names import tidy_name
from engine.options import CORE_OPTIONS, Option
from engine.sheet import Reaction, SheetField
from engine.state import Action, Character, OptionValue, State
from engine.world.condition import Condition
from engine.world.meter import Meter, MeterRule
from engine.world.room import Room

if TYPE_CHECKING:
    from engine.turn import Turn

COMMON_CONDITIONS = (
    Condition("dead", stops=True, final=True),
    Condition("stunned", stops=True),
    Condition("unconscious", stops=True),
)


class Ruleset:
    title: ClassVar[str]
    summary: ClassVar[str]
    own_options: ClassVar[tuple[Option, ...]] = ()
    # Where this game's habit differs from a core option's default.
    defaults: ClassVar[Mapping[str, OptionValue]] = {}
    own_moves: ClassVar[tuple[MoveRule, ...]] = ()
    # The stats that every sheet has, at their base values.
    base_stats: ClassVar[Mapping[str, int]] = {}
    sheet_fields: ClassVar[tuple[SheetField, ...]] = ()
    # What a condition does when it is applied by name alone.
    conditions: ClassVar[tuple[Condition, ...]] = COMMON_CONDITIONS
    reactions: ClassVar[tuple[Reaction, ...]] = ()
    # What a scene may set, with the defaults. If there are none, the GM may keep any values there.
    scene_values: ClassVar[Mapping[str, OptionValue]] = {}
    roll_interrupts: ClassVar[tuple[Interrupt[ProposedRoll], ...]] = ()
    hit_interrupts: ClassVar[tuple[Interrupt[ProposedHit], ...]] = ()
    status_heading: ClassVar[str] = "Status"
    whisper_label: ClassVar[str] = "Private"
    modifier_help: ClassVar[str] = "Added to the roll."

    @property
    def options(self) -> tuple[Option, ...]:
        core = (replace(each, default=self.defaults.get(each.name, each.default)) for each in CORE_OPTIONS)
        return (*core, *self.own_options)

    @cached_property
    def moves(self) -> tuple[MoveRule, ...]:
        """A move of the ruleset's own replaces a common one of the same name."""
        own = {rule.name for rule in self.own_moves}
        return (*self.own_moves, *(rule for rule in (Go(), Pass()) if rule.name not in own))

    @cached_property
    def adventures(self) -> Mapping[str, bytes]:
        """The scenario files in `adventures/` beside the ruleset's module, by file name less `.toml`."""
        source = getattr(inspect.getmodule(type(self)), "__file__", None)
        files = sorted(Path(source).parent.glob("adventures/*.toml")) if source else []
        return {file.stem: file.read_bytes() for file in files}

    def meters(self, state: State, character: Character) -> Sequence[MeterRule]:
        """The meters on this sheet."""
        return ()

    def vet_sheet(self, state: State, character: Character) -> None:
        """Refuses a player's new character that breaks the rules of creation. The GM's are not vetted."""

    def item_named(self, typed: str) -> str:
        """The item's proper name. A ruleset with a catalogue looks it up, and refuses what is not there."""
        return tidy_name(typed, "item's name")

    def figures(self, state: State, character: Character) -> Mapping[str, int]:
        """Numbers of the ruleset's own, such as ammunition, for the status block and scenario files."""
        return {}

    def free_text(self, turn: Turn, actor: Character, action: Action) -> None:
        """The default ruling: roll the action die, if there is one, and leave the rest to the narrator."""
        if turn.verdict is not None:
            turn.conclude(actor, turn.verdict)
        elif die := turn.options["action_die"]:
            turn.roll(actor, str(die), "action die", turn.modifiers(actor))

    def free_text_odds(self, state: State, actor: Character) -> Fraction | None:
        return None

    def standing_modifiers(self, character: Character) -> tuple[Modifier, ...]:
        """What the sheet adds to the total of the character's rolls."""
        return character.modifiers

    def initiative(self, turn: Turn, actors: list[Character]) -> list[Character]:
        """The order of play. `actors` are the players' characters as they declared, then the NPCs."""
        return actors

    def in_combat(self, state: State, character: Character) -> bool:
        """Whether someone of the other side, who can act, shares the room."""
        return any(
            other.is_npc != character.is_npc and other.room == character.room and not other.stopped_by
            for other in state.cast()
        )

    def npcs_stir(self, turn: Turn) -> bool:
        """Whether wandering NPCs roll at the end of this round."""
        return True

    def check_whisper(self, state: State, sender: Character | None, recipients: Sequence[Character]) -> None:
        """Refuses private text that this character could not get to these others."""

    def meter_changed(self, turn: Turn, character: Character, before: Meter, after: Meter) -> None:
        """Runs after the meter's thresholds, whoever changed it."""

    def stat_changed(self, turn: Turn, character: Character, name: str) -> None:
        """For whatever is derived from a stat."""

    def condition_ended(self, turn: Turn, character: Character, name: str) -> None:
        """Runs whether it ran out or was removed."""

    def entered(self, turn: Turn, character: Character, room: Room) -> None:
        """Runs once the character is in the room and has looked around."""

    def upkeep(self, turn: Turn, character: Character) -> None:
        """Runs for each character at the end of each round, after regeneration."""
