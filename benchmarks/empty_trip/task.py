"""The task with nothing to do."""

from celery import shared_task

from games.broker.hints import hint_after_commit


@shared_task(name="games.tasks.do_nothing")
def do_nothing(campaign_id: int) -> None:
    hint_after_commit(campaign_id, "log")
