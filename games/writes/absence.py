"""A player's plans for when they do not post."""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from accounts.models import User
from engine.commands.absence import Lend, SetAway
from engine.commands.seats import seated
from engine.reading.moves import read_move
from engine.world.viewer_filter import seen_by
from games.appending.notices import notify
from games.composing.composition import bare_action
from games.models import StandingOrder
from games.pacing.clock import update_deadline
from games.writes.acting import acting


def set_standing_order(user: User, campaign_id: int, character: int, text: str) -> None:
    """Sets the standing order, or removes it if `text` is empty. It is checked again each time it runs."""
    with acting(user, campaign_id) as (writer, member):
        sheet, text = seated(writer.state, member, character), bare_action(text, "A standing order")
        read_move(seen_by(writer.state.viewer(sheet.member), writer.state), sheet, text)
        StandingOrder.objects.filter(campaign=writer.campaign, character=character).delete()
        if text:
            StandingOrder.objects.create(
                campaign=writer.campaign, character=character, author=member or 0, text=text
            )
            update_deadline(writer, writer.state)


def set_away(user: User, campaign_id: int, character: int, last_day: date | None) -> None:
    """Marks the character as away through `last_day` in the user's time zone, or as back if it is None."""
    with acting(user, campaign_id) as (writer, member):
        until = None
        if last_day:
            day_after = min(last_day, date.max - timedelta(days=3)) + timedelta(days=1)
            until = datetime.combine(day_after, time(), ZoneInfo(user.time_zone)).astimezone(
                writer.now.tzinfo
            )
        writer.do(SetAway(member, character, until, writer.now))


def lend(user: User, campaign_id: int, character: int, to: str | None) -> None:
    """Lends the character to the member named `to`, or gives it back if that is None."""
    with acting(user, campaign_id) as (writer, member):
        borrower = None if to is None else writer.roster.number_named(to)
        if writer.do(Lend(member, character, borrower)):
            sheet = writer.state.characters[character]
            if sheet.member and sheet.member != member:
                how_long = " for now" if to else ""
                notify(writer, "seat", [sheet.member], f"{sheet.name} is yours to play{how_long}.")
