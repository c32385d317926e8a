"""The private Valkey in a data folder."""

from pathlib import Path
from typing import Any

from turnpost.host.account import as_server, make_server_folder
from turnpost.host.child import Child
from turnpost.host.postgres import cluster_version
from turnpost.host.programs import programs

SOCKET = "valkey/socket"
SETTINGS = {
    "port": "0",
    "unixsocket": "socket",
    "unixsocketperm": "700",
    # A message in the broker only hurries work. Whatever it forgets, the sweep finds again in Postgres.
    "save": "",
    "loglevel": "warning",
}


def redis_url(data: Path) -> str:
    return f"unix://{data / SOCKET}"


class Valkey(Child):
    def __init__(self, data: Path) -> None:
        self.socket = data / SOCKET
        settings = [word for name, value in SETTINGS.items() for word in (f"--{name}", value)]
        command = [str(programs(cluster_version(data)) / "valkey-server"), *settings]
        super().__init__("Valkey", command, log=data / "valkey.log", **as_server(self.socket.parent))

    def spawn(self, **options: Any) -> None:
        make_server_folder(self.socket.parent)
        self.socket.unlink(missing_ok=True)
        super().spawn(**options)

    def is_ready(self) -> bool:
        return self.socket.exists()
