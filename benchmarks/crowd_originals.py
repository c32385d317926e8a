"""Starts campaigns on autopilot, with their first actions in. Argument: how many.

It is run as a script by the earlier commit too, with that commit's own bots and models.
"""

import sys
from datetime import timedelta

import django
from django.core.management import call_command
from django.utils import timezone


def main(count: int) -> None:
    from benchmarks.bots import Table
    from games.models import Notice, Schedule

    call_command("migrate", verbosity=0, skip_checks=True)
    for number in range(count):
        table = Table.start(f"crowd-{number}")
        table.post_actions()
        later = timezone.now() + timedelta(days=3650)
        Schedule.objects.create(
            campaign_id=table.id, turn_seconds=86_400, on_deadline="publish", deadline_at=later
        )
    Notice.objects.update(is_read=True, due_at=None)


if __name__ == "__main__":
    django.setup()
    main(int(sys.argv[1]))
