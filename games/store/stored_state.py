"""The state in a campaign's row. A process that has just read or written that text need not decode it."""

from engine.shelves import Parted, shelve
from engine.state import State
from games.models import Campaign
from games.models.shelves import as_stored, parts_in, put_away

# Campaigns share these places, so that the memory has a bound.
PLACES = 16
recent: dict[int, tuple[str, Parted]] = {}


def stored_state(campaign: Campaign) -> State:
    """Other requests may be given the same one, so never change a dictionary in it."""
    return _stored(campaign)[1].whole


def store_state(campaign: Campaign, state: State) -> str:
    """Gives the text, which is the caller's to save."""
    text, before = _stored(campaign)
    parts = shelve(state, before)
    campaign.whole_state = text = put_away(campaign.pk, parts, before, text)
    recent[campaign.pk % PLACES] = text, parts
    return text


def _stored(campaign: Campaign) -> tuple[str, Parted]:
    known, text = recent.get(campaign.pk % PLACES), as_stored(campaign)
    if known is None or known[0] != text:
        known = recent[campaign.pk % PLACES] = text, parts_in(text)
    return known
