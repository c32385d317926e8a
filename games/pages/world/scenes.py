"""The GM's page of scenes."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from engine.reading.scene_values import read_values, write_values
from engine.world.scene import Scene
from games.pages.campaign_page import gm_page
from games.pages.world import choices
from games.pages.world.form import (
    WorldForm,
    forms_page,
    lines_of,
    notice_of,
    one_of,
    short_text,
    some_of,
    tick,
)
from games.reads.reader import Reader
from games.writes import scenes

FREE_PLAY = "Moves resolve as they are posted, nobody is missing, and time passes only when you say."


class SplitForm(WorldForm):
    prefix, title, button = "split", "Split off a new scene", "Split"

    name = short_text("Name", "The cellar")
    characters = some_of("Who goes", required=False)
    free_play = tick("Free play", FREE_PLAY)

    def prepare(self) -> None:
        self.offer("characters", choices.characters(self.state))

    def send(self, answers: dict[str, Any]) -> str:
        scenes.split_scene(self.user, self.campaign_id, **answers)
        return f"{answers['name']} is now a scene."


class MoveForm(WorldForm):
    prefix, title, button = "move", "Move characters between scenes", "Move"

    characters = some_of("Who")
    scene = one_of("To")

    def prepare(self) -> None:
        self.offer("characters", choices.characters(self.state))
        self.offer("scene", choices.scenes(self.state.all_scenes()))

    def send(self, answers: dict[str, Any]) -> str:
        return notice_of(scenes.move_to_scene(self.user, self.campaign_id, **answers))


class MergeForm(WorldForm):
    prefix, title, button = "merge", "Merge two scenes", "Merge"
    intro = "Its characters and timers go over to the other."

    scene = one_of("Merge")
    into = one_of("Into")

    def prepare(self) -> None:
        self.offer("scene", choices.scenes(reversed(self.state.all_scenes())))
        self.offer("into", choices.scenes(self.state.all_scenes()))

    def send(self, answers: dict[str, Any]) -> str:
        return notice_of(
            scenes.merge_scenes(self.user, self.campaign_id, **answers), "The scenes are merged."
        )


class SceneForm(WorldForm):
    title = "Change"

    name = short_text("Name")
    free_play = tick("Free play", FREE_PLAY)
    values = lines_of("Values", "target 12", help_text="One to a line. Players can see them.", reads="values")

    def __init__(self, request: HttpRequest, reader: Reader, scene: Scene) -> None:
        super().__init__(request, reader, f"scene{scene.id}")
        self.scene, self.values_now = scene, list({**reader.ruleset.scene_values, **scene.values}.items())
        self.cast = [each for each in self.state.cast() if each.scene == scene.id]
        typed = write_values(dict(self.values_now))
        self.initial = {"name": scene.name, "free_play": scene.free_play, "values": typed}

    def send(self, answers: dict[str, Any]) -> str:
        given = read_values(answers.pop("values"))
        values = {**dict.fromkeys(self.scene.values), **given}
        scenes.change_scene(self.user, self.campaign_id, self.scene.id, values=values, **answers)
        return f"{answers['name']} is saved."


@gm_page
def scenes_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    each_scene = [SceneForm(request, reader, scene) for scene in reader.state.all_scenes()]
    tools: list[WorldForm] = [SplitForm(request, reader)]
    if len(each_scene) > 1:
        tools += [MoveForm(request, reader), MergeForm(request, reader)]
    shown = [*each_scene, *tools]
    return forms_page(request, reader, "games/world/scenes.html", shown, scenes=each_scene, tools=tools)
