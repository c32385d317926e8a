"""The state in a campaign's row. A process that has just read or written that text need not decode it."""

from engine.log import encode, read_state
from engine.state import State
from games.models import Campaign

# Campaigns share these places, so that the memory has a bound.
PLACES = 16
recent: dict[int, tuple[str, State]] = {}


def stored_state(campaign: Campaign) -> State:
    """Other requests may be given the same one, so never change a dictionary in it."""
    known = recent.get(campaign.pk % PLACES)
    if known is None or known[0] != campaign.whole_state:
        known = recent[campaign.pk % PLACES] = campaign.whole_state, read_state(campaign.whole_state)
    return known[1]


def store_state(campaign: Campaign, state: State) -> None:
    campaign.whole_state = encode(state)
    recent[campaign.pk % PLACES] = campaign.whole_state, state
