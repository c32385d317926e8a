"""What an NPC does when the GM gives it no action."""

from msgspec import Struct

from engine.world.meter import Threshold
from engine.world.move import Move


class Stage(Struct, frozen=True, omit_defaults=True):
    """Moves made each round. None stands for the ruleset's default ruling, as for free text."""

    moves: tuple[Move | None, ...]
    meter: str = ""
    threshold: Threshold | None = None


class Plan(Struct, frozen=True, omit_defaults=True):
    """The last stage of the tactic whose threshold is met applies. NPCs of one `group` wander together."""

    tactic: tuple[Stage, ...] = ()
    wanders: bool = False
    group: str = ""
    heard: int | None = None
