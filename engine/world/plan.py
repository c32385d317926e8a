"""What an NPC does when the GM gives it no action."""

from msgspec import Struct

from engine.world.meter import Threshold
from engine.world.move import Move


class Stage(Struct, frozen=True, omit_defaults=True):
    """One line of a tactic: the moves made each round. None stands for the ruleset's default ruling."""

    moves: tuple[Move | None, ...]
    meter: str = ""
    threshold: Threshold | None = None


class Plan(Struct, frozen=True, omit_defaults=True):
    """An NPC's plan. The last line of `tactic` whose threshold is met applies. A `group` wanders together."""

    tactic: tuple[Stage, ...] = ()
    wanders: bool = False
    group: str = ""
    heard: int | None = None
