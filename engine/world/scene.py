"""Scenes: groups of characters that share a clock."""

from typing import Final

from msgspec import Struct

from engine.world.audience import Audience
from engine.world.move import Move


class Choice(Struct, frozen=True, omit_defaults=True):
    """What players know of a stage's choice. What follows from it stays behind the screen."""

    label: str
    move: Move | None = None


class Scene(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    free_play: bool = False
    values: dict[str, bool | int | str] = {}
    audience: Audience = None
    choices: tuple[Choice, ...] = ()
    only_choices: bool = False


# Every campaign has this scene without anyone making it, and it is never removed.
MAIN_SCENE: Final = Scene(0, "Main")
