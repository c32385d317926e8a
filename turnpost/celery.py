"""The Celery app."""

import os
from typing import Any

from celery import Celery
from celery.signals import task_prerun
from django.db import close_old_connections

from turnpost.heartbeat import Heartbeat

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turnpost.settings")

app = Celery("turnpost")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games"])
app.steps["consumer"].add(Heartbeat)
# The "current" app is per thread, and requests run in threads of their own.
app.set_default()


@task_prerun.connect
def _check_the_connection(task: Any, **_: object) -> None:
    """Celery reuses a connection without looking at it, even one to a Postgres that has since restarted."""
    if not task.request.is_eager:
        close_old_connections()
