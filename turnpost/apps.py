"""Loads the Celery app wherever Django is loaded, so that `shared_task` finds the site's broker."""

from django.apps import AppConfig


class TurnpostConfig(AppConfig):
    name = "turnpost"

    def ready(self) -> None:
        import turnpost.celery  # noqa: F401
