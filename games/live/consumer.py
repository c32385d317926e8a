"""One open page of one campaign."""

from typing import Any

from channels.generic.websocket import AsyncJsonWebsocketConsumer
from django.conf import settings

from games.broker.hints import group_of
from games.live.access import AccessRequest, Credentials, admit

NO_ACCESS = 4403


class HintConsumer(AsyncJsonWebsocketConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None, **_: Any) -> None:
        """Clients have nothing to say here: they write through the pages and the API."""

    @property
    def credentials(self) -> Credentials:
        header = dict(self.scope["headers"]).get(b"authorization", b"").decode("latin-1")
        scheme, _, key = header.partition(" ")
        if scheme.lower() == "token":
            return Credentials(token=key.strip())
        session = self.scope["cookies"].get(settings.SESSION_COOKIE_NAME, "")
        # Postgres refuses a NUL, and would refuse with it the query that other sockets share.
        return Credentials(session=session if session.isalnum() else "")


class CampaignConsumer(HintConsumer):
    """Sends `{"kind": "log", "seq": N}` on connecting and after each append that the viewer may see."""

    async def connect(self) -> None:
        campaign_id = self.scope["url_route"]["kwargs"]["campaign_id"]
        self.request = AccessRequest(campaign_id, self.credentials)
        # Join first, so that nothing falls between the first hint and the next.
        self.groups = [group_of(campaign_id)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        reader = await admit(self.request)
        if reader is None:
            await self.close()
            return
        await self.accept()
        await self.send_json({"kind": "log", "seq": reader.seq})

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Channels would first queue each socket for a thread, so that they could not ask together."""
        await (self.hint(message) if message["type"] == "hint" else super().dispatch(message))

    async def hint(self, message: dict[str, Any]) -> None:
        # Asked again for every push, because sessions end, tokens are revoked and campaigns turn private.
        reader = await admit(self.request)
        if reader is None:
            await self.close(NO_ACCESS)
        elif message["user"] in (None, reader.user_id) and any(map(reader.viewer.sees, message["audiences"])):
            await self.send_json({"kind": message["kind"], "seq": reader.seq})
