"""Sends the tasks of CELERY_BEAT_SCHEDULE from a worker's own timer, which saves a process."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from celery.bootsteps import StartStopStep
from kombu.exceptions import OperationalError

from turnpost.heartbeat import SECONDS_BETWEEN_BEATS, leave_sign


class Beat(StartStopStep):
    """Runs in the worker's parent process, which takes no task itself, so no slow task holds it up."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timers: Sequence[Any] = ()

    def start(self, parent: Any) -> None:
        leave_sign("beat")
        every = parent.timer.call_repeatedly
        schedule = parent.app.conf.beat_schedule.values()
        self.timers = [
            every(SECONDS_BETWEEN_BEATS, leave_sign, ["beat"]),
            *(every(entry["schedule"], _send, [parent.app, entry]) for entry in schedule),
        ]

    def stop(self, parent: Any) -> None:
        for timer in self.timers:
            timer.cancel()


def _send(app: Any, entry: dict[str, Any]) -> None:
    # The worker reports a lost broker itself.
    with suppress(OperationalError):
        app.tasks[entry["task"]].apply_async(**entry["options"])
