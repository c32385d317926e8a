"""One open page of one campaign."""

from importlib import import_module
from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings
from django.contrib.auth import get_user
from django.contrib.auth.models import AnonymousUser
from django.http import Http404, HttpRequest

from accounts.tokens import user_for_token
from games.live.hints import group_of
from games.reads.reader import Reader, reader_of
from games.store.roster import Visitor

NO_ACCESS = 4403


class HintConsumer(AsyncJsonWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **_: Any) -> None:
        """Clients have nothing to say here: they write through the pages and the API."""

    def visitor(self) -> Visitor:
        scheme, _, key = (
            dict(self.scope["headers"]).get(b"authorization", b"").decode("latin-1").partition(" ")
        )
        if scheme.lower() == "token":
            return user_for_token(key.strip()) or AnonymousUser()
        request = HttpRequest()
        sessions = import_module(settings.SESSION_ENGINE)
        request.session = sessions.SessionStore(self.scope["cookies"].get(settings.SESSION_COOKIE_NAME))
        return get_user(request)


class CampaignConsumer(HintConsumer):
    """Sends `{"kind": "log", "seq": N}` on connecting and after each append that the viewer may see."""

    async def connect(self) -> None:
        self.campaign_id: int = self.scope["url_route"]["kwargs"]["campaign_id"]
        # Join first, so that nothing falls between the first hint and the next.
        self.groups = [group_of(self.campaign_id)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        reader = await self._reader()
        if reader is None:
            await self.close()
            return
        await self.accept()
        await self.send_json({"kind": "log", "seq": reader.campaign.seq})

    async def hint(self, message: dict[str, Any]) -> None:
        reader = await self._reader()
        if reader is None:
            await self.close(NO_ACCESS)
        elif message["user"] in (None, reader.user.pk) and any(map(reader.viewer.sees, message["audiences"])):
            await self.send_json({"kind": message["kind"], "seq": reader.campaign.seq})

    @database_sync_to_async
    def _reader(self) -> Reader | None:
        """Asked again for every push, because sessions end, tokens are revoked and campaigns turn private."""
        try:
            return reader_of(self.visitor(), self.campaign_id)
        except Http404:
            return None
