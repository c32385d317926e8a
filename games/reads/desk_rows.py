"""A row of the desk: one character's action, the ruling on it, and its lines in the draft."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from django.utils.safestring import SafeString

from engine.play.telling import Line
from engine.reading.composer import misreading
from engine.reading.tactics import write_tactic
from engine.turn.rulings import action_key
from engine.world.action import Action, Question
from engine.world.audience import is_chosen
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State
from games.composing.choices import action_in_words
from games.composing.desk_work import ruling_in_words
from games.composing.typed_rulings import (
    TypedChange,
    TypedRuling,
    TypedRulings,
    TypedStep,
)
from games.reads.creatures import reminders_on
from games.reads.desk_offers import Accepted, DeskOffer, Offers
from games.reads.post_action import ACTION_TAG
from games.reads.posts import SeenPost, seen, visible_posts
from games.reads.reader import Reader
from games.rendering.outcome import line_html
from games.rendering.pieces import ShownRoll
from games.store.post_record import ProseLookup


@dataclass
class DraftLine:
    line: Line
    html: SafeString
    # On the first line of each consequence that the GM may change.
    change: TypedChange | None


@dataclass
class DeskRow:
    character: Character
    action: Action | None
    # What a ruling on this action must name.
    key: str
    text: str
    tactic: str
    question: str
    reactions: str
    ruling: TypedRuling
    problem: str
    is_held: bool
    lines: list[DraftLine]
    # Those made in the action's own post.
    rolls: list[ShownRoll]
    # That post, if the action was chosen for it and is not in its text.
    prose_post: SeenPost | None
    move_in_words: str
    # The player's posts since the GM's question.
    replies: list[SeenPost]
    narration: str
    # Why an action that looks like a move does not run as it reads.
    caution: str
    # The words of the character's later actions, which wait behind this one in free play.
    queued: list[str]
    offer: DeskOffer | None
    accepted: Accepted | None
    reminders: list[Entry]
    # Whether it has a place in the order of play.
    plays: bool = False
    # A missing player's, which has nothing to rule on until a reading is accepted.
    is_only_a_post: bool = False

    @property
    def has_work(self) -> bool:
        return bool(self.narration) or not self.ruling.is_blank

    @property
    def is_sure(self) -> bool:
        """Not once someone has decided: by ruling on it, or by choosing free text over its readings."""
        return self.offer is not None and self.offer.is_sure and self.ruling.is_blank and not self.prose_post

    @property
    def is_ruled_a_move(self) -> bool:
        return any(step.move for step in self.ruling.steps)

    @property
    def ruling_in_words(self) -> str:
        return ruling_in_words(self.ruling)

    @property
    def is_secret(self) -> bool:
        return self.action is not None and is_chosen(self.action.audience)

    @property
    def is_sealed(self) -> bool:
        return self.action is not None and self.action == self.action.sealed()

    @property
    def steps(self) -> tuple[TypedStep, ...]:
        return self.ruling.steps or (TypedStep(),)


class RowReader:
    """Makes the rows of one desk, from the work on it that its reader may see."""

    def __init__(
        self,
        reader: Reader,
        whole_state: State,
        prose: ProseLookup,
        shown: TypedRulings,
        problems: Mapping[int, str],
        narration: Mapping[int, str],
        offers: Offers | None,
    ) -> None:
        self._reader, self._is_gm, self._whole_state = reader, reader.viewer.is_gm, whole_state
        self._prose, self._offers = prose, offers
        self._shown, self._problems, self._narration = shown, problems, narration

    def row(self, character: Character) -> DeskRow:
        state, key = self._reader.state, character.id
        action = state.waiting_action(key)
        plan = state.screen.plans.get(key)
        question = state.questions.get(key)
        current = action_key(state, key)
        ruling = self._shown.rows.get(key)
        text = self._prose.text(action.prose if action else None)
        post = self._posts.get(action.post) if action else None
        prose_post = post if post and ACTION_TAG not in post.html else None
        return DeskRow(
            character,
            action,
            current,
            text,
            write_tactic(state, plan.tactic) if plan and not action else "",
            self._prose.text(question.prose if question else None),
            self._prose.text(character.reactions_prose if self._is_gm else None),
            ruling if ruling and ruling.action == current else TypedRuling(current),
            self._problems.get(key, ""),
            character.scene in self._shown.held,
            [],
            post.rolls if post else [],
            prose_post,
            action_in_words(state, action) if action and prose_post else "",
            self._replies(character, question),
            self._narration.get(key, ""),
            self._caution(character, action, text),
            [self._prose.text(each.prose) for each in state.queued_by(key)],
            self._offers.open.get(key) if self._offers else None,
            self._offers.accepted.get(key) if self._offers else None,
            reminders_on(self._reader, character),
        )

    def _caution(self, character: Character, action: Action | None, text: str) -> str:
        if not (self._is_gm and action and text) or action.move or action.choice:
            return ""
        return misreading(self._whole_state, action.by, character.id, text)

    @cached_property
    def _posts(self) -> dict[int | None, SeenPost]:
        state = self._reader.state
        posts = [each.post for each in (*state.actions.values(), *state.late_actions.values())]
        return {
            each.id: each
            for each in seen(self._reader, visible_posts(self._reader, seq__in=posts), len(posts))
        }

    def _replies(self, character: Character, question: Question | None) -> list[SeenPost]:
        asked_in = question and self._prose.post_of(question.prose)
        if not asked_in:
            return []
        since = visible_posts(self._reader, author=character.member, seq__gt=asked_in, standing="shown")
        return seen(self._reader, since.order_by("seq"), 3)

    def lines(self, lines: list[Line], changes: dict[str, TypedChange]) -> list[DraftLine]:
        shown, keyed = [], {""}
        for line in (each for each in lines if self._reader.viewer.sees(each.audience)):
            change = changes.get(line.key, TypedChange()) if self._is_gm and line.key not in keyed else None
            keyed.add(line.key)
            shown.append(DraftLine(line, line_html(line, self._prose), change))
        return shown
