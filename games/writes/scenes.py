"""Splitting the party into scenes, changing them and merging them."""

from collections.abc import Mapping, Sequence

from accounts.models import User
from engine.commands.command import decide
from engine.commands.scenes import ChangeScene, MergeScenes, MoveToScene, SplitScene
from engine.world.value import OptionValue
from games.writes.adjustments import editing_world
from games.writes.announcing import Announcement, announce


def split_scene(
    user: User, campaign_id: int, name: str, characters: Sequence[int] = (), *, free_play: bool = False
) -> int:
    with editing_world(user, campaign_id) as (writer, member):
        announce(writer, member, decide(writer.state, SplitScene(member, name, tuple(characters), free_play)))
        return writer.state.last_id


def move_to_scene(user: User, campaign_id: int, scene: int, characters: Sequence[int]) -> Announcement:
    with editing_world(user, campaign_id) as (writer, member):
        return announce(writer, member, decide(writer.state, MoveToScene(member, scene, tuple(characters))))


def merge_scenes(user: User, campaign_id: int, scene: int, into: int) -> Announcement:
    with editing_world(user, campaign_id) as (writer, member):
        return announce(writer, member, decide(writer.state, MergeScenes(member, scene, into)))


def change_scene(
    user: User,
    campaign_id: int,
    scene: int,
    name: str | None = None,
    free_play: bool | None = None,
    values: Mapping[str, OptionValue | None] | None = None,
) -> None:
    with editing_world(user, campaign_id) as (writer, member):
        writer.do(ChangeScene(member, scene, name, free_play, values or {}))
