"""The GM's own meters and stats."""

from rest_framework import serializers

from engine.world import meter as game
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body, Page, Shape, Shown, list_of
from games.api.world.shapes import character_ids, typed_consequences
from games.reads.sheet_rules import OwnMeter, own_meters, own_stats
from games.writes import sheet_rules


class Regeneration(Body):
    struct = game.Regeneration
    help_texts = {
        "amount": "A negative one drains.",
        "period": "In rounds.",
        "only_if": "A condition.",
        "unless": "A condition.",
    }


class Threshold(Body):
    struct = game.Threshold
    help_texts = {
        "rising": "Met at or over its number, not at or under.",
        "condition": "Holds while it is met.",
    }
    then = typed_consequences("They happen each time that it is crossed.")


class Figure(Body):
    name = serializers.CharField()
    character = serializers.IntegerField(default=None, allow_null=True, help_text="By default every sheet.")


class MeterRule(Figure):
    maximum = serializers.IntegerField()
    start = serializers.IntegerField(default=None, allow_null=True, help_text="By default full.")
    regeneration = Regeneration(default=None, allow_null=True)
    thresholds = Threshold(many=True, default=list)
    minimum = serializers.IntegerField(read_only=True)


class NewStat(Figure):
    value = serializers.IntegerField(default=0)


class OwnStat(Shape):
    name = serializers.CharField()
    start = serializers.IntegerField(allow_null=True, help_text="What a new sheet gets, if it gets the stat.")
    characters = character_ids(required=True)


def _shown(meter: OwnMeter) -> Shown:
    thresholds = [Shown(each, then=then) for each, then in meter.thresholds]
    return Shown(meter.rule, character=meter.sheet or None, thresholds=thresholds)


class Meters(Endpoint):
    @operation(answer=list_of(MeterRule))
    def get(self, campaign_id: int) -> Page:
        self.reader.require_gm("see the rules of the meters")
        return Page(_shown(each) for each in own_meters(self.reader.state))

    @operation(body=MeterRule)
    def post(self, campaign_id: int) -> None:
        """Defines a meter, or replaces its rule. Sheets keep their values."""
        body = self.body
        regeneration = game.Regeneration(**body["regeneration"]) if body["regeneration"] else None
        rule = game.MeterRule(body["name"], body["maximum"], body["start"], regeneration)
        thresholds = [sheet_rules.TypedThreshold(**each) for each in body["thresholds"]]
        sheet_rules.define_meter(self.user, campaign_id, rule, thresholds, body["character"])

    @operation(query=Figure)
    def delete(self, campaign_id: int) -> None:
        sheet_rules.remove_meter(self.user, campaign_id, **self.query)


class Stats(Endpoint):
    @operation(answer=list_of(OwnStat))
    def get(self, campaign_id: int) -> Page:
        self.reader.require_gm("see what new sheets start with")
        stats = own_stats(self.reader.state)
        return Page(Shown(stat, characters=[each.id for each in stat.holders]) for stat in stats)

    @operation(body=NewStat)
    def post(self, campaign_id: int) -> None:
        """Unless it is named, a sheet that has the stat already keeps its value."""
        sheet_rules.define_stat(self.user, campaign_id, **self.body)

    @operation(query=Figure)
    def delete(self, campaign_id: int) -> None:
        sheet_rules.remove_stat(self.user, campaign_id, **self.query)
