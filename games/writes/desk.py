"""What the turn's poster does: close it, claim it, rule on it, narrate it and ask for it to be published."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from django.http import Http404
from msgspec.structs import replace

from accounts.models import User
from engine.commands.turn import require_turn_poster
from engine.events import log
from engine.refusal import OutOfTurn, Refusal
from engine.world.audience import only
from engine.world.permissions import require_gm
from games import limits, markup
from games.appending.writer import Writer
from games.broker.hints import hint_after_commit
from games.broker.worker_calls import request_desk_work
from games.composing.desk_work import Merged, Work, merge
from games.composing.narration import narration_problems
from games.composing.typed_rulings import RulingsReader, TypedRulings, decode_rulings
from games.models import Desk
from games.pacing.clock import close_turn
from games.writes.acting import acting
from games.writes.unused_work import keep_rulings, set_stale_rulings_aside

OVERTAKEN = "The game or a ruling changed after that draft. Look over the new one, then publish again."
BAD_RULING = "One of the GM's rulings needs mending before the turn can be published."


class AlreadyPublished(OutOfTurn):
    pass


@contextmanager
def at_desk(
    user: User, campaign_id: int, turn: int, *, take_over: bool = False, may_close: bool = True
) -> Iterator[tuple[Writer, Desk]]:
    """Closes the turn if it is open, and claims it for the user."""
    with acting(user, campaign_id) as (writer, member):
        require_turn_poster(writer.state, member)
        require_in_play(writer.state.turn.number, turn)
        if writer.state.turn.phase == "open" and not may_close:
            raise OutOfTurn(f"Turn {turn} is open, and nobody has claimed it.")
        close_turn(writer, member)
        desk, _ = Desk.objects.get_or_create(campaign=writer.campaign, turn_seq=writer.campaign.turn_seq)
        if desk.wanted == Desk.Wanted.PUBLISH:
            raise AlreadyPublished(f"Turn {turn} is being published. Its post can be edited in a moment.")
        _claim(writer, desk, member, take_over)
        set_stale_rulings_aside(writer, desk)
        yield writer, desk
        desk.save()


def require_in_play(now: int, turn: int) -> None:
    if turn > now:
        raise Http404(f"Turn {turn} has not opened. Turn {now} is in play.")
    if turn < now:
        raise AlreadyPublished(f"Turn {turn} has been published.")


def resolve_turn(
    user: User,
    campaign_id: int,
    turn: int,
    *,
    publish: bool = False,
    narration: Mapping[int, str] | None = None,
    rulings: TypedRulings | None = None,
    draft: str = "",
    take_over: bool = False,
) -> str:
    """Asks a worker to draft or publish the turn. If `draft` gives a key, only that draft is published.

    Repeating it is harmless: the first request to publish wins, and a published turn is left alone.
    Such a request gets a notice, which says that its words were not used.
    """
    with suppress(AlreadyPublished), at_desk(user, campaign_id, turn, take_over=take_over) as (writer, desk):
        _keep_narration(writer, desk, narration or {})
        if rulings is not None:
            _keep_rulings(writer, desk, _with_carried_rows(rulings, decode_rulings(desk.rulings)))
        if publish or rulings is not None:
            _check_rulings(writer, desk)
        if publish:
            if draft and draft != desk.key(writer.campaign):
                raise OutOfTurn(OVERTAKEN)
            _check_narration(writer, desk)
            desk.approved_key = draft
            request_desk_work(desk, Desk.Wanted.PUBLISH)
        else:
            _ask_for_draft(writer, desk)
        return ""
    return f"Turn {turn} was already on its way out, so nothing in this request was used."


def keep_work(
    user: User,
    campaign_id: int,
    turn: int,
    narration: Mapping[int, str],
    ruled: Callable[[TypedRulings], TypedRulings] | None = None,
    version: str = "",
    pressed: Callable[[TypedRulings], TypedRulings] | None = None,
) -> Merged:
    """Keeps what a page has changed since `version`, even half-written. It is checked on publishing.

    `ruled` gives the rulings as the page has them. `pressed` is what its button does, if nothing clashes.
    """
    with at_desk(user, campaign_id, turn) as (writer, desk):
        narrator = writer.state.viewer(desk.poster)
        rulings = decode_rulings(desk.rulings) if narrator.is_gm else TypedRulings()
        stored = Work(desk.narration(narrator), rulings)
        texts = {**stored.narration, **{section: markup.tidy(text) for section, text in narration.items()}}
        merged = merge(version, stored, Work(texts, ruled(rulings) if ruled else rulings))
        _keep_narration(writer, desk, merged.work.narration)
        if ruled:
            rulings = merged.work.rulings
            _keep_rulings(writer, desk, pressed(rulings) if pressed and not merged.has_clash else rulings)
        _ask_for_draft(writer, desk)
    return merged


def release_claim(user: User, campaign_id: int, turn: int) -> None:
    """Gives up the user's claim on the turn, which stays closed for someone else to post."""
    with at_desk(user, campaign_id, turn, may_close=False) as (writer, desk):
        desk.poster = None
        desk.revision += 1
        hint_after_commit(writer.campaign.pk, "desk")


