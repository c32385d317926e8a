"""Uploading pictures and portraits, and pinning the battle map."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.endpoint import Body, Endpoint, Shape, idempotent
from games.writes import pictures


class Upload(Body):
    picture = serializers.FileField()


class Picture(Shape):
    key = serializers.CharField()
    url = serializers.CharField(help_text="A path on this site, to put in [img].")


class BattleMap(Body):
    key = serializers.CharField(allow_null=True)


class Pictures(Endpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(request=Upload, responses={201: Picture})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        picture = pictures.upload_picture(self.user, campaign_id, self.body(Upload)["picture"])
        return Response({"key": picture.key, "url": picture.get_absolute_url()}, 201)


class Portrait(Endpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(request=Upload, responses={204: None})
    def put(self, request: Request, campaign_id: int, character_id: int) -> Response:
        pictures.set_portrait(self.user, campaign_id, character_id, self.body(Upload)["picture"])
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, character_id: int) -> Response:
        pictures.set_portrait(self.user, campaign_id, character_id, None)
        return Response(status=204)


class PinnedMap(Endpoint):
    @extend_schema(request=BattleMap, responses={204: None})
    def put(self, request: Request, campaign_id: int) -> Response:
        """Shows an uploaded picture to every reader. Null takes it down."""
        pictures.pin_battle_map(self.user, campaign_id, self.body(BattleMap)["key"])
        return Response(status=204)
