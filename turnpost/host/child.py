"""One child process that never outlives this one."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, Protocol, Self

from turnpost.host import HostError

# Blocks on a pipe that only this process holds. However we die, the pipe closes and the child's whole
# group is signalled. Unlike Linux's parent-death signal, this reaches grandchildren and works on macOS.
LIFELINE = 'read -r _; kill -s "$0" -- "-$1" 2>/dev/null'


def python_module(name: str, *arguments: str) -> list[str]:
    # -P keeps the current folder, which may hold any `games` or `accounts`, off the import path.
    return [sys.executable, "-P", "-m", name, *arguments]


class Process(Protocol):
    pid: int

    def poll(self) -> int | None: ...
    def wait(self, timeout: float | None = None) -> int: ...
    def send_signal(self, sig: int) -> None: ...


class Child:
    """Started on entering a `with` block and stopped on leaving it."""

    stop_signal = signal.SIGTERM
    orphan_signal = signal.SIGKILL
    seconds_to_start = 120.0
    seconds_to_stop = 15.0

    def __init__(
        self, name: str, command: Sequence[str | Path], log: Path | None = None, **options: Any
    ) -> None:
        self.name = name
        self.command = command
        self.log = log
        self.options = options
        self._process: Process | None = None
        self._lifeline: subprocess.Popen[bytes] | None = None

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pid(self) -> int:
        assert self._process
        return self._process.pid

    @property
    def is_alive(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def has_failed(self) -> bool:
        return not self.is_alive

    @property
    def has_finished(self) -> bool:
        return self._process is not None and self._process.poll() == 0

    def is_needed(self) -> bool:
        return True

    def is_ready(self) -> bool:
        return True

    def start(self) -> None:
        try:
            self.spawn()
            self._wait_until_ready()
        except BaseException:
            self.stop()
            raise

    def spawn(self, **options: Any) -> None:
        if self.log:
            log = os.open(self.log, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600)
            options |= {"stdout": log, "stderr": log}
        try:
            self._process = self.new_process(**self.options, **options)
        finally:
            if self.log:
                os.close(log)
        self._lifeline = subprocess.Popen(
            ["/bin/sh", "-c", LIFELINE, self.orphan_signal.name.removeprefix("SIG"), str(self._process.pid)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )

    def new_process(self, **options: Any) -> Process:
        # In a session of its own it does not hear Ctrl-C, so we choose the order of stopping.
        return subprocess.Popen(self.command, stdin=subprocess.DEVNULL, start_new_session=True, **options)

    def wait(self) -> int:
        assert self._process
        return self._process.wait()

    def stop(self) -> None:
        if self._process:
            self._process.send_signal(self.stop_signal)
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(self.seconds_to_stop)
            # Whatever is left of its group: the pool of a worker that was killed, or one that hangs.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
        if self._lifeline:
            self._lifeline.kill()
            self._lifeline.communicate()
        self._process = self._lifeline = None

    def _wait_until_ready(self) -> None:
        deadline = time.monotonic() + self.seconds_to_start
        while not self.is_ready():
            if not self.is_alive or time.monotonic() > deadline:
                raise HostError(f"{self.name} did not start.{self._last_words()}")
            time.sleep(0.02)

    def _last_words(self) -> str:
        if not self.log:
            return ""
        lines = self.log.read_text(errors="replace").splitlines()[-3:]
        return f" The end of {self.log}:\n" + "\n".join(lines)
