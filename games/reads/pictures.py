"""Uploaded pictures. A picture is as secret as the text that shows it."""

from django.db.models import Q, QuerySet
from django.http import Http404

from engine.world.audience import Viewer
from engine.world.state import State
from games.models import Event, Fragment, Picture, Post, Prose, Snapshot
from games.reads.posts import one_post, visible_posts
from games.reads.reader import Reader, reader_of
from games.reads.reports import reporters
from games.reads.revisions import history
from games.store.roster import Visitor

MOST_PINNABLE = 60


def picture_for(user: Visitor, campaign_id: int, key: str) -> Picture:
    picture = Picture.objects.filter(campaign_id=campaign_id, key=key).first()
    if picture is None or not (
        _was_reported(user, picture) or is_shown(reader_of(user, campaign_id), picture)
    ):
        raise Http404("There is no such picture.")
    return picture


def _showing(viewer: Viewer, picture: Picture) -> QuerySet[Fragment]:
    return Fragment.objects.seen_by(viewer).filter(
        campaign_id=picture.campaign_id, pictures__contains=[picture.key]
    )


def _was_reported(user: Visitor, picture: Picture) -> bool:
    return user.is_staff and any(
        _showing(viewer, picture).filter(post=post).exists()
        for post, viewer in reporters(picture.campaign_id).items()
    )


def is_shown(reader: Reader, picture: Picture) -> bool:
    state, key = reader.state, picture.key
    if reader.viewer.is_gm or (reader.user.is_authenticated and picture.uploader_id == reader.user.pk):
        return True
    if is_under_a_grid(reader, key):
        # A player who comes by its key cannot open it by posting it.
        posts = Post.objects.filter(campaign=reader.campaign, author__in=state.gms()).values("seq")
        return key == state.battle_map or _showing(reader.viewer, picture).filter(post__in=posts).exists()
    return (
        key in (state.battle_map, *backdrops_in(state))
        or any(key == character.portrait for character in state.characters.values())
        or any(key == each.picture for portraits in reader.portraits.values() for each in portraits)
        or _showing(reader.viewer, picture).exists()
        or _is_in_an_earlier_version(reader, picture.key)
        or _was_pinned_as_a_turn_ended(reader, key)
    )


def backdrops_in(state: State) -> set[str]:
    """The keys of the pictures under its true grids and its stages' maps, which only a GM's state has."""
    prepared = (room.grid for stage in state.screen.plot.stages.values() for room in stage.rooms if room.grid)
    backdrops = [
        *(each.backdrop for each in state.screen.grids.values()),
        *(each.picture for each in prepared),
    ]
    return {each.picture for each in backdrops if each}


def is_under_a_grid(reader: Reader, key: str) -> bool:
    """Whether it is a backdrop that the reader may have only in part."""
    return key in backdrops_in(reader.campaign.state) - backdrops_in(reader.state)


def _was_pinned_as_a_turn_ended(reader: Reader, key: str) -> bool:
    """The replay shows it with that turn. One that was taken down before any turn ended is gone."""
    pins = Event.objects.filter(campaign=reader.campaign, type="battle_map_pinned", body__contains=key)
    turns = Snapshot.objects.filter(campaign=reader.campaign, state_json__contains=f'"battle_map":"{key}"')
    return pins.exists() and turns.exists()


def _is_in_an_earlier_version(reader: Reader, key: str) -> bool:
    changed = visible_posts(reader).filter(Q(edited_at__isnull=False) | Q(standing=Post.Standing.WITHDRAWN))
    having = Prose.objects.filter(
        campaign=reader.campaign, post__in=changed.values("seq"), text__contains=key
    )
    posts = (one_post(reader, seq) for seq in set(having.values_list("post", flat=True)) if seq)
    return any(key in each.html for post in posts if post.has_history for each in history(post))


def is_kept(reader: Reader, key: str | None) -> bool:
    """Whether there is such a picture. A moderator may have erased it."""
    return key is not None and Picture.objects.filter(campaign=reader.campaign, key=key).exists()


def pinnable(reader: Reader) -> list[Picture]:
    if not reader.viewer.is_gm:
        return []
    pictures = Picture.objects.filter(campaign=reader.campaign, is_portrait=False).defer("webp")
    # Pinning one would lift its fog for everyone.
    pictures = pictures.exclude(key__in=backdrops_in(reader.state) - {reader.state.battle_map})
    return list(pictures.order_by("-uploaded_at")[:MOST_PINNABLE])
