"""What the turn's poster does: close it, claim it, narrate it and ask for it to be published."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from django.http import Http404

from accounts.models import User
from engine.audience import shared
from engine.commands.turn import CloseTurn, require_turn_poster
from engine.events.forum import MAIN_TEXT
from engine.refusal import OutOfTurn, Refusal
from games.live.hints import hint_after_commit
from games.models import Desk
from games.store.writer import Writer
from games.writes.acting import acting
from games.writes.composition import Addressees, Composition, compose, tidied
from games.writes.worker_calls import call_for

OVERTAKEN = "The game changed after that draft was made. Look over the new draft, then publish again."


class AlreadyPublished(OutOfTurn):
    pass


@contextmanager
def at_desk(
    user: User, campaign_id: int, turn: int, *, take_over: bool = False
) -> Iterator[tuple[Writer, Desk]]:
    """Closes the turn if it is open, and claims it for the user."""
    with acting(user, campaign_id) as (writer, member):
        require_turn_poster(writer.state, member)
        now = writer.state.turn.number
        if turn > now:
            raise Http404(f"Turn {turn} has not opened. Turn {now} is in play.")
        if turn < now:
            raise AlreadyPublished(f"Turn {turn} has been published.")
        writer.do(CloseTurn(member))
        desk, _ = Desk.objects.get_or_create(campaign=writer.campaign, turn_seq=writer.campaign.turn_seq)
        _claim(writer, desk, member, take_over)
        yield writer, desk
        desk.save()


def resolve_turn(
    user: User,
    campaign_id: int,
    turn: int,
    *,
    publish: bool = False,
    narration: Mapping[int, str] | None = None,
    draft: str = "",
    take_over: bool = False,
) -> None:
    """Asks a worker for a draft, or to publish. With `draft`, a key, only that very draft is published.

    Repeating it is harmless: the first request to publish wins, and a published turn is left alone.
    """
    try:
        with at_desk(user, campaign_id, turn, take_over=take_over) as (writer, desk):
            if desk.wanted == Desk.Wanted.PUBLISH:
                return
            _keep_narration(desk, narration or {})
            is_fresh = desk.draft_key == desk.key(writer.campaign)
            if publish:
                if draft and draft != desk.key(writer.campaign):
                    raise OutOfTurn(OVERTAKEN)
                compose_narration(writer, desk)
                desk.approved_key = draft
            if publish or not is_fresh:
                call_for(desk, Desk.Wanted.PUBLISH if publish else Desk.Wanted.DRAFT)
    except AlreadyPublished:
        return


def narrate(user: User, campaign_id: int, turn: int, narration: Mapping[int, str]) -> None:
    """Keeps the words as they are, even half-written: they are checked on publishing."""
    with at_desk(user, campaign_id, turn) as (_, desk):
        require_unsent(desk)
        _keep_narration(desk, narration)


def release_claim(user: User, campaign_id: int, turn: int) -> None:
    """The turn stays closed, for someone else to post."""
    with at_desk(user, campaign_id, turn) as (_, desk):
        require_unsent(desk)
        desk.poster = None
        desk.revision += 1
        hint_after_commit(campaign_id, "desk")


def require_unsent(desk: Desk) -> None:
    if desk.wanted == Desk.Wanted.PUBLISH:
        raise OutOfTurn("This turn is being published. You can edit its post in a moment.")


def compose_narration(writer: Writer, desk: Desk) -> dict[int, Composition]:
    """By section. The narration of an action is as secret as the action."""
    state, author = writer.state, desk.poster
    addressees = Addressees(state, writer.roster, author)
    texts = desk.narration(author)
    sections = {MAIN_TEXT: compose(texts.get(MAIN_TEXT, ""), addressees, author, None)}
    for section, action in state.actions.items():
        character = state.characters[section]
        audience = shared(action.audience, character.audience)
        # An empty section is written too, so that the narration can be added after publishing.
        if state.viewer(author).sees(audience):
            sections[section] = compose(texts.get(section, ""), addressees, author, audience, character)
    return sections


def _claim(writer: Writer, desk: Desk, member: int | None, take_over: bool) -> None:
    holder, state = desk.holder, writer.state
    if holder not in (None, member):
        if desk.wanted == Desk.Wanted.PUBLISH:
            raise AlreadyPublished(f"{writer.roster.name_of(holder)} is publishing turn {state.turn.number}.")
        if state.options["open_turns"] and not (take_over and state.is_gm(member)):
            raise OutOfTurn(f"{writer.roster.name_of(holder)} has claimed turn {state.turn.number}.")
    desk.touched_at = writer.now
    if desk.poster != member:
        # Whoever posts the turn earns its karma, so the draft changes with the claim.
        desk.poster = member
        desk.revision += 1
        call_for(desk, Desk.Wanted.DRAFT)


def _keep_narration(desk: Desk, narration: Mapping[int, str]) -> None:
    texts = desk.narration(desk.poster) | {section: tidied(text) for section, text in narration.items()}
    try:
        tidied("".join(texts.values()))
    except Refusal as error:
        raise Refusal(f"The turn's narration is too long in all. {error}") from error
    desk.narrations[str(desk.poster)] = {str(section): text for section, text in texts.items() if text}
