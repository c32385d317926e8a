"""What a player does with a sheet: editing it, giving from it, choosing on it, and its standing reactions."""

from collections.abc import Mapping

from accounts.models import User
from engine.commands.adjust import Give, SetReactions
from engine.commands.command import decide
from engine.commands.sheet_choices import ChooseOnSheet
from engine.commands.sheet_edits import EditSheet
from engine.events import Fact
from engine.world.audience import EVERYONE
from engine.world.permissions import controlled
from games.appending.writer import Writer
from games.writes.acting import acting
from games.writes.adjustments import tidy_remark
from games.writes.announcing import Announcement, announce


def give(
    user: User, campaign_id: int, character: int, to: int, item: str | None = None, count: int = 1
) -> Announcement:
    """Gives an item to another character, or money if `item` is None."""
    with acting(user, campaign_id, rate="post") as (writer, member):
        facts = decide(writer.state, Give(member, character, to, item, count))
        return _announce(writer, member, facts, character)


def edit(
    user: User, campaign_id: int, character: int, numbers: Mapping[str, int], items: Mapping[str, int]
) -> Announcement:
    with acting(user, campaign_id, rate="post") as (writer, member):
        command = EditSheet(member or 0, character, numbers, items, writer.seeds, writer.next_seq)
        return _announce(writer, member, decide(writer.state, command), character)


def choose(user: User, campaign_id: int, character: int, choice: str, option: str) -> Announcement:
    with acting(user, campaign_id, rate="post") as (writer, member):
        facts = decide(writer.state, ChooseOnSheet(member, character, choice, option))
        return _announce(writer, member, facts, character)


def set_reactions(
    user: User, campaign_id: int, character: int, choices: Mapping[str, str], text: str | None = None
) -> None:
    """Sets standing reactions. `text` is a free-form one for the GM, and None leaves it unchanged."""
    with acting(user, campaign_id, rate="post") as (writer, member):
        sheet = controlled(writer.state, member, character)
        prose = sheet.reactions_prose
        if text is not None:
            text = tidy_remark(text, "reaction")
            prose = writer.keep_prose(text, sheet.confidants, None) if text else None
        writer.do(SetReactions(member, character, choices, prose))


def _announce(writer: Writer, member: int | None, facts: list[Fact], character: int) -> Announcement:
    """Announces the facts. All readers see the heading, so it names only a character whom all can see."""
    in_view = writer.state.characters[character].listed_to is EVERYONE
    return announce(writer, member, facts, speaker=character if in_view else None)
