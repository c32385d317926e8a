"""A bare HTTP client. It shares the site's cores, so it does as little as it can."""

import asyncio
from typing import NamedTuple

PATIENCE = 20


class Answer(NamedTuple):
    head: bytes
    body: bytes


class WrongStatus(Exception):
    pass


async def request(address: str, path: str, header: str, body: str = "", status: int = 200) -> Answer:
    """Makes one request on a connection of its own, as a proxy does by default. With a body it is a POST."""
    host, port = address.split(":")
    lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.0", f"Host: {address}", header]
    if body:
        kind = "json" if body.startswith("{") else "x-www-form-urlencoded"
        lines += [f"Content-Type: application/{kind}", f"Content-Length: {len(body)}"]
    async with asyncio.timeout(PATIENCE):
        reader, writer = await asyncio.open_connection(host, int(port))
        try:
            writer.write("\r\n".join([*lines, "", body]).encode())
            head, _, answer = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
    if head[9:12] != str(status).encode():
        raise WrongStatus(f"{path.split('?')[0].split('/')[-2]}/ answered {head[9:12].decode() or 'nothing'}")
    return Answer(head, answer)
