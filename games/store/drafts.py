"""What is stored for the turn in play: its seeds, its desk, and the draft's facts, encoded a line each."""

from collections.abc import Iterable
from datetime import datetime

from engine.events import Fact, log
from engine.turn.seeds import Seeds
from games.models import Campaign, Desk, TurnSeeds


def current_seeds(campaign: Campaign) -> Seeds:
    row = TurnSeeds.objects.get(campaign=campaign, turn_seq=campaign.turn_seq)
    return Seeds(bytes(row.public), bytes(row.secret))


def current_desk(campaign: Campaign) -> Desk | None:
    return Desk.objects.filter(campaign=campaign, turn_seq=campaign.turn_seq).first()


def write_draft(facts: Iterable[Fact], at: datetime) -> str:
    return "".join(log.encode(log.Body(at, each.event, each.audience, each.cause)) + "\n" for each in facts)


def read_draft(text: str) -> list[Fact]:
    # Not splitlines(), which also breaks at separators that JSON leaves unescaped in a name.
    return [log.read_body(line).fact for line in text.split("\n")[:-1]]
