"""A site's data folder: who is using it, its secret key, and how its site was last started."""

import fcntl
import json
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path
from tempfile import NamedTemporaryFile

import click
from platformdirs import user_data_path

SECRET_KEY_FILE = "secret-key"


def default_data_path() -> Path:
    return Path(os.environ.get("TURNPOST_DATA") or user_data_path("turnpost"))


@dataclass(frozen=True)
class Launch:
    """How `up` started a site, for other commands to reach the same one."""

    address: str
    settings: dict[str, str]
    local_servers: dict[str, str]


class DataFolder:
    def __init__(self, path: Path | None = None) -> None:
        self.path = (path or default_data_path()).expanduser().resolve()
        self._launch_file = self.path / "launch.json"

    @contextmanager
    def claim(self) -> Iterator[Launch | None]:
        """Gives the site that is up on this folder; or else None, and the folder is ours alone."""
        self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        with (self.path / "turnpost.lock").open("a") as lock:
            tries = 0
            while not (running := self._running()):
                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    tries += 1
                    if tries == 50:
                        click.echo(
                            f"Waiting for another turnpost command to finish with {self.path}...", err=True
                        )
                    time.sleep(0.1)
                else:
                    self._furnish()
                    break
            yield running

    @contextmanager
    def announce(self, launch: Launch) -> Iterator[None]:
        """Record a launch. Only its lock says that the site is up, and a kill releases that."""
        with self._replacing(self._launch_file, json.dumps(asdict(launch), indent=2)):
            yield

    def last_launch(self) -> Launch | None:
        try:
            return Launch(**json.loads(self._launch_file.read_text()))
        except FileNotFoundError:
            return None

    def _running(self) -> Launch | None:
        try:
            with self._launch_file.open() as record:
                fcntl.flock(record, fcntl.LOCK_SH | fcntl.LOCK_NB)
        except BlockingIOError:
            return self.last_launch()
        except FileNotFoundError:
            pass
        return None

    def _furnish(self) -> None:
        # The folder itself may be one that others can read, and mail holds sign-in links.
        (self.path / "mail").mkdir(mode=0o700, exist_ok=True)
        if not (self.path / SECRET_KEY_FILE).exists():
            with self._replacing(self.path / SECRET_KEY_FILE, secrets.token_urlsafe(50)):
                pass

    @contextmanager
    def _replacing(self, path: Path, text: str) -> Iterator[None]:
        """Put a whole, private file in place, and keep it locked for the block."""
        with NamedTemporaryFile("w", dir=self.path, delete=False) as draft:
            draft.write(text + "\n")
            draft.flush()
            os.fsync(draft.fileno())
            fcntl.flock(draft, fcntl.LOCK_EX)
            Path(draft.name).replace(path)
            yield
