"""The actions and narration that the turn in play had before a retcon undid it, unfiltered."""

from typing import NamedTuple

from engine.events.forum import MAIN_TEXT
from engine.world.action import Action
from engine.world.state import State
from games.models import Post, Retcon, Snapshot
from games.models.snapshots import state_at
from games.store.post_record import PostRecord, ProseLookup


class UndoneAction(NamedTuple):
    action: Action
    text: str


def undone_actions(campaign_id: int, state: State) -> list[UndoneAction]:
    """Returns each character's latest action from the last three times that this turn was undone."""
    number = state.turn.number
    if not state.furthest_undone or number > state.furthest_undone + 1:
        return []
    published = Snapshot.objects.filter(campaign=campaign_id, turn=number).values_list("post", flat=True)
    retcons = Retcon.objects.filter(campaign=campaign_id, turn_in_play__in=(number - 1, number))
    abandoned = dict(retcons.values_list("post", "turn_in_play"))
    actions: dict[int, Action] = {}
    for end in sorted([*published, *abandoned])[-3:]:
        then = state_at(campaign_id, end - 1)
        # Those that came after the turn before had closed were waiting for this one.
        actions |= then.actions if then.turn.number == number else then.late_actions
    cast = {each.id for each in state.cast()}
    gone = Post.objects.filter(campaign=campaign_id, seq__in=[each.post for each in actions.values()])
    withdrawn = set(gone.exclude(standing=Post.Standing.SHOWN).values_list("seq", flat=True))
    prose = ProseLookup(campaign_id)
    prose.fetch(each.prose for each in actions.values())
    found = (
        UndoneAction(each, "pass" if each.passed else prose.text(each.prose, erased=""))
        for key, each in actions.items()
        if key in cast and not each.standing and each.post not in withdrawn
    )
    return [each for each in found if each.text]


def undone_narration(campaign_id: int, state: State) -> dict[int, str]:
    """Returns the turn's last undone narration by section, less that of characters with no action."""
    if state.turn.number >= state.furthest_undone:
        return {}
    published = Snapshot.objects.filter(campaign=campaign_id, turn=state.turn.number).order_by("-seq")
    for post in published.values_list("post", flat=True)[:3]:
        record = PostRecord.load(campaign_id, post)
        texts = {section: record.source(each).strip() for section, each in record.current.items()}
        if any(texts.values()):
            return {key: text for key, text in texts.items() if text and key in (MAIN_TEXT, *state.actions)}
    return {}
