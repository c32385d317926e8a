"""One open page of a signed-in user, whose masthead counts their unread notices."""

from typing import Any

from channels.db import database_sync_to_async

from accounts.models import User
from games.broker.notice_hints import group_of
from games.live.access import users_behind
from games.live.consumer import NO_ACCESS, HintConsumer
from games.reads.notices import unread_count


class NoticesConsumer(HintConsumer):
    """Sends `{"kind": "notices", "unread": N}` on connecting and after each change."""

    async def connect(self) -> None:
        user = await database_sync_to_async(self._user)()
        if user is None:
            await self.close()
            return
        self.groups = [group_of(user.pk)]
        await self.channel_layer.group_add(self.groups[0], self.channel_name)
        await self.accept()
        await self.hint({})

    async def hint(self, message: dict[str, Any]) -> None:
        unread = await self._unread()
        if unread is None:
            await self.close(NO_ACCESS)
        else:
            await self.send_json({"kind": "notices", "unread": unread})

    @database_sync_to_async
    def _unread(self) -> int | None:
        user = self._user()
        return unread_count(user) if user else None

    def _user(self) -> User | None:
        return users_behind([self.credentials]).get(self.credentials)
