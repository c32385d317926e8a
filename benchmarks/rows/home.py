"""The queries of the pages that list a GM's campaigns, at 60 campaigns against one."""

from collections.abc import Iterator
from functools import partial

from django.urls import reverse

from benchmarks.bots import TURNS_TO_A_NEW_NPC, Table
from benchmarks.browser import Browser, queries_of
from benchmarks.cloning import multiply
from benchmarks.figures import Figure
from benchmarks.rig import COPY, Rig
from games.models import Campaign
from games.writes import desk, resolving

CAMPAIGNS = 60
PAGES = {"The home page": "home", "The list of desks": "resolve_list"}


def home(rig: Rig) -> Iterator[Figure]:
    """Each campaign has unread posts, a retired character, and a draft that waits on the desk."""
    table = Table.start_with_everything("home")
    table.play_turns(TURNS_TO_A_NEW_NPC)
    table.post_actions()
    desk.resolve_turn(table.gm, table.id, table.row.turn)
    resolving.work_on_turn(table.id, table.row.turn_seq)
    client = Browser(table, table.gm).client

    def measure(route: str) -> tuple[int, int]:
        """Returns the page's queries, and how many campaigns it links to."""
        page = client.get(reverse(route)).text
        listed = sum(each.get_absolute_url() in page for each in Campaign.objects.all())
        return queries_of(partial(client.get, reverse(route))), listed

    alone = {route: measure(route) for route in PAGES.values()}
    multiply(COPY, CAMPAIGNS, with_accounts=False)
    for what, route in PAGES.items():
        (one, listed_alone), (many, listed) = alone[route], measure(route)
        assert listed > listed_alone == 1, f"{what} lists {listed_alone}, and then {listed}."
        yield Figure(
            f"{what}, at {CAMPAIGNS} campaigns",
            f"{many} queries with {listed} listed, against {one} at one campaign",
            target="no more",
            is_met=many <= one,
        )
