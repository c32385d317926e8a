"""Turnpost's own settings, with the empty trip's route and task."""

from turnpost.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.empty_trip.urls"
CELERY_IMPORTS = ["benchmarks.empty_trip.task"]
