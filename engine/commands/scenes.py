"""Splitting the party, merging it again, and how each scene runs."""

from collections.abc import Iterable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.command import gm_turn, unique_name
from engine.events import Fact
from engine.events.world import SceneJoined
from engine.mechanics import sight
from engine.names import did_you_mean, figure_name, tidy_name
from engine.refusal import Refusal
from engine.ruleset.lookup import new_turn, ruleset_named
from engine.turn import Turn
from engine.world.audience import EVERYONE, GM_ONLY
from engine.world.limits import MAX_ON_SHEET, at_most, within
from engine.world.scene import MAIN_SCENE, Scene
from engine.world.state import State
from engine.world.value import OptionValue


class SplitScene(Struct, frozen=True):
    """Makes a scene, whose id is the state's next, and takes these characters into it."""

    by: int | None
    name: str
    characters: tuple[int, ...] = ()
    free_play: bool = False

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "split the party")
        at_most(len(state.scenes) + 1, MAX_ON_SHEET, "scenes")
        name = unique_name(self.name, "scene", (each.name for each in state.all_scenes()))
        scene = Scene(state.last_id + 1, name, self.free_play, audience=GM_ONLY)
        sight.show(turn, scene)
        _gather(turn, scene, self.characters)
        return turn.facts


class MoveToScene(Struct, frozen=True):
    by: int | None
    scene: int
    characters: tuple[int, ...]

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "move characters between scenes")
        _gather(turn, state.scene(self.scene), self.characters)
        return turn.facts


class MergeScenes(Struct, frozen=True):
    """Moves a scene's characters and timers into another. The emptied scene ends, unless it is Main."""

    by: int | None
    scene: int
    into: int = MAIN_SCENE.id

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "merge scenes")
        scene, into = state.scene(self.scene), state.scene(self.into)
        if scene.id == into.id:
            raise Refusal("Choose two different scenes to merge.")
        for timer in state.timers.values():
            if timer.scene == scene.id:
                sight.show(turn, replace(timer, scene=into.id))
        _gather(turn, into, [each.id for each in state.cast() if each.scene == scene.id])
        if scene.id != MAIN_SCENE.id:
            sight.remove(turn, turn.state.scene(scene.id))
        return turn.facts


class ChangeScene(Struct, frozen=True):
    """Changes the given parts of a scene. A value of None is removed."""

    by: int | None
    scene: int = MAIN_SCENE.id
    name: str | None = None
    free_play: bool | None = None
    values: Mapping[str, OptionValue | None] = {}

    def decide(self, state: State) -> list[Fact]:
        turn = gm_turn(state, self.by, "change a scene")
        scene = state.scene(self.scene)
        if self.name is not None:
            others = (each.name for each in state.all_scenes() if each.id != scene.id)
            scene = replace(scene, name=unique_name(self.name, "scene", others))
        if self.free_play is not None:
            scene = replace(scene, free_play=self.free_play)
        values = {
            **scene.values,
            **dict(_value(turn, scene, name, value) for name, value in self.values.items()),
        }
        at_most(len(values), MAX_ON_SHEET, "values")
        sight.show(
            turn, replace(scene, values={name: each for name, each in values.items() if each is not None})
        )
        return turn.facts


class KeepGroupsApart(Struct, frozen=True):
    """Hides each group's sheets from the others, if groups are apart and the sheets are still public."""

    def decide(self, state: State) -> list[Fact]:
        if not (state.is_apart and any(each.audience is EVERYONE for each in state.party())):
            return []
        turn = new_turn(state)
        sight.refresh(turn)
        return turn.facts


def _gather(turn: Turn, scene: Scene, characters: Iterable[int]) -> None:
    for key in characters:
        character = turn.state.character(key)
        if character.scene != scene.id:
            turn.record(SceneJoined(key, scene.id), character.listed_to)
    sight.refresh(turn)


def _value(turn: Turn, scene: Scene, typed: str, value: OptionValue | None) -> tuple[str, OptionValue | None]:
    name, declared = figure_name(typed, "value"), turn.ruleset.scene_values
    # A consequence may have given the scene a count of its own.
    declared = declared and {**scene.values, **declared}
    if declared and name not in declared:
        raise Refusal(f"A scene in this game has no “{typed}”.{did_you_mean(name, declared)}")
    value = value if value is None else ruleset_named(turn.state.ruleset).scene_value(name, value)
    if declared and value is not None and type(value) is not type(declared[name]):
        raise Refusal(f"A scene's {name} is a value like {declared[name]}.")
    if isinstance(value, str):
        return name, tidy_name(value, f"scene's {name}")
    return name, value if value is None else within(value, f"A scene's {name}")
