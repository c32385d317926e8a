"""A campaign's deadlines."""

import calendar
from datetime import timedelta
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import models
from games.api.endpoint import Body, Endpoint, idempotent
from games.reads.reader import Reader
from games.writes import schedule as writes

WEEKDAYS = [day.lower() for day in calendar.day_abbr]


class Weekday(serializers.ChoiceField):
    """“wed”, “Wed” or “Wednesday”."""

    def to_internal_value(self, data: Any) -> Any:
        spellings = dict(zip((day.lower() for day in calendar.day_name), WEEKDAYS, strict=True))
        typed = str(data).strip().lower()
        return WEEKDAYS.index(super().to_internal_value(spellings.get(typed, typed)))


class Pace(Body):
    turn_seconds = serializers.IntegerField(required=False, allow_null=True, help_text="From 10 up.")
    weekdays = serializers.ListField(
        child=Weekday(WEEKDAYS), required=False, help_text="In place of turn_seconds."
    )
    hour = serializers.TimeField(required=False, allow_null=True)
    time_zone = serializers.CharField(required=False, help_text="By default, the caller's own.")
    skip_weekends = serializers.BooleanField(required=False)
    close_when_ready = serializers.BooleanField(required=False)
    on_deadline = serializers.ChoiceField(models.Schedule.Then.values, required=False)


class Schedule(Pace):
    deadline = serializers.DateTimeField(allow_null=True)
    paused = serializers.BooleanField()
    asleep = serializers.BooleanField(help_text="Autopilot has stopped until someone acts.")


class DeadlineChange(Body):
    extend_seconds = serializers.IntegerField(required=False, min_value=1, max_value=10**8)
    paused = serializers.BooleanField(required=False)


def shown_schedule(reader: Reader) -> dict[str, Any]:
    schedule = reader.schedule or models.Schedule()
    return {
        "turn_seconds": schedule.turn_seconds,
        "weekdays": [WEEKDAYS[day] for day in schedule.weekdays],
        "hour": schedule.hour and schedule.hour.isoformat(),
        "time_zone": schedule.time_zone,
        "skip_weekends": schedule.skip_weekends,
        "close_when_ready": schedule.close_when_ready,
        "on_deadline": schedule.on_deadline,
        "deadline": schedule.deadline_at and schedule.deadline_at.isoformat(),
        "paused": schedule.is_paused,
        "asleep": schedule.is_asleep,
    }


class CampaignSchedule(Endpoint):
    @extend_schema(responses=Schedule)
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response(shown_schedule(self.reader))

    @extend_schema(request=Pace, responses=Schedule)
    def put(self, request: Request, campaign_id: int) -> Response:
        writes.set_pace(self.user, campaign_id, writes.Pace(**self.body(Pace)))
        return Response(shown_schedule(self.reader))


class Deadline(Endpoint):
    @extend_schema(request=DeadlineChange, responses=Schedule)
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Extends the open turn's deadline, or pauses the clock, or starts it again."""
        body = self.body(DeadlineChange)
        if len(body) != 1:
            raise serializers.ValidationError("Give either extend_seconds or paused.")
        if "paused" in body:
            writes.set_paused(self.user, campaign_id, paused=body["paused"])
        else:
            writes.extend_deadline(self.user, campaign_id, timedelta(seconds=body["extend_seconds"]))
        return Response(shown_schedule(self.reader))
