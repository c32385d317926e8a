"""A campaign's background work that has been set aside."""

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games.api.endpoint import Endpoint, Shape, list_of
from games.reads.setbacks import set_aside_in
from games.writes.setbacks import try_again


class FailedTask(Shape):
    id = serializers.IntegerField()
    task = serializers.CharField()
    failures = serializers.IntegerField()
    failed_at = serializers.DateTimeField()


class FailedTasks(Endpoint):
    @extend_schema(operation_id="campaigns_failed_tasks_list", responses=list_of(FailedTask))
    def get(self, request: Request, campaign_id: int) -> Response:
        """What kept failing and has been set aside. Only a GM is shown any."""
        return Response({"results": FailedTask(set_aside_in(self.reader), many=True).data, "next": None})


class OneFailedTask(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, setback_id: int) -> Response:
        """Clears it, so that the work is tried again."""
        try_again(self.user, setback_id, campaign_id)
        return Response(status=204)
