"""Timers."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.state import State
from games.api.endpoint import Body, Endpoint, Shape, idempotent, list_of
from games.api.world.told import Happened, happened, typed_consequences
from games.reads.timers import KnownTimer, known_timers
from games.writes import timers

COUNTS = ["rounds", "turns"]


class Fuse(Shape):
    hidden = serializers.BooleanField()
    again = serializers.CharField(allow_null=True, help_text="Its next length, if it repeats.")
    then = serializers.ListField(child=serializers.CharField())


class Timer(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    left = serializers.IntegerField()
    counts = serializers.ChoiceField(COUNTS)
    scene = serializers.IntegerField(allow_null=True)
    fuse = Fuse(required=False, help_text="Only the GM is given this.")


class NewTimer(Body):
    name = serializers.CharField()
    length = serializers.CharField(help_text="A number or dice.")
    counts = serializers.ChoiceField(COUNTS, default="rounds")
    hidden = serializers.BooleanField(default=False)
    repeats = serializers.BooleanField(default=False)
    scene = serializers.IntegerField(required=False, help_text="By default where the party is.")
    then = typed_consequences("They happen when it runs out.")


class TimerChange(Body):
    hidden = serializers.BooleanField()


class TimerShift(Body):
    amount = serializers.CharField(help_text="A number or dice. It delays the timer, and a minus hastens it.")


def shown_timers(state: State) -> dict[int, dict[str, Any]]:
    return {known.timer.id: _shown(known) for known in known_timers(state)}


def _shown(known: KnownTimer) -> dict[str, Any]:
    timer, fuse = known.timer, known.fuse
    shown: dict[str, Any] = {"id": timer.id, "name": timer.name, "left": timer.left, "counts": timer.counts}
    shown["scene"] = known.scene.id if known.scene else None
    if fuse:
        again = None if fuse.again is None else str(fuse.again)
        shown["fuse"] = {"hidden": fuse.hidden, "again": again, "then": known.then}
    return shown


class Timers(Endpoint):
    @extend_schema(responses=list_of(Timer))
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response({"results": list(shown_timers(self.reader.state).values()), "next": None})

    @extend_schema(request=NewTimer, responses={201: Timer})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        timer = timers.start_timer(self.user, campaign_id, **self.body(NewTimer))
        return Response(shown_timers(self.reader.state).get(timer), 201)


class OneTimer(Endpoint):
    @extend_schema(request=TimerChange, responses=Timer)
    def patch(self, request: Request, campaign_id: int, timer_id: int) -> Response:
        timers.reveal_timer(self.user, campaign_id, timer_id, shown=not self.body(TimerChange)["hidden"])
        return Response(shown_timers(self.reader.state).get(timer_id))

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, timer_id: int) -> Response:
        """Stops it without firing it."""
        timers.stop_timer(self.user, campaign_id, timer_id)
        return Response(status=204)


class ShiftTimer(Endpoint):
    @extend_schema(request=TimerShift, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int, timer_id: int) -> Response:
        """Hastened to 0, it fires."""
        return happened(timers.shift_timer(self.user, campaign_id, timer_id, **self.body(TimerShift)))
