"""The Celery app."""

import os

from celery import Celery

from turnpost.heartbeat import Heartbeat

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "turnpost.settings")

app = Celery("turnpost")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks(["games"])
app.steps["consumer"].add(Heartbeat)
# The "current" app is per thread, and requests run in threads of their own.
app.set_default()
