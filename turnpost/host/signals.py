"""Turning the signals that ask us to stop into an exception, so that `with` blocks stop things in order."""

import signal
from types import FrameType


class Stopped(KeyboardInterrupt):
    """Treated everywhere as Ctrl-C is."""


def stop_on_signals() -> None:
    # A shell starts background jobs with SIGINT ignored, so it is set too. SIGHUP stays ignored under nohup.
    signals = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)

    def stop(number: int, frame: FrameType | None) -> None:
        # One Ctrl-C often arrives twice, through make. The second must not cut the stopping short.
        for each in signals:
            signal.signal(each, signal.SIG_IGN)
        raise Stopped

    for each in signals:
        signal.signal(each, stop)
