"""A child that is a fork of this process, and so shares the memory of all that is loaded."""

import gc
import os
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import click

from turnpost.host.child import Child, Process

STOPPING = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


class Fork(Child):
    """Calls `work` in a fork. This process must have no other thread, and no connection to Postgres."""

    def __init__(self, name: str, work: Callable[[], object], keep_open: Collection[int] = ()) -> None:
        super().__init__(name, command=())
        self.work = work
        self.keep_open = keep_open

    def new_process(self, **options: Any) -> Process:
        _flush()
        # The collector writes to each object that it looks at, which would make the fork copy every page.
        gc.freeze()
        # Until the fork has handlers of its own, a signal would make it stop the whole site.
        mask = signal.pthread_sigmask(signal.SIG_BLOCK, STOPPING)
        try:
            if pid := os.fork():
                return _Forked(pid)
            status = 1
            try:
                self._leave_the_parent()
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
                status = _status_of(self.work)
                _flush()
            finally:
                # The `with` blocks around this call are the parent's to leave.
                os._exit(status)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, mask)

    def _leave_the_parent(self) -> None:
        os.setsid()
        for number in STOPPING:
            signal.signal(number, signal.SIG_DFL)
        # The parent's locks and lifelines must end when it does. The numbers stay taken, since the fork has
        # copies of the objects that own them.
        nothing = os.open(os.devnull, os.O_RDWR)
        inherited = {int(each.name) for each in Path("/dev/fd").iterdir()}
        for handle in inherited - {1, 2, nothing, *self.keep_open}:
            os.dup2(nothing, handle, inheritable=handle == 0)


class ForkOnDemand(Fork):
    """Waits to be started until `has_work` says so, and may end by itself."""

    def __init__(self, name: str, work: Callable[[], object], has_work: Callable[[], bool]) -> None:
        super().__init__(name, work)
        self.has_work = has_work

    def __enter__(self) -> Self:
        return self

    @property
    def has_failed(self) -> bool:
        return bool(self._process and self._process.poll())

    def is_needed(self) -> bool:
        return self.has_work()


class _Forked:
    """Answers for a fork as `Popen` does for a command."""

    def __init__(self, pid: int) -> None:
        self.pid = pid
        self._status: int | None = None

    def poll(self) -> int | None:
        if self._status is None:
            ended, status = os.waitpid(self.pid, os.WNOHANG)
            if ended:
                self._status = os.waitstatus_to_exitcode(status)
        return self._status

    def wait(self, timeout: float | None = None) -> int:
        began = time.monotonic()
        while (status := self.poll()) is None:
            if timeout is not None and time.monotonic() - began > timeout:
                raise subprocess.TimeoutExpired(str(self.pid), timeout)
            time.sleep(0.02)
        return status

    def send_signal(self, sig: int) -> None:
        if self.poll() is None:
            os.kill(self.pid, sig)


def _status_of(work: Callable[[], object]) -> int:
    try:
        work()
    except SystemExit as leaving:
        if leaving.code is None or isinstance(leaving.code, int):
            return leaving.code or 0
        click.echo(leaving.code, err=True)
    except click.ClickException as error:
        error.show()
    except BaseException:
        traceback.print_exc()
    else:
        return 0
    return 1


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
