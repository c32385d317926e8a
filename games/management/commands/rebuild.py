"""`turnpost manage rebuild`: makes every projection again from the log."""

from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from django.db import transaction
from tqdm import tqdm

from games.appending.projector import rebuild
from games.appending.writer import lock
from games.models import Campaign


class Command(BaseCommand):
    help = "Rebuilds rendered posts, search rows, snapshots and state from the log. The site can stay up."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaigns", nargs="*", type=int, metavar="ID", help="by default, all of them")

    def handle(self, *_: Any, campaigns: list[int], **__: Any) -> None:
        known = list(Campaign.objects.order_by("pk").values_list("pk", flat=True))
        if unknown := set(campaigns).difference(known):
            raise CommandError(f"There is no campaign {min(unknown)}.")
        chosen = campaigns or known
        for campaign_id in tqdm(chosen, unit="campaign", disable=None):
            with transaction.atomic():
                rebuild(lock(campaign_id))
        self.stdout.write(f"Rebuilt {len(chosen)} campaign{'' if len(chosen) == 1 else 's'}.")
