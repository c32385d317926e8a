"""What the GM does to the game between turns: adjusting it, calling for a roll and letting time pass."""

from collections.abc import Sequence
from contextlib import AbstractContextManager

from msgspec.structs import replace

from accounts.models import User
from engine.commands.adjust import Adjust, CallForRoll
from engine.commands.command import decide
from engine.consequence import SELF, Consequence, PassTime, SheetConsequence
from engine.events import Fact
from engine.events.ruling import Adjusted
from engine.reading.consequences.lines import read_consequences
from engine.refusal import Refusal
from engine.secret_marks import require_no_secret
from engine.turn.rulings import Call, Check
from engine.world.screen import EVERY_SHEET
from engine.world.state import State
from games.appending.writer import Writer
from games.writes.acting import acting_as_gm
from games.writes.announcing import Announcement, announce

MAX_REMARK = 2000
# Consequences as typed, or as a form built them.
Effects = Sequence[str | Consequence]


def editing_world(user: User, campaign_id: int) -> AbstractContextManager[tuple[Writer, int]]:
    """Opens the log for a GM. The role is checked first, because a later refusal may name what is hidden."""
    return acting_as_gm(user, campaign_id, "change the world", rate="post")


def read_effects(state: State, effects: Effects, actor: int | None = None) -> tuple[Consequence, ...]:
    return tuple(
        consequence
        for each in effects
        for consequence in (read_consequences(state, each, actor) if isinstance(each, str) else (each,))
    )


def tidy_remark(text: str, what: str) -> str:
    text = " ".join(text.split())
    if len(text) > MAX_REMARK:
        raise Refusal(f"The {what} is too long: it may have {MAX_REMARK:,} characters.")
    return text


def decide_consequences(
    writer: Writer, member: int | None, consequences: Sequence[Consequence]
) -> list[Fact]:
    """Decides the facts of ordinary play, which are shown as neither an adjustment nor a ruling."""
    if not consequences:
        return []
    facts = decide(writer.state, Adjust(member, tuple(consequences), None, writer.seeds, writer.next_seq))
    return [
        replace(each, cause=replace(each.cause, override=False) if each.cause else None)
        for each in facts
        if not isinstance(each.event, Adjusted)
    ]


def apply_and_announce(writer: Writer, member: int, consequences: Sequence[Consequence]) -> Announcement:
    return announce(writer, member, decide_consequences(writer, member, consequences))


def adjust(
    user: User,
    campaign_id: int,
    effects: Effects,
    reason: str = "",
    *,
    secret_reason: bool = False,
    about: int | None = None,
) -> Announcement:
    """Applies the GM's correction and posts it. A line that names nobody applies to `about`."""
    with editing_world(user, campaign_id) as (writer, member):
        state, reason = writer.state, tidy_remark(reason, "reason")
        if not secret_reason:
            require_no_secret(reason, "reason")
        consequences = tuple(_about(each, about) for each in read_effects(state, effects, about))
        facts = decide(
            state, Adjust(member, consequences, None, writer.seeds, writer.next_seq, secret_reason)
        )
        return announce(writer, member, facts, reason=reason, even_to_nobody=True)


def make_happen(user: User, campaign_id: int, effects: Effects) -> Announcement:
    """Applies consequences as part of the story, and not as a correction."""
    with editing_world(user, campaign_id) as (writer, member):
        facts = decide_consequences(writer, member, read_effects(writer.state, effects))
        return announce(writer, member, facts, with_notes=True)


def call_for_roll(
    user: User,
    campaign_id: int,
    name: str,
    check: Check,
    characters: Sequence[int] = (),
    on_success: Effects = (),
    on_failure: Effects = (),
) -> Announcement:
    with editing_world(user, campaign_id) as (writer, member):
        state = writer.state
        succeeded, failed = (read_effects(state, each, EVERY_SHEET) for each in (on_success, on_failure))
        if check.against is None and (succeeded or failed):
            raise Refusal("Nobody succeeds or fails without a number to roll against. Give one.")
        call = Call(name, check, succeeded, failed, tuple(characters))
        facts = decide(state, CallForRoll(member, call, writer.seeds, writer.next_seq))
        return announce(writer, member, facts, even_to_nobody=True)


def pass_time(user: User, campaign_id: int, rounds: int, scene: int | None = None) -> Announcement:
    with editing_world(user, campaign_id) as (writer, member):
        return apply_and_announce(writer, member, [PassTime(rounds, scene)])


def _about(consequence: Consequence, character: int | None) -> Consequence:
    """Replaces "self" with the character, because an adjustment has no actor."""
    if character is not None and isinstance(consequence, SheetConsequence) and consequence.who == SELF:
        return replace(consequence, who=character)
    return consequence
