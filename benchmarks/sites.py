"""A real `turnpost up`, of this commit or the earlier one, on one of the benchmark's databases."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil
from django.conf import settings

from benchmarks import databases
from benchmarks.installs import Install
from turnpost.host.child import Child


class _Up(Child):
    @property
    def address(self) -> str:
        assert self.log
        found = re.search(r"Turnpost is up at http://(\S+)\s", self.log.read_text(errors="replace"))
        return found[1] if found else ""

    def is_ready(self) -> bool:
        return bool(self.address)

    def stop(self) -> None:
        """Kills them all, since a stop in order takes seconds and their data is thrown away."""
        if self.is_alive:
            supervisor = psutil.Process(self.pid)
            for process in (supervisor, *supervisor.children(recursive=True)):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        super().stop()


@contextmanager
def turnpost_up(install: Install, database: str, workers: int, *, joining: str = "") -> Iterator[str]:
    """Yields its host and port. Given a site's address to join, it runs only a web process and workers."""
    environment = os.environ | {
        "DATABASE_URL": databases.url_of(database),
        "TURNPOST_SECRET_KEY": str(settings.SECRET_KEY),
        "TURNPOST_WORKERS": str(workers),
    }
    with TemporaryDirectory(prefix="turnpost-bench-", dir="/tmp") as folder:
        command = [str(install.programs / "turnpost"), "up", "--data", f"{folder}/data", "--port", "0"]
        if joining:
            environment["TURNPOST_URL"] = f"http://{joining}"
            command += ["--only", "web", "--only", "worker"]
        log = Path(folder, "up.log")
        with _Up("turnpost up", command, log, env=environment, cwd=install.source) as site:
            try:
                yield site.address
            except Exception as error:
                error.add_note(f"The end of the site's log:\n{log.read_text(errors='replace')[-3000:]}")
                raise
