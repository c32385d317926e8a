"""The desk as its reader may see it: the actions in hand, the rulings, and the worker's draft."""

from collections.abc import Mapping
from functools import cached_property

from engine.commands.quests import steered
from engine.commands.turn import require_turn_poster
from engine.events import Fact
from engine.events.turn import ActionTaken
from engine.play.report import Balance, Report, report
from engine.play.splitting import split_all
from engine.play.story.passages import public_paragraphs
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.hidden_numbers import hides_numbers
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from games.composing.desk_work import Work, as_shown
from games.composing.narration import narration_problems
from games.composing.typed_rulings import (
    WHOLE_TURN,
    RulingsReader,
    TypedRulings,
    decode_rulings,
)
from games.models import Desk, Prose, StandingOrder
from games.reads.desk_offers import Offers
from games.reads.desk_order import expected_order, npcs_in_the_fight, rolled_order
from games.reads.desk_rows import DeskRow, DraftLine, RowReader
from games.reads.desk_sheets import ChangedFigure, changed_sheets
from games.reads.reader import Reader, whole_state_of
from games.rendering.board.board import Trail, trails_of
from games.rendering.clocks import timer_html
from games.rendering.outcome import worth_telling
from games.store.drafts import current_desk, read_draft
from games.store.post_record import ProseLookup


