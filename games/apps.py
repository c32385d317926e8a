"""Joins the forum to the accounts app, which knows nothing of it."""

from django.apps import AppConfig
from django.conf import settings
from django.db.models.signals import post_save, pre_delete


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from accounts.personal_data import register_section
        from games.archives.placeholders import make_way_for
        from games.reads import personal_data
        from games.writes.members import forget_account

        for name, rows in personal_data.SECTIONS.items():
            register_section(name, rows)
        pre_delete.connect(forget_account, sender=settings.AUTH_USER_MODEL)
        post_save.connect(make_way_for, sender=settings.AUTH_USER_MODEL)
