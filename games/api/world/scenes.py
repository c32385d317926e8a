"""Scenes."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine import state as game
from engine.world.scene import MAIN_SCENE
from games.api.endpoint import Body, Endpoint, Shape, idempotent, list_of
from games.api.world.told import Happened, character_ids, happened
from games.writes import scenes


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

    def validate_values(self, values: dict[str, Any]) -> dict[str, Any]:
        if not all(each is None or isinstance(each, game.OptionValue) for each in values.values()):
            raise serializers.ValidationError("A value is a whole number, text, true or false.")
        return values


class SceneMove(Body):
    characters = character_ids(required=True)


class SceneMerge(Body):
    into = serializers.IntegerField(default=MAIN_SCENE.id)


def shown_scenes(state: game.State) -> dict[int, dict[str, Any]]:
    return {
        scene.id: {
            "id": scene.id,
            "name": scene.name,
            "free_play": scene.free_play,
            "values": scene.values,
            "characters": [each.id for each in state.cast() if each.scene == scene.id],
        }
        for scene in state.all_scenes()
    }


class Scenes(Endpoint):
    @extend_schema(responses=list_of(Scene))
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response({"results": list(shown_scenes(self.reader.state).values()), "next": None})

    @extend_schema(request=NewScene, responses={201: Scene})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Splits these characters off into a new scene."""
        scene = scenes.split_scene(self.user, campaign_id, **self.body(NewScene))
        return Response(shown_scenes(self.reader.state)[scene], 201)


class OneScene(Endpoint):
    @extend_schema(request=SceneChange, responses=Scene)
    def patch(self, request: Request, campaign_id: int, scene_id: int) -> Response:
        scenes.change_scene(self.user, campaign_id, scene_id, **self.body(SceneChange))
        return Response(shown_scenes(self.reader.state)[scene_id])


class JoinScene(Endpoint):
    @extend_schema(request=SceneMove, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int, scene_id: int) -> Response:
        """Moves these characters into the scene."""
        return happened(scenes.move_to_scene(self.user, campaign_id, scene_id, **self.body(SceneMove)))


class MergeScene(Endpoint):
    @extend_schema(request=SceneMerge, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int, scene_id: int) -> Response:
        """Its characters and timers go over to the other scene."""
        return happened(scenes.merge_scenes(self.user, campaign_id, scene_id, **self.body(SceneMerge)))
