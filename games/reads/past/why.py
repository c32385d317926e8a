"""Why a figure is what it is: each change that the reader may see, with its cause and its rolls."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import takewhile

from django.db.models import QuerySet
from django.http import Http404
from msgspec.structs import replace

from engine import events
from engine.events import Cause
from engine.events.history import DerivedNoted
from engine.events.log import Body
from engine.events.own_rules import BandReached
from engine.events.ruling import Adjusted, Narrated, StepBegun
from engine.events.turn import ActionTaken, Rolled
from engine.events.world import TimerEnded
from engine.history.figures import KINDS, Difference, figures_of
from engine.names import did_you_mean, name_key
from engine.play.wording import present_derived
from engine.world.character import Character
from games.models import Event, FigureChange, Retcon
from games.models.snapshots import state_at
from games.reads.posts import visible_posts
from games.reads.reader import Reader, whole_state_of
from games.store.logged_events import read_events
from games.store.post_record import ProseLookup

MOST_ROLLS = 8
# A change's rolls and notes are looked for among so many events before it.
LOOK_BACK = 60


@dataclass
class Reason:
    """The cause of a change. `words` are the action or the GM's reason, and `notes` come from the rules."""

    cause: str
    words: str = ""
    is_ruling: bool = False
    # The post that declared the action, where the outcome is told in another.
    action_post: int | None = None
    rolls: list[Rolled] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


@dataclass
class SeenChange:
    row: FigureChange
    reason: Reason
    undone_by: int | None
    # None also if the reader may not open it.
    post: int | None

    @property
    def difference(self) -> Difference:
        return Difference(self.row.figure, self.row.before, self.row.after)


