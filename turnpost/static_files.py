"""Styles, scripts and fonts: serving them, and naming them in pages."""

from collections.abc import Callable
from functools import cache

from asgiref.sync import async_to_sync, sync_to_async
from django.conf import settings
from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

Handler = Callable[[HttpRequest], HttpResponseBase]


def middleware(get_response: Handler) -> Handler:
    """ServeStatic is asynchronous, so every request that passed through it would change threads twice."""
    prefix = str(settings.STATIC_URL)

    # It lists every file as it starts, so it waits until one is asked for.
    @cache
    def server() -> Handler:
        return async_to_sync(ServeStaticMiddleware(sync_to_async(get_response)))

    return lambda request: (server() if request.path_info.startswith(prefix) else get_response)(request)


class Storage(StaticFilesStorage):
    """Works out each file's address once."""

    def __init__(self) -> None:
        super().__init__()
        self.url = cache(super().url)  # type: ignore[method-assign]
