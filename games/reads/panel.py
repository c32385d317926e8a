"""The turn at a glance, as the thread's side panel and the composer show it."""

from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cached_property

from engine.commands.quests import steered
from engine.commands.seats import is_flagged
from engine.mechanics import karma
from engine.play.report import Balance, Status, balances, on_stage
from engine.world.action import Action
from engine.world.character import Character
from engine.world.scene import Scene
from games.models import Desk
from games.reads.past.retcons import actions_to_offer
from games.reads.reader import Reader
from games.reads.tally import Tally
from games.rendering.clocks import timer_html
from games.store.drafts import current_desk
from games.store.undone import UndoneAction


@dataclass
class Seat:
    character: Character
    action: Action | None
    late_action: Action | None
    is_own: bool
    is_late: bool
    in_free_play: bool
    is_asked: bool
    away_until: datetime | None
    # Turns missed in a row, once there are enough to flag the seat.
    missed: int
    # On autopilot with nobody left who can act, only a pass moves the game on.
    must_pass: bool
    is_free_to_claim: bool
    is_steered: bool

    @property
    def next_action(self) -> Action | None:
        """The action that can still be withdrawn."""
        return self.late_action or (None if self.is_late or self.is_asked else self.action)


@dataclass
class Panel:
    reader: Reader

    @property
    def is_open(self) -> bool:
        return self.reader.state.turn.phase == "open"

    @property
    def is_ready(self) -> bool:
        """The turn is open, has an action, and waits for nobody. A quest's vote counts as an action."""
        state = self.reader.state
        if self.is_open and (hero := steered(state)) and state.missing() == [hero]:
            return bool(self.tally.leader)
        return self.is_open and bool(state.actions) and not state.missing()

    @property
    def waits_for_absent_players(self) -> bool:
        """Whether the open turn waits for a character whose player has not come, as after moving in."""
        return self.is_open and any(each.unclaimed for each in self.reader.state.missing())

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.reader, self.reader.state.turn.number)

    @cached_property
    def seats(self) -> list[Seat]:
        reader, state = self.reader, self.reader.state
        closes_itself = bool(reader.schedule and reader.schedule.close_when_ready)
        is_stalled = closes_itself and self.is_open and not (state.missing() or state.actions)
        return [
            Seat(
                each,
                state.actions.get(each.id),
                state.late_actions.get(each.id),
                each in reader.own_characters,
                state.is_late(each.id),
                state.in_free_play(each),
                each.id in state.questions,
                state.seat(each.id).away_until,
                state.seat(each.id).missed if is_flagged(state, each.id) else 0,
                is_stalled and not each.is_out,
                state.is_free_to_claim(each),
                state.seat(each.id).steered,
            )
            for each in state.party()
        ]

    @cached_property
    def own_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.is_own]

    @cached_property
    def first_own_seat(self) -> Seat | None:
        """Of several, the one to show open: the first that the game cannot go on without."""
        awaited = self.reader.awaited
        return next((seat for seat in self.own_seats if seat.character in awaited or seat.must_pass), None)

    @cached_property
    def scenes(self) -> list[tuple[Scene, list[Seat]]]:
        """The scenes that the party is in, each with its seats."""
        grouped = (
            (scene, [seat for seat in self.seats if seat.character.scene == scene.id])
            for scene in self.reader.state.all_scenes()
        )
        return [(scene, seats) for scene, seats in grouped if seats]

    @cached_property
    def undone_actions(self) -> dict[int, UndoneAction]:
        """What the reader's characters did in this turn before a retcon undid it."""
        return actions_to_offer(self.reader) if self.reader.own_characters else {}

    @property
    def is_asked(self) -> bool:
        return any(seat.is_asked and seat.is_own for seat in self.seats)

    @property
    def timers(self) -> list[str]:
        return [timer_html(each) for each in self.reader.state.timers.values()]

    @cached_property
    def desk(self) -> Desk | None:
        return None if self.is_open else current_desk(self.reader.campaign)

    @property
    def holder(self) -> str:
        return self.reader.roster.name_of(self.desk.holder if self.desk else None)

    @property
    def action_price(self) -> Fraction | None:
        """An action's price in karma. It is None in a closed turn, on whose outcome it depends."""
        state = self.reader.state
        return karma.action_price(state) if state.options["karma"] and self.is_open else None

    @property
    def balances(self) -> list[Balance]:
        return balances(self.reader.state)

    @cached_property
    def status(self) -> list[Status]:
        state = self.reader.state
        sheets = (each for each in on_stage(state) if each.figures)
        return sorted(sheets, key=lambda each: state.characters[each.character].is_npc)
