"""Finishes the campaign, won or lost."""

from __future__ import annotations

from typing import TYPE_CHECKING

from engine.audience import EVERYONE
from engine.consequence import Ending
from engine.events.campaign import CampaignChanged
from engine.events.ruling import Narrated

if TYPE_CHECKING:
    from engine.turn import Turn


def end(turn: Turn, ending: Ending) -> None:
    """Everyone is told, even if it was a hidden timer that did it."""
    if turn.state.is_running:
        turn.record(Narrated(f"The adventure is {ending}."), EVERYONE)
        turn.record(CampaignChanged(turn.state.title, {"status": "finished"}), EVERYONE)
