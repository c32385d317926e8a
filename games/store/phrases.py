"""Finds the phrasebook that a post's story was first told with."""

from engine.events.history import WordingNoted
from engine.play.story.phrasebook import Phrasebook
from engine.play.story.stored_phrases import key_of, phrasebook_of, present_phrases
from engine.world.state import State
from games.models import Event
from games.store.logged_events import read_events


def phrasebook_at(campaign_id: int, state: State) -> Phrasebook:
    """The log is read only if the ruleset's words have changed since. With none noted, today's will do."""
    phrases, key = present_phrases(state), state.wording.story if state.wording else ""
    if key and key != key_of(phrases):
        noted = (
            body.event
            for _, body in read_events(Event.objects.filter(campaign_id=campaign_id, type="wording_noted"))
        )
        found = (
            each.phrases for each in noted if isinstance(each, WordingNoted) and each.wording.story == key
        )
        phrases = next(filter(None, found), phrases)
    return phrasebook_of(phrases)
