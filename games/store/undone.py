"""The actions that the turn in play had before a retcon undid it, unfiltered."""

from typing import NamedTuple

from engine.state import Action, State
from games.models import Post, Retcon, Snapshot
from games.store.entries import state_at
from games.store.post_record import ProseShelf


class UndoneAction(NamedTuple):
    action: Action
    text: str


def undone_actions(campaign_id: int, state: State) -> list[UndoneAction]:
    """Each character's latest, from the last few times that this turn was undone."""
    number = state.turn.number
    if number > state.furthest_undone:
        return []
    published = Snapshot.objects.filter(campaign=campaign_id, turn=number).values_list("post", flat=True)
    abandoned = Retcon.objects.filter(campaign=campaign_id, turn_in_play=number).values_list(
        "post", flat=True
    )
    actions: dict[int, Action] = {}
    for end in sorted([*published, *abandoned])[-3:]:
        actions |= state_at(campaign_id, end - 1).actions
    cast = {each.id for each in state.cast()}
    gone = Post.objects.filter(campaign=campaign_id, seq__in=[each.post for each in actions.values()])
    withdrawn = set(gone.exclude(standing=Post.Standing.SHOWN).values_list("seq", flat=True))
    prose = ProseShelf(campaign_id)
    prose.fetch(each.prose for each in actions.values())
    found = (
        UndoneAction(each, "pass" if each.passed else prose.text(each.prose, erased=""))
        for key, each in actions.items()
        if key in cast and not each.standing and each.post not in withdrawn
    )
    return [each for each in found if each.text]
