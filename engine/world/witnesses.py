"""The audience of what happens in a room or a scene."""

from collections.abc import Iterable

from engine.world.audience import BY_CHANCE, EVERYONE, Audience, only, together
from engine.world.character import Character
from engine.world.state import State


class Witnesses:
    """Turns characters into an audience. What the whole party knows is public, so that readers can follow."""

    def __init__(self, state: State) -> None:
        self.party = state.party()
        self._apart = state.is_apart

    def __call__(self, characters: Iterable[int]) -> Audience:
        keys = set(characters)
        return self._audience([each for each in self.party if each.id in keys])

    def at(self, room: int | None, scene: int | None) -> Audience:
        """Those who happen to be in the room and the scene. None stands for any."""
        present = self.party if room is None else [each for each in self.party if each.room == room]
        found = self._audience(present if scene is None else [e for e in present if e.scene == scene])
        return only([*found, BY_CHANCE]) if found else found

    def _audience(self, present: list[Character]) -> Audience:
        if present and len(present) == len(self.party):
            return EVERYONE
        if self._apart:
            return together(each.confidants for each in present)
        return only({each.member for each in present})


def scene_audience(state: State, scene: int) -> Audience:
    """Who follows a scene: everyone, unless the campaign keeps each group's posts to that group."""
    if not state.keeps_groups_apart:
        return EVERYONE
    witnesses = Witnesses(state)
    return witnesses.at(None, scene) if witnesses.party else EVERYONE


def post_audience(state: State, character: int | None = None, member: int | None = None) -> Audience:
    """Who a post goes to by default: the group of its character, or else those of its author's characters."""
    if character is not None and character in state.characters:
        speakers = [state.characters[character]]
    else:
        speakers = [] if state.is_gm(member) else state.played_by(member)
    return together(scene_audience(state, each.scene) for each in speakers) if speakers else EVERYONE
