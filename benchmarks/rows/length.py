"""The same play in a long campaign and in a short one."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import median

from benchmarks.bots import Table
from benchmarks.browser import Browser
from benchmarks.campaigns import played
from benchmarks.figures import Figure, seconds_of, times_as_long
from benchmarks.rig import Rig

TURNS = 20


class Stopwatch:
    """Plays a campaign on, timing each thing that its people do."""

    def __init__(self, table: Table) -> None:
        self.table, self.published = table, table.row.turn - 1
        self.browsers = {user: Browser(table, user) for user in table.players}
        self.choices = Random(0)
        self.times: dict[str, list[float]] = defaultdict(list)

    def play_turn(self) -> None:
        times, reader = self.times, self.choices.choice(list(self.browsers.values()))
        times["The last page"].append(reader.read_thread())
        times["Posting"] += [self.browsers[user].post(text) for user, text in self.table.next_posts()]
        times["Resolving and publishing"].append(seconds_of(self.table.publish))
        times["The state at any turn"].append(reader.read_turn(self.choices.randint(1, self.published)))


def length(rig: Rig) -> Iterator[Figure]:
    long, short = Stopwatch(played("long")), Stopwatch(played("short"))
    for _ in range(rig.scale.rounds(TURNS)):
        long.play_turn()
        short.play_turn()
    for what, times in long.times.items():
        yield times_as_long(
            f"{what}, {long.published:,} turns against {short.published}",
            median(times),
            median(short.times[what]),
            1.2,
        )
