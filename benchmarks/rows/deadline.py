"""A crowd of campaigns on autopilot that share one deadline."""

from collections import Counter
from collections.abc import Iterator
from statistics import median, quantiles
from time import perf_counter

import httpx
from django.utils import timezone

from benchmarks.browser import Browser
from benchmarks.campaigns import CROWD, SHORT, crowd, played
from benchmarks.figures import Figure, ms
from benchmarks.rig import Rig, wait_until
from games.limits import POSTS_PER_PAGE
from games.models import Campaign, Event, Schedule


def deadline(rig: Rig) -> Iterator[Figure]:
    yield _meet_it(rig, 1)
    rig.start_afresh()
    yield _meet_it(rig, 2)


def _meet_it(rig: Rig, workers: int) -> Figure:
    campaigns, table = crowd(), played(SHORT)
    waiting = Campaign.objects.filter(pk__in=campaigns, turn=1)
    cookie = {"Cookie": Browser(table, table.players[0]).cookie}
    with rig.site(workers) as site, httpx.Client(headers=cookie, timeout=60, trust_env=False) as reader:

        def read_page() -> float:
            start = perf_counter()
            response = reader.get(f"http://{site.address}/campaigns/{table.id}/")
            assert response.text.count("<article") == POSTS_PER_PAGE
            return perf_counter() - start

        def all_are_out() -> bool:
            meanwhile.append(read_page())
            return not waiting.exists()

        idle = median(read_page() for _ in range(30))
        meanwhile: list[float] = []
        due = timezone.now()
        Schedule.objects.bulk_create(
            Schedule(campaign_id=each, turn_seconds=86_400, on_deadline="publish", deadline_at=due)
            for each in campaigns
        )
        wait_until(all_are_out, seconds=300, pause=0.25)
        seconds = (timezone.now() - due).total_seconds()
    published = Event.objects.filter(campaign_id__in=campaigns, type="turn_published")
    once = list(Counter(published.values_list("campaign_id", flat=True)).values()).count(1)
    return Figure(
        f"{CROWD:,} campaigns on one deadline, {'one worker' if workers == 1 else 'two workers'}",
        f"{once:,} published once, {CROWD / seconds:.1f} turns a second; "
        f"a page meanwhile {ms(median(meanwhile))}, "
        f"95% within {ms(quantiles(meanwhile, n=20)[-1])} ({ms(idle)} when idle)",
        target="all, once",
        is_met=once == CROWD,
    )
