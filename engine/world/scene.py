"""Scenes: groups of characters that share a clock."""

from typing import Final

from msgspec import Struct

from engine.audience import Audience


class Scene(Struct, frozen=True, omit_defaults=True):
    id: int
    name: str
    free_play: bool = False
    values: dict[str, bool | int | str] = {}
    audience: Audience = None


# Every campaign has this scene without anyone making it, and it is never removed.
MAIN_SCENE: Final = Scene(0, "Main")
