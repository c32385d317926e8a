"""Finishes the campaign, won or lost."""

from engine.consequence import Ending
from engine.events.campaign import CampaignChanged
from engine.events.ruling import Narrated
from engine.turn import Turn
from engine.world.audience import EVERYONE


def end(turn: Turn, ending: Ending) -> None:
    """Finishes the campaign and tells everyone, even if a hidden timer did it."""
    if turn.state.is_running:
        turn.record(Narrated(f"The adventure is {ending}."), EVERYONE)
        turn.record(CampaignChanged(turn.state.title, {"status": "finished"}), EVERYONE)
