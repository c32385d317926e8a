"""Ends a worker that has had no task for a while, which gives back the memory that its tasks took."""

import os
import signal
import time
from typing import Any

from celery.bootsteps import StartStopStep
from celery.signals import task_postrun, task_prerun

SECONDS_UNTIL_REST = 10


class Rest(StartStopStep):
    """For a pool of threads, whose tasks run in this process."""

    requires = ("celery.worker.consumer.tasks:Tasks",)
    timer: Any = None

    def __init__(self, parent: Any, **options: Any) -> None:
        super().__init__(parent, **options)
        self.running: set[str] = set()
        self.last_busy = time.monotonic()
        task_prerun.connect(self._begun)
        task_postrun.connect(self._ended)

    def start(self, parent: Any) -> None:
        self.timer = parent.timer.call_repeatedly(1, self.end_if_idle)

    def stop(self, parent: Any) -> None:
        if self.timer:
            self.timer.cancel()

    def end_if_idle(self) -> None:
        if not self.running and time.monotonic() - self.last_busy > SECONDS_UNTIL_REST:
            # Celery finishes a task that has begun meanwhile, and the sweep finds one that it drops.
            os.kill(os.getpid(), signal.SIGTERM)

    def _begun(self, task_id: str, **_: object) -> None:
        self.running.add(task_id)

    def _ended(self, task_id: str, **_: object) -> None:
        self.last_busy = time.monotonic()
        self.running.discard(task_id)
