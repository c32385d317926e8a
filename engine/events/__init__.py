"""The core's vocabulary of events. Each is an outcome, and knows how it changes the state."""

from engine.events import (
    campaign,
    forum,
    history,
    karma,
    names,
    origin,
    own_rules,
    ruling,
    screen,
    seat,
    sheet,
    turn,
    world,
)
from engine.events.event import Cause, Event, Fact, evolve, fold

__all__ = [
    "Cause",
    "Event",
    "Fact",
    "campaign",
    "evolve",
    "fold",
    "forum",
    "history",
    "karma",
    "names",
    "origin",
    "own_rules",
    "ruling",
    "screen",
    "seat",
    "sheet",
    "turn",
    "world",
]
