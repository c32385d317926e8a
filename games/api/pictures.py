"""Uploading pictures and portraits, and pinning the battle map."""

from rest_framework import serializers
from rest_framework.parsers import MultiPartParser

from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body, Shape, Shown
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

    @operation(body=Upload, answer=Picture, status=201)
    def post(self, campaign_id: int) -> Shown:
        picture = pictures.upload_picture(self.user, campaign_id, self.body["picture"])
        return Shown(picture, url=picture.get_absolute_url())


class Portrait(Endpoint):
    parser_classes = [MultiPartParser]

    @operation(body=Upload)
    def put(self, campaign_id: int, character_id: int) -> None:
        pictures.set_portrait(self.user, campaign_id, character_id, self.body["picture"])

    @operation()
    def delete(self, campaign_id: int, character_id: int) -> None:
        pictures.set_portrait(self.user, campaign_id, character_id, None)


class PinnedMap(Endpoint):
    @operation(body=BattleMap)
    def put(self, campaign_id: int) -> None:
        """Shows an uploaded picture to every reader. Null takes it down."""
        pictures.pin_battle_map(self.user, campaign_id, self.body["key"])
