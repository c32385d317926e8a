"""The numbers that a scene keeps, such as its target or a count of guards."""

from msgspec.structs import replace

from engine.mechanics import sight
from engine.turn import Turn
from engine.world.limits import MAX_ON_SHEET, at_most
from engine.world.scene import MAIN_SCENE, Scene
from engine.world.value import OptionValue


def scenes_meant(turn: Turn) -> list[Scene]:
    """Returns the scene of whoever acts, or else the scenes that the party is in."""
    state = turn.state
    if turn.subject is not None:
        return [state.scene(state.characters[turn.subject].scene)]
    played = turn.party_scenes & {each.scene for each in state.party()}
    return [state.scene(key) for key in sorted(played or {min(turn.party_scenes, default=MAIN_SCENE.id)})]


def keep(turn: Turn, scene: int, name: str, value: OptionValue | None) -> None:
    """Sets one of a scene's values, or with None, removes it."""
    old = turn.state.scene(scene)
    values = {key: each for key, each in {**old.values, name: value}.items() if each is not None}
    at_most(len(values), MAX_ON_SHEET, "values")
    sight.show(turn, replace(old, values=values))
