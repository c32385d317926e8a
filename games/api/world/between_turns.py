"""The GM's adjustments, called rolls and passing time."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.durations import read_duration
from engine.refusal import Refusal
from engine.rulings import Check
from games.api.endpoint import Body, Endpoint, idempotent
from games.api.world.told import Happened, character_ids, happened, typed_consequences
from games.writes import adjustments


class Adjustment(Body):
    consequences = typed_consequences("They all happen, or none does.")
    reason = serializers.CharField(default="", allow_blank=True)
    secret_reason = serializers.BooleanField(default=False)
    about = serializers.IntegerField(required=False, help_text="Whom a line that names nobody is about.")


class CalledRoll(Body):
    name = serializers.CharField()
    dice = serializers.CharField(help_text="Such as 1d20+@dex.")
    against = serializers.IntegerField(default=None, allow_null=True)
    at_most = serializers.BooleanField(default=False, help_text="Whether low rolls succeed.")
    characters = character_ids("By default the whole party.")
    on_success = typed_consequences("“self”, or no name, is whoever rolled.")
    on_failure = typed_consequences("“self”, or no name, is whoever rolled.")


class PassingTime(Body):
    rounds = serializers.IntegerField(required=False, help_text="By default one.")
    duration = serializers.CharField(required=False, help_text="In place of rounds: “two hours”, “1d 6h”.")
    scene = serializers.IntegerField(required=False, help_text="By default every scene.")


class Adjustments(Endpoint):
    @extend_schema(request=Adjustment, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Changes anything in the game, at once."""
        body = self.body(Adjustment)
        return happened(adjustments.adjust(self.user, campaign_id, body.pop("consequences"), **body))


class Rolls(Endpoint):
    @extend_schema(request=CalledRoll, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Calls for a roll from the party now, outside any turn."""
        body = self.body(CalledRoll)
        check = Check(body.pop("dice"), body.pop("against"), body.pop("at_most"))
        return happened(adjustments.call_for_roll(self.user, campaign_id, check=check, **body))


class Time(Endpoint):
    @extend_schema(request=PassingTime, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Lets up to a year go by. Everything comes out as it would round by round."""
        body = self.body(PassingTime)
        if "duration" in body and "rounds" in body:
            raise Refusal("Give rounds or a duration, not both.")
        rounds = read_duration(body["duration"]) if "duration" in body else body.get("rounds", 1)
        return happened(adjustments.pass_time(self.user, campaign_id, rounds, body.get("scene")))
