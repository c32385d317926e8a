"""The private Postgres in a data folder."""

import fcntl
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path
from typing import IO, Any

from turnpost.host import HostError
from turnpost.host.account import as_server, make_server_folder, require_a_named_user, seen_from_inside
from turnpost.host.child import Child
from turnpost.host.programs import programs

VERSION = "17"
SETTINGS = {
    # No TCP. The socket lies in the cluster's own folder, whose mode keeps other users out.
    "listen_addresses": "",
    "unix_socket_directories": ".",
    "port": "5432",
    # Most appends store the campaign's whole state, and the default method is several times slower.
    "default_toast_compression": "lz4",
    "log_checkpoints": "off",
    # A failed statement may hold a player's private words.
    "log_min_error_statement": "panic",
    "log_error_verbosity": "terse",
}
# Lines of postmaster.pid, from Postgres's pidfile.h.
SOCKET_FOLDER_LINE, STATUS_LINE = 4, 7


def database_url(data: Path) -> str:
    return f"postgresql://turnpost@/turnpost?host={data / 'postgres'}&port={SETTINGS['port']}"


def cluster_version(data: Path) -> str:
    """A cluster stays on the major version that made it: no other can read its files."""
    stamp = data / "postgres" / "PG_VERSION"
    return stamp.read_text().strip() if stamp.exists() else VERSION


class Postgres(Child):
    # Its "fast" shutdown, which does not wait for clients to leave.
    stop_signal = orphan_signal = signal.SIGINT
    seconds_to_stop = 60.0

    def __init__(self, data: Path) -> None:
        self.cluster = data / "postgres"
        self.programs = programs(cluster_version(data))
        settings = [f"--{name}={value}" for name, value in SETTINGS.items()]
        command = [str(self.programs / "postgres"), "-D", seen_from_inside(self.cluster), *settings]
        super().__init__("Postgres", command, log=data / "postgres.log", **as_server(self.cluster))

    def spawn(self, **options: Any) -> None:
        # Every Postgres process inherits this lock, so getting it proves that the last of them has gone.
        with self.cluster.with_suffix(".lock").open("a") as lock:
            self._wait_for(lock)
            if not self.cluster.exists():
                self._create(lock)
            make_server_folder(self.cluster)
            self._clear_pid_files()
            super().spawn(pass_fds=[lock.fileno()], **options)

    def is_ready(self) -> bool:
        return self.is_alive and self._pid_file_line(STATUS_LINE) == "ready"

    def _wait_for(self, lock: IO[str]) -> None:
        deadline = time.monotonic() + self.seconds_to_stop
        while time.monotonic() < deadline:
            try:
                return fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                time.sleep(0.05)
        raise HostError(
            f"An earlier Postgres (process {self._pid_file_line(0) or 'unknown'}) is still using "
            f"{self.cluster}. Stop it and try again."
        )

    def _create(self, lock: IO[str]) -> None:
        """Build the cluster aside and rename it, so that a kill leaves either none or a whole one."""
        require_a_named_user()
        draft = self.cluster.with_suffix(".new")
        shutil.rmtree(draft, ignore_errors=True)
        make_server_folder(draft)
        inside = seen_from_inside(draft)
        # Sorting by bytes keeps indexes valid across system upgrades; letter case still follows Unicode.
        letters = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
        locale = ["--encoding=UTF8", "--locale=C", f"--lc-ctype={letters}"]
        steps = [
            (["initdb", "-D", inside, "--username=turnpost", "--auth=trust", *locale], ""),
            (
                ["postgres", "--single", "-D", inside, "--exit_on_error=on", "postgres"],
                "CREATE DATABASE turnpost",
            ),
        ]
        for (program, *arguments), script in steps:
            done = subprocess.run(
                [self.programs / program, *arguments],
                input=script,
                capture_output=True,
                text=True,
                pass_fds=[lock.fileno()],
                **as_server(draft),
            )
            if done.returncode:
                raise HostError(f"Could not create the database in {self.cluster}: {done.stderr.strip()}")
        draft.rename(self.cluster)

    def _clear_pid_files(self) -> None:
        """After a hard kill they name a zombie, or a reused id, which Postgres takes for a live server.

        A Postgres that somebody started by hand holds no lock of ours, so its file is left to stop us.
        """
        if self._pid_file_line(SOCKET_FOLDER_LINE) == SETTINGS["unix_socket_directories"]:
            (self.cluster / "postmaster.pid").unlink()
            (self.cluster / f".s.PGSQL.{SETTINGS['port']}.lock").unlink(missing_ok=True)

    def _pid_file_line(self, number: int) -> str:
        try:
            return (self.cluster / "postmaster.pid").read_text().splitlines()[number].strip()
        except (FileNotFoundError, IndexError):
            return ""
