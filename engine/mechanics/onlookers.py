"""Who sees an NPC."""

from engine.mechanics.grid.masks import Mask, mask_of
from engine.mechanics.grid.tokens import squares_of, view_of
from engine.world.audience import EVERYONE, GM_ONLY, Audience
from engine.world.character import Character
from engine.world.scene import MAIN_SCENE
from engine.world.state import State
from engine.world.witnesses import Witnesses


class Onlookers:
    """Who sees an NPC: those in its room, and of its group where groups are kept apart, fog allowing."""

    def __init__(self, state: State, witnesses: Witnesses | None = None) -> None:
        self._apart, self._grids = state.keeps_groups_apart, state.screen.grids
        self._witnesses = witnesses or Witnesses(state)
        self._found: dict[tuple[int | None, int | None], Audience] = {}
        self._views: dict[tuple[int | None, int | None], Mask] = {}

    def __call__(self, npc: Character) -> Audience:
        if npc.hidden:
            return GM_ONLY
        room, scene = npc.room, npc.scene if self._apart else None
        if room is None and (scene is None or (scene == MAIN_SCENE.id and not self._witnesses.party)):
            return EVERYONE
        if (room, scene) not in self._found:
            self._found[room, scene] = self._witnesses.at(room, scene)
        return self._found[room, scene] if self._is_in_view(npc, scene) else GM_ONLY

    def _is_in_view(self, npc: Character, scene: int | None) -> bool:
        grid = self._grids.get(npc.room or 0)
        if grid is None or not grid.fog:
            return True
        if (npc.room, scene) not in self._views:
            here = (e for e in self._witnesses.party if e.room == npc.room and scene in (None, e.scene))
            self._views[npc.room, scene] = view_of(grid, here)
        return bool(self._views[npc.room, scene] & mask_of(grid, squares_of(npc)))
