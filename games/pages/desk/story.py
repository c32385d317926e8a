"""The desk's button that starts the narration from the story's own sentences."""

from accounts.models import User
from engine.events.forum import MAIN_TEXT
from engine.refusal import OutOfTurn, Refusal
from games import markup
from games.reads.desk import DeskView
from games.reads.reader import Reader
from games.writes import desk as writes


def start_narration(user: User, reader: Reader, turn: int) -> None:
    """Adds, under whatever is written already, each paragraph that the narration does not have yet."""
    view = DeskView(reader)
    if not view.key:
        raise OutOfTurn("The draft is being made again. Press the button once it is ready.")
    if not view.public_story:
        raise Refusal("Nothing in this turn is known to everyone, so there is nothing to start from.")
    written = view.narration.get(MAIN_TEXT, "")
    fresh = (each for each in map(markup.literal, view.public_story) if each not in written)
    narration = {**view.narration, MAIN_TEXT: "\n\n".join([written, *fresh])}
    writes.keep_work(user, reader.campaign.pk, turn, narration, version=view.work_key)