class DeskView:
    def __init__(
        self, reader: Reader, offers: Offers | None = None, rows: Mapping[int, Desk] | None = None
    ) -> None:
        """With `offers`, rows have their readings, and a missing player who has posted gets a row.

        A list of desks passes `rows`, the `Desk` of each campaign's turn in play, to save a query each.
        """
        require_turn_poster(reader.state, reader.member)
        self.reader, self.is_gm = reader, reader.viewer.is_gm
        self.row = current_desk(reader.campaign) if rows is None else rows.get(reader.campaign.pk)
        self._offers = offers
        self._whole_state = whole_state_of(reader.campaign)
        typed = decode_rulings(self.row.rulings) if self.row else TypedRulings()
        read = RulingsReader(self._whole_state, bytes(self.row.salt) if self.row else b"")
        self._read_rulings = read.read(typed)
        not_yet_stored = {digest: Prose(text=step.text) for digest, step in read.prose.items()}
        self._prose = ProseLookup(reader.campaign.pk, not_yet_stored)
        self.rulings = typed if self.is_gm else TypedRulings()
        self.shown = as_shown(self.rulings)
        self.problems = read.problems if self.is_gm else {}

    @property
    def holder(self) -> str:
        return self.reader.roster.name_of(self.row.holder if self.row else None)

    @property
    def is_mine(self) -> bool:
        """A lapsed claim is still its holder's to pick up, until someone else takes it."""
        return self.row is not None and self.row.poster == self.reader.member

    @property
    def is_publishing(self) -> bool:
        return self.row is not None and self.row.wanted == Desk.Wanted.PUBLISH

    @property
    def problem(self) -> str:
        return self.row.problem if self.row and (self.is_mine or self.is_gm) else ""

    @cached_property
    def narration(self) -> dict[int, str]:
        return self.row.narration(self.reader.viewer) if self.row else {}

    @property
    def work_key(self) -> str:
        return Work(self.narration, self.rulings).version

    @property
    def key(self) -> str:
        """The key of a draft that this reader may see and that has not been overtaken, or nothing."""
        if self.row is None or not (self.is_mine or self.is_gm):
            return ""
        return self.row.draft_key if self.row.draft_key == self.row.key(self.reader.campaign) else ""

    @cached_property
    def _last_facts(self) -> list[Fact]:
        """Of the last draft, even an overtaken one."""
        return read_draft(self.row.draft) if self.row else []

    @cached_property
    def _draft(self) -> Report | None:
        """A GM rules on the whole facts, and any other poster sees them as they will be logged."""
        if not self.key:
            return None
        return report(self._whole_state, self._last_facts) if self.is_gm else self._as_logged()

    def _as_logged(self) -> Report:
        return report(self._whole_state, split_all(self._whole_state, self._last_facts))

    @cached_property
    def after(self) -> State | None:
        return seen_by(self.reader.viewer, self._draft.after) if self._draft else None

    @property
    def trails(self) -> list[Trail]:
        trails = trails_of(self._whole_state, self._last_facts) if self._draft else []
        return [each for each in trails if self.reader.viewer.sees(each.audience)]

    @cached_property
    def public_story(self) -> list[str]:
        self._prose.fetch(action.prose for action in self.reader.state.actions.values())
        told = self._as_logged() if self._draft and hides_numbers(self._whole_state) else self._draft
        return public_paragraphs(self._whole_state, told, self._prose.text) if told else []

    @property
    def karma(self) -> list[Balance]:
        return self._draft.karma if self._draft else []

    @cached_property
    def _row_reader(self) -> RowReader:
        return RowReader(
            self.reader,
            self._whole_state,
            self._prose,
            self.shown,
            self.problems,
            self.narration,
            self._offers,
        )

    @cached_property
    def rows(self) -> list[DeskRow]:
        """Those who play, in their order. After them come the rest, in the order that the post gives them."""
        state = self.reader.state
        drafted = {row.action.character: row for row in self._draft.rows} if self._draft else {}
        if self._draft:
            playing = [key for key, row in drafted.items() if self.reader.viewer.sees(row.audience)]
        elif self.knows_the_order:
            playing = rolled_order(self.reader, self._read_rulings, self._last_drafted)
        else:
            playing = expected_order(self.reader)
        posted = self._offers.open if self._offers else {}
        ruled = [*self.rulings.rows, *self.narration]
        rest = sorted({*state.actions, *npcs_in_the_fight(state), *ruled, *posted})
        cast = {each.id: each for each in state.cast() if not state.in_free_play(each)}
        self._prose.fetch(action.prose for action in state.actions.values())
        rows = [self._row_reader.row(cast[key]) for key in dict.fromkeys([*playing, *rest]) if key in cast]
        for row in rows:
            row.plays = row.character.id in playing
            row.is_only_a_post = bool(
                row.offer and not (row.action or row.plays or row.character.id in ruled)
            )
            if told := drafted.get(row.character.id):
                row.lines = self._row_reader.lines(worth_telling(told, row.text), row.ruling.changes)
        return [row for row in rows if row.plays or row.action or row.has_work or not row.character.is_out]

    @property
    def knows_the_order(self) -> bool:
        """It may hang on the turn's dice, which nobody knows before it closes."""
        return self.reader.state.turn.phase == "closed" and (self.is_mine or self.is_gm)

    @property
    def _last_drafted(self) -> set[int]:
        events = (fact.event for fact in self._last_facts)
        return {event.action.character for event in events if isinstance(event, ActionTaken)}

    @cached_property
    def narration_problems(self) -> dict[int, str]:
        """What would stop each section from being published."""
        return narration_problems(self._whole_state, self.reader.roster, self.reader.member, self.narration)

    @cached_property
    def waiting_in_free_play(self) -> list[DeskRow]:
        state = self.reader.state
        waiting = (
            each for each in state.cast() if state.in_free_play(each) and state.waiting_action(each.id)
        )
        return [self._row_reader.row(each) for each in waiting] if self.is_gm else []

    @property
    def without_row(self) -> list[Character]:
        state, listed = self.reader.state, {row.character.id for row in self.rows if not row.is_only_a_post}
        return [each for each in state.cast() if each.id not in listed and not state.in_free_play(each)]

    @property
    def npcs(self) -> list[Character]:
        return [each for each in self.reader.state.cast() if each.is_npc and not each.is_out]

    @cached_property
    def example(self) -> str:
        """A likely consequence, in this game's own words."""
        meter = next((name for each in self.reader.state.cast() for name in each.meters), None)
        return f"{meter} -1" if meter else "is stunned for 1"

    @cached_property
    def upkeep(self) -> list[DraftLine]:
        """Also what comes of a row that the reader cannot see, as when a hidden foe wounds someone."""
        if self._draft is None:
            return []
        listed = {row.character.id for row in self.rows}
        strays = [
            line for row in self._draft.rows if row.action.character not in listed for line in row.lines
        ]
        return self._row_reader.lines([*strays, *self._draft.upkeep], self.shown.changes)

    @property
    def idle_rulings(self) -> bool:
        """Whether something that the GM typed could not be done, such as taking an item that nobody has."""
        lines = (each.line for lines in (*(row.lines for row in self.rows), self.upkeep) for each in lines)
        return any(line.kind == "skip" and line.override and line.audience == GM_ONLY for line in lines)

    @property
    def timers(self) -> list[str]:
        return [timer_html(each) for each in (self.after or self.reader.state).timers.values()]

    @property
    def missing(self) -> list[str]:
        state, campaign = self.reader.state, self.reader.campaign
        covered = (
            StandingOrder.characters_in(campaign) if self.is_gm and state.turn.phase == "open" else set()
        )
        offers = self._offers.open.values() if self._offers else ()
        notes = dict.fromkeys(covered, " (has a standing order)")
        notes |= {each.character.id: " (has posted)" for each in offers if each.post}
        # The vote gives a quest's hero an action as the turn closes.
        hero = steered(state) if state.turn.phase == "open" else None
        return [each.name + notes.get(each.id, "") for each in state.missing() if each != hero]

    @property
    def turn_problem(self) -> str:
        return self.problems.get(WHOLE_TURN, "")

    @property
    def before_and_after(self) -> list[tuple[Character, list[ChangedFigure]]]:
        return changed_sheets(self.reader.state, self.after or self.reader.state)
