"""The mail server that the soak's notices go to, on loopback."""

import asyncio
import socket
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from email import message_from_bytes, policy
from typing import Any

from aiosmtpd.controller import Controller


class MailServer:
    def __init__(self) -> None:
        self.mail_to: dict[str, list[str]] = defaultdict(list)
        self.is_stalling = self.has_stalled = False
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    @contextmanager
    def running(self) -> Iterator[None]:
        controller = Controller(self, "127.0.0.1", self.port, server_hostname="localhost", ready_timeout=60)
        controller.start()
        try:
            yield
        finally:
            controller.stop()

    async def handle_RCPT(self, server: Any, session: Any, envelope: Any, address: str, options: Any) -> str:
        while self.is_stalling:
            self.has_stalled = True
            await asyncio.sleep(0.01)
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server: Any, session: Any, envelope: Any) -> str:
        body = message_from_bytes(envelope.content, policy=policy.default).get_content()
        for address in envelope.rcpt_tos:
            self.mail_to[address.partition("@")[0]].append(body)
        return "250 OK"
