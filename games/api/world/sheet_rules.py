"""The GM's own meters and stats."""

from typing import Any

from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.commands.command import require_gm
from engine.world import meter as game
from games.api.endpoint import Body, Endpoint, Shape, idempotent, list_of
from games.api.world.told import character_ids, typed_consequences
from games.reads.sheet_rules import OwnMeter, own_meters, own_stats
from games.writes import sheet_rules


class Regeneration(Body):
    amount = serializers.IntegerField(help_text="A negative one drains.")
    period = serializers.IntegerField(default=1, help_text="In rounds.")
    only_if = serializers.CharField(default="", allow_blank=True, help_text="A condition.")
    unless = serializers.CharField(default="", allow_blank=True, help_text="A condition.")


class Threshold(Body):
    at = serializers.IntegerField()
    rising = serializers.BooleanField(default=False, help_text="Met at or over its number, not at or under.")
    condition = serializers.CharField(default="", allow_blank=True, help_text="Holds while it is met.")
    then = typed_consequences("They happen each time that it is crossed.")


class Figure(Body):
    name = serializers.CharField()
    character = serializers.IntegerField(default=None, allow_null=True, help_text="By default every sheet.")


class MeterRule(Figure):
    maximum = serializers.IntegerField()
    start = serializers.IntegerField(default=None, allow_null=True, help_text="By default full.")
    regeneration = Regeneration(default=None, allow_null=True)
    thresholds = Threshold(many=True, default=list)


class NewStat(Figure):
    value = serializers.IntegerField(default=0)


class OwnStat(Shape):
    name = serializers.CharField()
    start = serializers.IntegerField(allow_null=True, help_text="What a new sheet gets, if it gets the stat.")
    characters = character_ids(required=True)


def _shown(meter: OwnMeter) -> dict[str, Any]:
    rule = meter.rule
    return asdict(rule) | {
        "character": meter.sheet or None,
        "regeneration": asdict(rule.regeneration) if rule.regeneration else None,
        "thresholds": [asdict(each) | {"then": then} for each, then in meter.thresholds],
    }


class Meters(Endpoint):
    @extend_schema(responses=list_of(MeterRule))
    def get(self, request: Request, campaign_id: int) -> Response:
        require_gm(self.reader.state, self.reader.member, "see the rules of the meters")
        return Response({"results": [_shown(each) for each in own_meters(self.reader.state)], "next": None})

    @extend_schema(request=MeterRule, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Defines a meter, or replaces its rule. Sheets keep their values."""
        body = self.body(MeterRule)
        regeneration = game.Regeneration(**body["regeneration"]) if body["regeneration"] else None
        rule = game.MeterRule(body["name"], body["maximum"], body["start"], regeneration)
        thresholds = [sheet_rules.TypedThreshold(**each) for each in body["thresholds"]]
        sheet_rules.define_meter(self.user, campaign_id, rule, thresholds, body["character"])
        return Response(status=204)

    @extend_schema(parameters=[Figure], responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        sheet_rules.remove_meter(self.user, campaign_id, **self.query(Figure))
        return Response(status=204)


class Stats(Endpoint):
    @extend_schema(responses=list_of(OwnStat))
    def get(self, request: Request, campaign_id: int) -> Response:
        require_gm(self.reader.state, self.reader.member, "see what new sheets start with")
        results = [
            {"name": stat.name, "start": stat.start, "characters": [each.id for each in stat.holders]}
            for stat in own_stats(self.reader.state)
        ]
        return Response({"results": results, "next": None})

    @extend_schema(request=NewStat, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Unless it is named, a sheet that has the stat already keeps its value."""
        sheet_rules.define_stat(self.user, campaign_id, **self.body(NewStat))
        return Response(status=204)

    @extend_schema(parameters=[Figure], responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        sheet_rules.remove_stat(self.user, campaign_id, **self.query(Figure))
        return Response(status=204)
