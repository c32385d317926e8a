"""What is stored for the turn in play: its seeds, its desk, and the draft's facts, encoded a line each."""

from collections.abc import Iterable
from datetime import datetime

from django.db import connection

from engine.events import Fact, log
from engine.turn.seeds import Seeds
from games.models import Campaign, Desk

_SEEDS = "SELECT public, secret FROM games_turnseeds WHERE campaign_id = %s AND turn_seq = %s"
_DESK = "SELECT * FROM games_desk WHERE campaign_id = %s AND turn_seq = %s"


def current_seeds(campaign: Campaign) -> Seeds:
    with connection.cursor() as cursor:
        cursor.execute(_SEEDS, [campaign.pk, campaign.turn_seq])
        return Seeds(*cursor.fetchone())


def current_desk(campaign: Campaign) -> Desk | None:
    return next(iter(Desk.objects.raw(_DESK, [campaign.pk, campaign.turn_seq])), None)


def write_draft(facts: Iterable[Fact], at: datetime) -> str:
    return "".join(log.encode(log.Body(at, each.event, each.audience, each.cause)) + "\n" for each in facts)


def read_draft(text: str) -> list[Fact]:
    # Not splitlines(), which also breaks at separators that JSON leaves unescaped in a name.
    return [log.read_body(line).fact for line in text.split("\n")[:-1]]
