"""Scenes."""

from rest_framework import serializers

from engine.world.scene import MAIN_SCENE
from engine.world.state import State
from engine.world.value import OptionValue
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body, Page, Shape, Shown, Values, list_of
from games.api.world.shapes import Happened, character_ids
from games.writes import scenes
from games.writes.announcing import Announcement


class Scene(Shape):
    id = serializers.IntegerField(help_text="The main scene is 0.")
    name = serializers.CharField()
    free_play = serializers.BooleanField()
    values = serializers.DictField()
    characters = character_ids(required=True)


class NewScene(Body):
    name = serializers.CharField()
    characters = character_ids()
    free_play = serializers.BooleanField(default=False)


class SceneChange(Body):
    name = serializers.CharField(required=False)
    free_play = serializers.BooleanField(required=False)
    values = serializers.DictField(required=False, help_text="Those given are set. Null removes one.")

    def validate_values(self, values: Values) -> Values:
        if not all(each is None or isinstance(each, OptionValue) for each in values.values()):
            raise serializers.ValidationError("A value is a whole number, text, true or false.")
        return values


class SceneMove(Body):
    characters = character_ids(required=True)


class SceneMerge(Body):
    into = serializers.IntegerField(default=MAIN_SCENE.id)


def shown_scenes(state: State) -> dict[int, Shown]:
    return {
        scene.id: Shown(scene, characters=[each.id for each in state.cast() if each.scene == scene.id])
        for scene in state.all_scenes()
    }


class Scenes(Endpoint):
    @operation(answer=list_of(Scene))
    def get(self, campaign_id: int) -> Page:
        return Page(shown_scenes(self.reader.state).values())

    @operation(body=NewScene, answer=Scene, status=201)
    def post(self, campaign_id: int) -> Shown:
        """Splits these characters off into a new scene."""
        scene = scenes.split_scene(self.user, campaign_id, **self.body)
        return shown_scenes(self.reader.state)[scene]


class OneScene(Endpoint):
    @operation(body=SceneChange, answer=Scene)
    def patch(self, campaign_id: int, scene_id: int) -> Shown:
        scenes.change_scene(self.user, campaign_id, scene_id, **self.body)
        return shown_scenes(self.reader.state)[scene_id]


class JoinScene(Endpoint):
    @operation(body=SceneMove, answer=Happened)
    def post(self, campaign_id: int, scene_id: int) -> Announcement:
        """Moves these characters into the scene."""
        return scenes.move_to_scene(self.user, campaign_id, scene_id, **self.body)


class MergeScene(Endpoint):
    @operation(body=SceneMerge, answer=Happened)
    def post(self, campaign_id: int, scene_id: int) -> Announcement:
        """Its characters and timers go over to the other scene."""
        return scenes.merge_scenes(self.user, campaign_id, scene_id, **self.body)