def _claim(writer: Writer, desk: Desk, member: int | None, take_over: bool) -> None:
    state = writer.state
    if (
        desk.holder not in (None, member)
        and state.options["open_turns"]
        and not (take_over and state.is_gm(member))
    ):
        raise OutOfTurn(f"{writer.roster.name_of(desk.holder)} has claimed turn {state.turn.number}.")
    desk.touched_at = writer.now
    if desk.poster != member:
        # Whoever posts the turn earns its karma, so the draft changes with the claim.
        desk.poster = member
        desk.revision += 1


def _ask_for_draft(writer: Writer, desk: Desk) -> None:
    if desk.draft_key != desk.key(writer.campaign):
        request_desk_work(desk, Desk.Wanted.DRAFT)


def _keep_narration(writer: Writer, desk: Desk, narration: Mapping[int, str]) -> None:
    narrator = writer.state.viewer(desk.poster)
    texts = desk.narration(narrator) | {section: markup.tidy(text) for section, text in narration.items()}
    if sum(map(len, texts.values())) > limits.POST_CHARACTERS:
        raise Refusal(f"A turn's narration may have {limits.POST_CHARACTERS:,} characters in all.")
    before = desk.narration(narrator)
    desk.keep_narration(narrator, texts)
    if desk.narration(narrator) != before:
        hint_after_commit(writer.campaign.pk, "desk", [only([desk.poster])])


def _keep_rulings(writer: Writer, desk: Desk, rulings: TypedRulings) -> None:
    require_gm(writer.state, desk.poster, "rule on an action")
    if len(log.encode(rulings)) > limits.POST_CHARACTERS:
        raise Refusal(f"A turn's rulings may have {limits.POST_CHARACTERS:,} characters in all.")
    keep_rulings(desk, rulings)
    set_stale_rulings_aside(writer, desk)


def _with_carried_rows(given: TypedRulings, kept: TypedRulings) -> TypedRulings:
    """Adds the rulings that came with held actions, except for rows that `given` rules on."""
    carried = {key: kept.rows[key] for key in kept.carried if key in kept.rows and key not in given.rows}
    return replace(given, rows=carried | given.rows, carried=tuple(carried))


def _check_rulings(writer: Writer, desk: Desk) -> None:
    reader = RulingsReader(writer.state, bytes(desk.salt))
    reader.read(decode_rulings(desk.rulings))
    # The problem may name something hidden.
    if reader.problems and not writer.state.is_gm(desk.poster):
        raise Refusal(BAD_RULING)
    reader.require_no_problem()


def _check_narration(writer: Writer, desk: Desk) -> None:
    narration = desk.narration(writer.state.viewer(desk.poster))
    for problem in narration_problems(writer.state, writer.roster, desk.poster, narration).values():
        raise Refusal(problem)
