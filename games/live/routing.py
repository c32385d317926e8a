"""The websocket routes."""

from typing import Any

from channels.generic.websocket import AsyncWebsocketConsumer
from channels.routing import URLRouter
from channels.security.websocket import AllowedHostsOriginValidator
from channels.sessions import CookieMiddleware
from django.urls import path, re_path

from games.live.consumer import CampaignConsumer
from games.live.notices import NoticesConsumer


class NoSuchRoute(AsyncWebsocketConsumer):
    async def connect(self) -> None:
        await self.close()


websocket_urlpatterns: list[Any] = [
    path("ws/campaigns/<int:campaign_id>/", CampaignConsumer.as_asgi()),  # type: ignore[arg-type]
    path("ws/notices/", NoticesConsumer.as_asgi()),  # type: ignore[arg-type]
    re_path("", NoSuchRoute.as_asgi()),  # type: ignore[arg-type]
]
_for_programs = CookieMiddleware(URLRouter(websocket_urlpatterns))
_for_browsers = AllowedHostsOriginValidator(_for_programs)


async def websocket_application(scope: Any, receive: Any, send: Any) -> None:
    """Only browsers send an Origin, and only they would send a cookie on another site's behalf."""
    application = _for_browsers if b"origin" in dict(scope["headers"]) else _for_programs
    await application(scope, receive, send)
