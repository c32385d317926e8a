"""The state in a campaign's row. A process that has just read or written that text need not decode it."""

from engine.state import State
from games.models import Campaign
from games.models.shelves import as_stored, put_away, state_in

# Campaigns share these places, so that the memory has a bound.
PLACES = 16
recent: dict[int, tuple[str, State]] = {}


def stored_state(campaign: Campaign) -> State:
    """Other requests may be given the same one, so never change a dictionary in it."""
    known, stored = recent.get(campaign.pk % PLACES), as_stored(campaign)
    if known is None or known[0] != stored:
        known = recent[campaign.pk % PLACES] = stored, state_in(stored)
    return known[1]


def store_state(campaign: Campaign, state: State) -> str:
    """Gives the text, which is the caller's to save."""
    campaign.whole_state = stored = put_away(campaign.pk, state, as_stored(campaign))
    recent[campaign.pk % PLACES] = stored, state
    return stored
