"""The GM's adjustments, called rolls and passing time."""

from rest_framework import serializers

from engine.durations import read_duration
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.turn.rulings import Check
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body
from games.api.world.shapes import Happened, character_ids, typed_consequences
from games.writes import adjustments
from games.writes.announcing import Announcement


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
    @operation(body=Adjustment, answer=Happened)
    def post(self, campaign_id: int) -> Announcement:
        """Changes anything in the game, at once."""
        return adjustments.adjust(self.user, campaign_id, self.body.pop("consequences"), **self.body)


class Rolls(Endpoint):
    @operation(body=CalledRoll, answer=Happened)
    def post(self, campaign_id: int) -> Announcement:
        """Calls for a roll from the party now, outside any turn."""
        check = Check(self.body.pop("dice"), self.body.pop("against"), self.body.pop("at_most"))
        return adjustments.call_for_roll(self.user, campaign_id, check=check, **self.body)


class Time(Endpoint):
    @operation(body=PassingTime, answer=Happened)
    def post(self, campaign_id: int) -> Announcement:
        """Lets up to a year go by. Everything comes out as it would round by round."""
        body = self.body
        if "duration" in body and "rounds" in body:
            raise Refusal("Give rounds or a duration, not both.")
        minute = ruleset_named(self.reader.state.ruleset).rounds_a_minute
        rounds = read_duration(body["duration"], minute) if "duration" in body else body.get("rounds", 1)
        return adjustments.pass_time(self.user, campaign_id, rounds, body.get("scene"))
