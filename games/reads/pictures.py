"""Uploaded pictures. One is as secret as the text that shows it."""

from django.db.models import QuerySet
from django.http import Http404

from engine.audience import Viewer
from games.models import Fragment, Picture
from games.reads.reader import Reader, reader_of
from games.reads.reports import reporters
from games.store.roster import Visitor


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
    return (
        reader.viewer.is_gm
        or (reader.user.is_authenticated and picture.uploader_id == reader.user.pk)
        or key == state.battle_map
        or any(key == character.portrait for character in state.characters.values())
        or _showing(reader.viewer, picture).exists()
    )


def pinnable(reader: Reader, most: int = 60) -> list[Picture]:
    if not reader.viewer.is_gm:
        return []
    pictures = Picture.objects.filter(campaign=reader.campaign, is_portrait=False).defer("webp")
    return list(pictures.order_by("-uploaded_at")[:most])
