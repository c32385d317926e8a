"""Seats, and the line for them."""

from datetime import timedelta
from typing import Any

import msgspec

from engine.commands import Command, decide
from engine.commands.campaign import Join
from engine.commands.cast import AddCharacter, ClaimCharacter
from engine.commands.seats import holding_seats
from engine.events import fold
from engine.refusal import Refusal
from engine.state import Character, State
from engine.turn import Dice
from games.models import Application
from games.notices import notify
from games.store.writer import Writer

OFFER_DAYS = 7


class WantedCharacter(msgspec.Struct, frozen=True, omit_defaults=True):
    """A new character, or with `claims`, one that the GM prepared."""

    name: str = ""
    stats: dict[str, int] = {}
    sheet: dict[str, Any] = {}
    items: tuple[str, ...] = ()
    claims: int | None = None

    def command(self, member: int, source: Dice | None = None, moment: int = 0) -> Command:
        if self.claims is not None:
            return ClaimCharacter(member, self.claims)
        return AddCharacter(
            member, self.name, self.stats, sheet=self.sheet, items=self.items, source=source, moment=moment
        )

    def tried(self, state: State, member: int) -> tuple[Character, State]:
        """The character as it would be, or the game's refusal. Nothing is written."""
        state = fold(state, decide(state, Join(member, invited=True)))
        after = fold(state, decide(state, self.command(member)))
        return after.characters[self.claims or state.last_id + 1], after


read_wanted = msgspec.json.Decoder(WantedCharacter).decode


def seats_left(state: State) -> float:
    return int(state.options["seats"]) - len(holding_seats(state)) if state.options["seats"] else float("inf")


def seat(writer: Writer, member: int, wanted: WantedCharacter) -> int:
    writer.do(Join(member, invited=True))
    character = wanted.claims or writer.state.last_id + 1
    writer.do(wanted.command(member, writer.seeds, writer.next_seq))
    return character


def move_up(writer: Writer) -> None:
    """Gives each free seat to the next in line. An offer holds its seat until it is taken or runs out."""
    line = Application.objects.filter(campaign=writer.campaign, user__is_active=True)
    offers = line.filter(stage=Application.Stage.OFFERED).count()
    for waiting in line.filter(stage=Application.Stage.WAITING):
        if not writer.state.is_running or seats_left(writer.state) <= offers:
            return
        offers += not _seated(writer, waiting)


def _seated(writer: Writer, waiting: Application) -> bool:
    why = "Make a character to take it."
    if waiting.character:
        wanted = read_wanted(waiting.character)
        try:
            name = wanted.tried(writer.state, waiting.member)[0].name
        except Refusal as refusal:
            why = f"Your character could not be added, so make it again. {refusal}"
        else:
            seat(writer, waiting.member, wanted)
            notify(writer, "seat", [waiting.member], f"A seat is yours: {name} is in the game.")
            waiting.delete()
            return True
    writer.do(Join(waiting.member, invited=True))
    waiting.stage, waiting.offer_ends_at = Application.Stage.OFFERED, writer.now + timedelta(days=OFFER_DAYS)
    waiting.save()
    notify(writer, "seat", [waiting.member], f"A seat is yours for the next {OFFER_DAYS} days. {why}")
    return False
