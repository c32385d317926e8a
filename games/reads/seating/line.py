"""The character that someone wants to play, the seats that are left, and the line for them."""

from typing import Any

import msgspec
from django.db.models import QuerySet

from engine.commands.campaign import Join
from engine.commands.cast import AddCharacter, ClaimCharacter
from engine.commands.command import Command, decide
from engine.commands.seats import holding_seats
from engine.events import fold
from engine.turn.seeds import Dice
from engine.world.character import Character
from engine.world.state import State
from games.models import Application, Campaign
from games.reads.seating.approval import gm_entries_on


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
        """Returns the character and the state as they would be, or raises a refusal. Nothing is written."""
        state = fold(state, decide(state, Join(member, invited=True)))
        after = fold(state, decide(state, self.command(member)))
        return after.characters[self.claims or state.last_id + 1], after

    def gm_entries(self, state: State, made: Character) -> list[str]:
        """Returns the GM's entries that the player put on the sheet. A prepared character has none."""
        return gm_entries_on(state, made) if self.claims is None else []


read_wanted = msgspec.json.Decoder(WantedCharacter).decode


def seats_left(state: State) -> float:
    return int(state.options["seats"]) - len(holding_seats(state)) if state.options["seats"] else float("inf")


def line_of(campaign: Campaign) -> QuerySet[Application]:
    """Returns the campaign's applications, except those of banned users."""
    return Application.objects.filter(campaign=campaign, user__is_active=True)
