"""The played campaigns. They are kept between runs, and play goes on from wherever it was stopped."""

from django.db import transaction
from tqdm import tqdm

from benchmarks.bots import Table
from games.appending.writer import appending
from games.models import Campaign, Notice

# In turns.
SHORT, MIDDLING, LONG = 50, 500, 5000
# In campaigns.
CROWD = 1000


def played(turns: int) -> Table:
    """The campaign of that many published turns."""
    title = f"{turns}-turns"
    row = Campaign.objects.filter(title=title).first()
    with transaction.atomic():
        table = Table(row.pk) if row else Table.start(title)
    _bring_up_to_date(table.id)
    if left := range(table.row.turn, turns + 1):
        for _ in tqdm(left, f"Playing {turns:,} turns", mininterval=5):
            with transaction.atomic():
                table.play_turn()
    return table


def crowd(size: int = CROWD) -> list[int]:
    """Campaigns whose first turn has its actions in."""
    rows = Campaign.objects.filter(title__startswith="crowd-").order_by("pk").values_list("pk", flat=True)
    if left := range(rows.count(), size):
        for number in tqdm(left, f"Starting {size:,} campaigns", mininterval=5):
            with transaction.atomic():
                Table.start(f"crowd-{number}").post_actions()
    for each in rows[:size]:
        _bring_up_to_date(each)
    return list(rows[:size])


def play_all() -> None:
    for turns in (SHORT, MIDDLING, LONG):
        played(turns)
    crowd()
    # As the courier and the players would have, had the turns been days apart.
    Notice.objects.filter(due_at__isnull=False).update(is_read=True, due_at=None)


def _bring_up_to_date(campaign_id: int) -> None:
    """Opening a log rebuilds its projections if they are of an older version."""
    with appending(campaign_id):
        pass
