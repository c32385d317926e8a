"""How large each row is. The quick scale is for trying the rows out, and its figures prove nothing."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Scale:
    name: str
    # The campaigns with threads and a battle map.
    short_turns: int
    long_turns: int
    long_posts: int
    folded_events: int
    # The shorter of the two campaigns that are archived. The other is ten times as long.
    archived_turns: int
    stored_turns: int
    # Campaigns on one deadline, and tables of the mixed load: how many are played, and how many in all.
    crowd: tuple[int, int]
    tables: tuple[int, int]
    load_steps: int
    step_pages: int
    sockets: int
    # The share of its full rounds that a row runs.
    effort: float

    def rounds(self, full: int) -> int:
        return max(1, round(full * self.effort))


FULL = Scale(
    "full",
    short_turns=20,
    long_turns=500,
    long_posts=10_000,
    folded_events=50_000,
    archived_turns=20,
    stored_turns=60,
    crowd=(40, 1000),
    tables=(4, 240),
    load_steps=3,
    step_pages=60,
    sockets=1000,
    effort=1,
)
QUICK = Scale(
    "quick",
    short_turns=7,
    long_turns=30,
    long_posts=250,
    folded_events=2000,
    archived_turns=2,
    stored_turns=20,
    crowd=(4, 40),
    tables=(1, 16),
    load_steps=2,
    step_pages=4,
    sockets=20,
    effort=0.25,
)
LONG = replace(FULL, name="long", long_turns=5000, folded_events=100_000)
# At any scale, since its pages slow down with its length and ours do not.
PEERS_POSTS = FULL.long_posts
SCALES = {each.name: each for each in (FULL, QUICK, LONG)}