class SheetHistory:
    def __init__(self, reader: Reader, character: Character) -> None:
        self.reader, self.character = reader, character
        self._prose = ProseLookup(reader.campaign.pk)

    @cached_property
    def present(self) -> dict[str, str]:
        return figures_of(replace(self.character, derived=present_derived(self.reader.state, self.character)))

    @cached_property
    def figures(self) -> dict[str, str]:
        """Every figure that the sheet has or had. A former one is empty."""
        changed = self._rows().values_list("figure", flat=True).distinct().order_by("figure")
        return self.present | {each: "" for each in changed if each not in self.present}

    def figure_named(self, typed: str) -> str:
        """Returns the key of the figure with that key or name."""
        wanted = [name_key(typed), *(f"{kind}:{name_key(typed)}" for kind in KINDS)]
        if typed in self.present:
            return typed
        keys = {name_key(each): each for each in self.figures}
        if found := next((keys[each] for each in wanted if each in keys), None):
            return found
        names = (each.partition(":")[2] for each in self.figures)
        raise Http404(f"{self.character.name} has no figure “{typed[:80]}”.{did_you_mean(typed, names)}")

    def changes(self, figure: str, before: int | None, most: int) -> list[SeenChange]:
        """Returns a figure's changes, newest first, from just before the seq `before`."""
        rows = self._rows().filter(figure=figure).order_by("-seq")
        found = list((rows if before is None else rows.filter(seq__lt=before))[: most + 1])
        retcons = list(Retcon.objects.filter(campaign=self.reader.campaign).order_by("post"))
        posts = visible_posts(self.reader, seq__in=[each.post for each in found])
        readable = set(posts.values_list("seq", flat=True))
        return [
            SeenChange(
                row,
                self._reason(row, since),
                next((each.post for each in retcons if each.undoes(row.seq)), None),
                row.post if row.post in readable else None,
            )
            for row, since in zip(found[:most], [*(each.seq for each in found[1:]), 0], strict=False)
        ]

    def has_changed_since(self, figure: str, seq: int) -> bool:
        return self._rows().filter(figure=figure, seq__gte=seq).exists()

    def _rows(self) -> QuerySet[FigureChange]:
        rows = FigureChange.objects.seen_by(self.reader.viewer)
        return rows.filter(campaign=self.reader.campaign, character=self.character.id)

    def _events(self, row: FigureChange) -> QuerySet[Event]:
        rows = Event.objects.seen_by(self.reader.viewer).filter(campaign=row.campaign_id, post=row.post)
        return rows.filter(seq__range=(row.post or row.seq - LOOK_BACK, row.seq))

    def _reason(self, row: FigureChange, since: int) -> Reason:
        recent = self._events(row).filter(seq__gt=max(since, row.seq - LOOK_BACK))
        *earlier, body = (each.body for each in read_events(recent))
        if isinstance(body.event, DerivedNoted):
            reason = self._action(row, self.character.id) or Reason("")
            reason.cause = "Worked out by the rules as the turn ended"
            return reason
        cause = body.cause or Cause("upkeep")
        if cause.actor is not None:
            reason = self._action(row, cause.actor) or self._without_action(row, cause.actor)
            _add_workings(reason, (each for each in earlier if _is_same_step(each.cause, cause)))
        else:
            reason = self._outside_actions(row, cause, earlier)
            _add_workings(reason, self._leading_up(earlier))
        reason.is_ruling = cause.override and cause.kind != "gm"
        return reason

    def _action(self, row: FigureChange, actor: int) -> Reason | None:
        for seq, body in read_events(self._events(row).filter(type="action_taken"))[::-1]:
            assert isinstance(body.event, ActionTaken)
            if (action := body.event.action).character == actor:
                # The reader saw this action, and so its actor's name, who may be out of sight by now.
                known = self._everyone.get(actor) or state_at(row.campaign_id, seq).characters[actor]
                post = action.post if action.post != row.post else None
                return Reason(f"{known.name}'s action", self._prose.text(action.prose), action_post=post)
        return None

    def _without_action(self, row: FigureChange, actor: int) -> Reason:
        """Explains a change that no visible action made, such as a gift or an edit between turns."""
        known = self.reader.state.characters.get(actor)
        hidden = Event.objects.filter(campaign=row.campaign_id, post=row.post, type="action_taken")
        if known is None or (row.post and hidden.exists()):
            return Reason("Something that you did not see")
        if self._events(row).filter(type="sheet_edited").exists():
            return Reason("An edit by its player")
        return Reason(f"{known.name}'s doing, between turns")

    @cached_property
    def _everyone(self) -> dict[int, Character]:
        return whole_state_of(self.reader.campaign).characters

    def _outside_actions(self, row: FigureChange, cause: Cause, earlier: list[Body[events.Event]]) -> Reason:
        if row.post is None:
            return Reason("A change to the sheet between turns")
        fired = [
            each.event.name for each in earlier if isinstance(each.event, TimerEnded) and each.event.fired
        ]
        if fired and "/timer:" in cause.key:
            return Reason(f"The timer {fired[-1]} ran out")
        if cause.kind != "gm":
            return Reason("The turn's upkeep")
        for _, body in read_events(self._events(row).filter(type="adjusted")):
            assert isinstance(body.event, Adjusted)
            return Reason("The GM's adjustment", self._prose.text(body.event.reason))
        return Reason("The GM's doing")

    def _leading_up(self, earlier: list[Body[events.Event]]) -> list[Body[events.Event]]:
        """Returns the rolls and notes just before a change in upkeep, if any is about this character."""
        run = list(takewhile(lambda each: isinstance(each.event, Rolled | Narrated), reversed(earlier)))[::-1]

        def is_about(event: events.Event) -> bool:
            if isinstance(event, Rolled):
                return event.actor in (None, self.character.id)
            return isinstance(event, Narrated) and self.character.name in event.text

        return run if any(is_about(each.event) for each in run) else []


def _is_same_step(other: Cause | None, cause: Cause) -> bool:
    return other is not None and (other.actor, other.step) == (cause.actor, cause.step)


def _add_workings(reason: Reason, bodies: Iterable[Body[events.Event]]) -> None:
    for body in bodies:
        match body.event:
            case Rolled() as rolled:
                reason.rolls = [*reason.rolls, rolled][-MOST_ROLLS:]
            case Narrated(text) | BandReached(_, text):
                reason.notes.append(text)
            case StepBegun(words=words) if not reason.words:
                reason.words = words
