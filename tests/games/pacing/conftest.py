from datetime import UTC, datetime, timedelta

import pytest
import time_machine


class Clock:
    """Stands still until it is moved. Each move is followed by what beat and a worker would do."""

    def __init__(self, traveller):
        self._traveller = traveller

    def go_to(self, moment):
        from games import tasks

        self._traveller.move_to(moment)
        tasks.tidy()
        tasks.sweep()
        self._traveller.shift(tasks.GRACE + timedelta(seconds=1))
        tasks.sweep()
        self._traveller.move_to(moment)

    def wait(self, **span):
        self.go_to(datetime.now(UTC) + timedelta(**span))


@pytest.fixture
def clock(tasks_run_here):
    # A Monday, six days before New York's clocks go forward.
    with time_machine.travel(datetime(2027, 3, 8, 12, tzinfo=UTC), tick=False) as traveller:
        yield Clock(traveller)
