"""The times that the GM went back, and the undone actions and narration that a reader may use again."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.models import Retcon, Snapshot
from games.reads.posts import SeenPost, seen, visible_posts
from games.reads.reader import Reader
from games.store.undone import UndoneAction, undone_actions, undone_narration


@dataclass
class SeenRetcon:
    row: Retcon
    post: SeenPost
    # Each published turn that it undid: its number, and its post.
    undone: list[tuple[int, int]]


def retcons_of(reader: Reader, most: int, *, after: int = 0, newest_first: bool = False) -> list[SeenRetcon]:
    found = Retcon.objects.filter(campaign=reader.campaign, post__gt=after)
    rows = {each.post: each for each in found.order_by("-post" if newest_first else "post")[:most]}
    posts = {each.id: each for each in seen(reader, visible_posts(reader, seq__in=rows), most)}
    retcons = {key: SeenRetcon(row, posts[key], []) for key, row in rows.items()}
    undone = Snapshot.objects.filter(campaign=reader.campaign, undone_by__in=rows).order_by("seq")
    for retcon, turn, post in undone.values_list("undone_by", "turn", "post"):
        retcons[retcon or 0].undone.append((turn, post))
    return list(retcons.values())


def actions_to_offer(reader: Reader) -> dict[int, UndoneAction]:
    """Returns the undone action of each character that the reader speaks for."""
    own = {each.id for each in (reader.state.cast() if reader.viewer.is_gm else reader.own_characters)}
    undone = undone_actions(reader.campaign.pk, reader.state) if own and not reader.is_finished else []
    viewer = reader.state.reader(reader.member)
    return {
        each.action.character: each
        for each in undone
        if each.action.character in own and viewer.sees(each.action.audience)
    }


def narration_to_offer(reader: Reader, written: Mapping[int, str]) -> list[tuple[str, str]]:
    """The undone narration of the turn in play that the GM's desk lacks, each part with whom it is about."""
    state = reader.state
    undone = undone_narration(reader.campaign.pk, state) if reader.viewer.is_gm else {}
    return [
        (state.characters[section].name if section else "", text)
        for section, text in undone.items()
        if text not in written.get(section, "")
    ]
