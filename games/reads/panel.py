"""The turn at a glance, as the thread's side panel and the composer show it."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from engine import karma
from engine.report import Balance, Status, balances, status_block
from engine.state import Action, Character
from games.models import Desk
from games.reads.reader import Reader


@dataclass
class Seat:
    character: Character
    action: Action | None
    late_action: Action | None
    is_own: bool
    turn_is_open: bool

    @property
    def next_action(self) -> Action | None:
        """The action that can still be changed."""
        return self.action if self.turn_is_open else self.late_action


@dataclass
class Panel:
    reader: Reader

    @property
    def is_open(self) -> bool:
        return self.reader.state.turn.phase == "open"

    @cached_property
    def seats(self) -> list[Seat]:
        reader, state = self.reader, self.reader.state
        return [
            Seat(
                each,
                state.actions.get(each.id),
                state.late_actions.get(each.id),
                each in reader.own_characters,
                self.is_open,
            )
            for each in state.cast()
            if not each.is_npc
        ]

    @cached_property
    def desk(self) -> Desk | None:
        campaign = self.reader.campaign
        return (
            None
            if self.is_open
            else Desk.objects.filter(campaign=campaign, turn_seq=campaign.turn_seq).first()
        )

    @property
    def holder(self) -> str:
        return self.reader.roster.name_of(self.desk.holder if self.desk else None)

    @property
    def action_price(self) -> Fraction | None:
        """Not known while the turn is closed: a late action's price depends on how that turn comes out."""
        state = self.reader.state
        return karma.action_price(state) if state.options["karma"] and self.is_open else None

    @property
    def balances(self) -> list[Balance]:
        return balances(self.reader.state)

    @property
    def status(self) -> list[Status]:
        return [each for each in status_block(self.reader.state) if each.figures]
