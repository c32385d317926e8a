"""A campaign's background work that has been set aside."""

from rest_framework import serializers

from games.api.endpoint import Endpoint, operation
from games.api.shapes import Page, Shape, list_of
from games.reads.task_failures import set_aside_in
from games.writes.task_failures import try_again


class FailedTask(Shape):
    id = serializers.IntegerField()
    task = serializers.CharField()
    failures = serializers.IntegerField()
    failed_at = serializers.DateTimeField()


class FailedTasks(Endpoint):
    @operation(answer=list_of(FailedTask), operation_id="campaigns_failed_tasks_list")
    def get(self, campaign_id: int) -> Page:
        """What kept failing and has been set aside. Only a GM is shown any."""
        return Page(set_aside_in(self.reader))


class OneFailedTask(Endpoint):
    @operation()
    def delete(self, campaign_id: int, task_id: int) -> None:
        """Clears it, so that the work is tried again."""
        try_again(self.user, task_id, campaign_id)
