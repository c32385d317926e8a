"""Battle maps that leave the site as pictures: a turn post's, and what lies under a grid."""

from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from django.core import signing
from django.http import Http404
from django.urls import reverse
from PIL import Image

from accounts.site_address import on_site
from engine.world.audience import Viewer
from engine.world.grid import UNSEEN, Backdrop, Grid
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from games.fingerprints import fingerprint
from games.models import Campaign, Picture, Snapshot
from games.models.snapshots import snapshot_of_post, state_at
from games.reads.posts import SeenPost
from games.rendering.board import words
from games.rendering.board.backdrop import encoded, masked
from games.rendering.board.board import Board, board_in, boards_in, trails_of
from games.rendering.board.picture import picture_of
from games.rendering.board.turn_post import OPENING
from games.store.post_record import PostRecord

NO_MAP = "You know of no such battle map."
_SIGNER = partial(signing.Signer, salt="battle map", sep=".")


class MapPicture(NamedTuple):
    name: str
    description: str
    content: bytes


class Ground(NamedTuple):
    """The picture under a grid as one viewer knows it. Only the true grid has the picture's key."""

    campaign_id: int
    known: Grid
    backdrop: Backdrop | None

    @classmethod
    def of(cls, campaign_id: int, whole: State, board: Board) -> "Ground":
        """It has no backdrop if the picture is gone, as after a moderator has erased it."""
        true = whole.screen.grids.get(board.room)
        backdrop = true.backdrop if true and board.grid.backdrop else None
        is_kept = backdrop and Picture.objects.filter(campaign_id=campaign_id, key=backdrop.picture).exists()
        return cls(campaign_id, board.grid, backdrop if is_kept else None)

    def image(self, pixels: int | None = None) -> Image.Image | None:
        if self.backdrop is None:
            return None
        row = Picture.objects.get(campaign_id=self.campaign_id, key=self.backdrop.picture)
        return masked(bytes(row.webp), self.backdrop, self.known, pixels)


# A whole table asks for the same one, as soon as a turn is out.
@lru_cache(maxsize=16)
def as_webp(ground: Ground) -> bytes:
    return encoded(ground.image() or Image.new("RGBA", (1, 1)), "WEBP")


def version_of(grid: Grid) -> str:
    """Changes when the picture under the grid does, or what is seen of it."""
    seen = "".join(each if each == UNSEEN else "." for each in grid.ground)
    return fingerprint(grid.backdrop, grid.width, seen)


def ground_in(campaign_id: int, whole: State, viewer: Viewer, room: int) -> Ground:
    board = board_in(seen_by(viewer, whole), room)
    if board is None or board.grid.backdrop is None:
        raise Http404(NO_MAP)
    return Ground.of(campaign_id, whole, board)


def snapshot_of(campaign_id: int, post: int) -> Snapshot:
    if snapshot := snapshot_of_post(campaign_id, post):
        return snapshot
    raise Http404(NO_MAP)


@dataclass
class TurnMaps:
    """The maps at the end of a turn, as one viewer saw them."""

    campaign: Campaign
    snapshot: Snapshot
    viewer: Viewer

    @cached_property
    def boards(self) -> list[Board]:
        view, post = seen_by(self.viewer, self.snapshot.state), self.snapshot.post
        if not view.charts:
            return []
        facts = PostRecord.load(self.campaign.pk, post).first_facts
        trails = trails_of(state_at(self.campaign.pk, post - 1), facts)
        return boards_in(view, [each for each in trails if self.viewer.sees(each.audience)])

    def picture(self, board: Board, kind: str = "JPEG") -> MapPicture:
        known = seen_by(self.viewer, self.campaign.state).characters
        keys = {e.character: known[e.character].portrait for e in board.tokens if e.character in known}
        rows = Picture.objects.filter(campaign=self.campaign, key__in=keys.values())
        portraits = {key: bytes(webp) for key, webp in rows.values_list("key", "webp")}
        faces = {character: portraits[key] for character, key in keys.items() if key in portraits}
        image = picture_of(board, faces, Ground.of(self.campaign.pk, self.snapshot.state, board).image)
        return MapPicture(
            f"turn-{self.snapshot.turn}-map-{self.boards.index(board) + 1}.{kind.lower()}",
            " ".join([f"{board.name}.", *words.positions(board)]),
            encoded(image, kind),
        )


def pictures_of(post: SeenPost, kind: str = "JPEG") -> list[MapPicture]:
    """A post with no map for its reader costs no query."""
    if not (post.row.is_turn and OPENING in post.html):
        return []
    campaign = post.reader.campaign
    maps = TurnMaps(campaign, snapshot_of(campaign.pk, post.id), post.reader.viewer)
    return [maps.picture(each, kind) for each in maps.boards]


def signed_addresses(campaign_id: int, post: int, after: State, viewer: Viewer) -> list[str]:
    """Each opens one map of one turn as this viewer saw it, for anyone who is given the address."""
    rooms = sorted({each.room for each in after.charts.values() if viewer.sees(each.audience)})
    signatures = (_SIGNER().sign(f"{campaign_id}-{post}-{room}-{viewer.member or 0}") for room in rooms)
    return [on_site(reverse("map_picture", args=[campaign_id, each])) for each in signatures]


def signed_picture(campaign_id: int, signature: str) -> MapPicture:
    try:
        signed_for, post, room, member = map(int, _SIGNER().unsign(signature).split("-"))
    except signing.BadSignature:
        raise Http404(NO_MAP) from None
    campaign = Campaign.objects.filter(pk=campaign_id).first()
    if campaign is None or signed_for != campaign_id:
        raise Http404(NO_MAP)
    maps = TurnMaps(campaign, snapshot_of(campaign_id, post), campaign.state.reader(member or None))
    for board in (each for each in maps.boards if each.room == room):
        return maps.picture(board)
    raise Http404(NO_MAP)
