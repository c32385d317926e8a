"""Registers the app's schema extension and settings checks with Django."""

from django.apps import AppConfig


class AccountsConfig(AppConfig):
    name = "accounts"

    def ready(self) -> None:
        from accounts import checks, token_schema  # noqa: F401
