"""What a ruleset is. It overrides a few hooks of this base and inherits the rest."""

from collections.abc import Mapping
from typing import ClassVar

from msgspec.structs import replace

from engine.options import CORE_OPTIONS, Option
from engine.state import Action, Character, OptionValue
from engine.turn import Turn


class Ruleset:
    title: ClassVar[str]
    summary: ClassVar[str]
    own_options: ClassVar[tuple[Option, ...]] = ()
    # Where this game's habit differs from a core option's default.
    defaults: ClassVar[Mapping[str, OptionValue]] = {}

    @property
    def options(self) -> tuple[Option, ...]:
        core = (replace(each, default=self.defaults.get(each.name, each.default)) for each in CORE_OPTIONS)
        return (*core, *self.own_options)

    def free_text(self, turn: Turn, actor: Character, action: Action) -> None:
        """The default ruling: roll the action die, if there is one, and leave the rest to the narrator."""
        if die := turn.state.options["action_die"]:
            turn.roll(actor, str(die), "action die")
