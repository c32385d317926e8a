"""Starting whichever of Postgres and Valkey the environment does not supply."""

import fcntl
import os
import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from turnpost.host.child import Child
from turnpost.host.postgres import Postgres, database_url
from turnpost.host.valkey import Valkey, redis_url

# A socket's whole path must fit in 103 bytes, and each client has its own idea of quoting in a URL.
PLAIN_PATH = re.compile(r"[A-Za-z0-9_./-]{1,75}")


@dataclass
class LocalServers:
    children: list[Child] = field(default_factory=list)
    urls: dict[str, str] = field(default_factory=dict)


@contextmanager
def local_servers(data: Path, environment: Mapping[str, str]) -> Iterator[LocalServers]:
    servers = LocalServers()
    with ExitStack() as stack:
        plain = stack.enter_context(_plain_path_to(data))
        if not environment.get("DATABASE_URL"):
            servers.children.append(stack.enter_context(Postgres(data)))
            servers.urls["DATABASE_URL"] = database_url(plain)
        if not environment.get("REDIS_URL"):
            servers.children.append(stack.enter_context(Valkey(data)))
            servers.urls["REDIS_URL"] = redis_url(plain)
        yield servers


@contextmanager
def _plain_path_to(data: Path) -> Iterator[Path]:
    """The folder itself if clients can reach a socket by that path, or else a short private link to it."""
    if PLAIN_PATH.fullmatch(str(data)):
        yield data
        return
    with TemporaryDirectory(prefix="turnpost-", dir="/tmp") as folder:
        link = Path(folder, "data")
        link.symlink_to(data)
        # systemd clears old things out of /tmp, but spares a folder that is locked.
        handle = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX)
            yield link
        finally:
            os.close(handle)
