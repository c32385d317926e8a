"""A campaign's deadlines."""

import calendar
from datetime import timedelta
from typing import Any

from rest_framework import serializers

from games import models
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body, Shown, StoredTime
from games.reads.reader import Reader
from games.writes import schedule as writes

WEEKDAYS = [day.lower() for day in calendar.day_abbr]


class Weekday(serializers.ChoiceField):
    """“wed”, “Wed” or “Wednesday”."""

    def to_internal_value(self, data: Any) -> Any:
        spellings = dict(zip((day.lower() for day in calendar.day_name), WEEKDAYS, strict=True))
        typed = str(data).strip().lower()
        return WEEKDAYS.index(super().to_internal_value(spellings.get(typed, typed)))

    def to_representation(self, value: Any) -> str:
        return WEEKDAYS[int(value)]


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
    deadline = StoredTime(allow_null=True)
    paused = serializers.BooleanField()
    asleep = serializers.BooleanField(help_text="Autopilot has stopped until someone acts.")


class DeadlineChange(Body):
    extend_seconds = serializers.IntegerField(required=False, min_value=1, max_value=10**8)
    paused = serializers.BooleanField(required=False)


def shown_schedule(reader: Reader) -> Shown:
    row = reader.schedule or models.Schedule()
    return Shown(row, deadline=row.deadline_at, paused=row.is_paused, asleep=row.is_asleep)


class CampaignSchedule(Endpoint):
    @operation(answer=Schedule)
    def get(self, campaign_id: int) -> Shown:
        return shown_schedule(self.reader)

    @operation(body=Pace, answer=Schedule)
    def put(self, campaign_id: int) -> Shown:
        writes.set_pace(self.user, campaign_id, writes.Pace(**self.body))
        return shown_schedule(self.reader)


class Deadline(Endpoint):
    @operation(body=DeadlineChange, answer=Schedule)
    def post(self, campaign_id: int) -> Shown:
        """Extends the open turn's deadline, or pauses the clock, or starts it again."""
        body = self.body
        if len(body) != 1:
            raise serializers.ValidationError("Give either extend_seconds or paused.")
        if "paused" in body:
            writes.set_paused(self.user, campaign_id, paused=body["paused"])
        else:
            writes.extend_deadline(self.user, campaign_id, timedelta(seconds=body["extend_seconds"]))
        return shown_schedule(self.reader)
