"""Asking for a seat, and the GM's answers: applications and the waitlist."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Max, Q
from django.http import Http404

from accounts.models import User
from accounts.rate_limits import Kind
from engine.commands.campaign import Join
from engine.commands.command import decide
from engine.commands.seats import BringBack, LetBack, require_seat_to_spare, seats_used_up
from engine.events import Fact, log
from engine.events.campaign import MemberJoined
from engine.refusal import OutOfTurn, Refusal
from engine.world.audience import EVERYONE
from engine.world.permissions import require_gm, require_running
from engine.world.thread import private_line
from games.appending.notices import notify
from games.appending.writer import Writer
from games.composing.new_post import NewPost
from games.fingerprints import fingerprint
from games.models import Application
from games.pacing.waitlist import fill_seats_from_waitlist, give_seat, seat
from games.reads.seating.approval import must_apply
from games.reads.seating.line import WantedCharacter, line_of, seats_left
from games.reads.seating.sheet_versions import changes_since
from games.writes.acting import acting, acting_as_gm, writing
from games.writes.posts import add_post

Stage = Application.Stage
EARLIER_SHEETS = 10


class Asked(NamedTuple):
    """The id of the character, if it was seated at once, or else that of the application."""

    character: int | None
    application: int | None
    notice: str


def ask_for_seat(user: User, campaign_id: int, wanted: WantedCharacter, pitch: str = "") -> Asked:
    """Seats the character, or puts it in line. Asking again replaces it, and keeps the place in line.

    A `pitch` is posted in the user's private line to the GM.
    """
    with acting(user, campaign_id, rate="post") as (writer, _):
        state, member = writer.state, writer.roster.enrol(campaign_id, user)
        own = Application.objects.filter(campaign=writer.campaign, member=member).first()
        decide(state, Join(member, invited=own is not None))
        character, sent = wanted.tried(state, member)[0], log.encode(wanted)
        require_seat_to_spare(state, member)
        is_approved = state.is_gm(member) or (own is not None and own.is_approved and own.character == sent)
        needs_approval = not is_approved and (
            must_apply(writer.campaign, state, member, own) or bool(wanted.gm_entries(state, character))
        )
        name = character.name
        if not needs_approval and (state.is_gm(member) or _is_next(writer, own)):
            if own:
                own.delete()
            notice = f"You now play {name}." if wanted.claims else f"{name} has joined the game."
            seated = seat(writer, member, wanted)
            if pitch.strip():
                post_in_line(writer, user, member, pitch)
            return Asked(seated, None, notice)
        own = own or _in_line(writer, user, member)
        if pitch.strip():
            own.pitch = post_in_line(writer, user, member, pitch)
            if needs_approval:
                writer.tell_nobody_of(own.pitch)
        if own.character not in ("", sent):
            own.earlier_characters = [*own.earlier_characters, own.character][-EARLIER_SHEETS:]
        own.character, own.is_approved, own.is_change_asked = sent, is_approved, False
        own.stage = Stage.APPLIED if needs_approval else Stage.WAITING
        own.save()
        if needs_approval:
            text = f"{user.username} has applied to play {name}."
            notify(writer, "desk", state.gms(), text, page="applications")
            return Asked(None, own.pk, f"{name}'s sheet has gone to the GM. You will be told of the answer.")
        place = line_of(writer.campaign).filter(stage=Stage.WAITING, place__lte=own.place).count()
        return Asked(None, own.pk, f"Every seat is taken, so {name} is number {place} on the waitlist.")


def post_in_line(writer: Writer, user: User, member: int, text: str) -> int:
    """Posts in a member's private line to the GM, and returns the post's id."""
    return add_post(writer, user, NewPost(text, private_line(member).id, None)).post


def _is_next(writer: Writer, own: Application | None) -> bool:
    """Whether a seat is held for them, or one is left over after all who are ahead of them."""
    if own and own.offer_ends_at:
        return True
    waiting = Q(stage=Stage.WAITING, place__lt=own.place) if own else Q(stage=Stage.WAITING)
    ahead = line_of(writer.campaign).filter(waiting | Q(offer_ends_at__isnull=False))
    return seats_left(writer.state) > ahead.count()


def put_on_waitlist(user: User, campaign_id: int, username: str) -> Application:
    """Puts a user on the waitlist. This also invites them, and lets them back if they were removed."""
    with acting_as_gm(user, campaign_id, "fill the waitlist", rate="post") as (writer, member):
        require_running(writer.state)
        name = username.strip().removeprefix("@")
        listed = (
            User.objects.filter(username__iexact=name, is_active=True).first() if name.isprintable() else None
        )
        if listed is None:
            raise Refusal(f"Nobody on this site is called “{name[:80]}”. Send them an invitation link first.")
        number = writer.roster.enrol(campaign_id, listed)
        if Application.objects.filter(campaign=writer.campaign, member=number).exists():
            raise Refusal(f"{listed.username} is in line already.")
        if seats_used_up(writer.state, number):
            raise Refusal(f"{listed.username} has a seat already. The settings can allow one player more.")
        writer.do(LetBack(member, number))
        application = _in_line(writer, listed, number)
        application.stage, application.is_invited = Stage.WAITING, True
        application.save()
        fill_seats_from_waitlist(writer)
        return application


def approve(user: User, campaign_id: int, application_id: int, version: str = "") -> None:
    """Approves an application. With `version`, it refuses if the sheet changed after the GM read it."""
    with changing_application(user, campaign_id, application_id, "approve an application") as (
        writer,
        application,
    ):
        if application.stage != Stage.APPLIED:
            return
        if version not in ("", fingerprint(application.character)):
            changes = changes_since(writer.state, application, version)
            name = writer.roster.name_of(application.member)
            raise OutOfTurn(
                " ".join([f"Not approved: {name} changed the sheet after you read it.", *changes])
            )
        require_running(writer.state)
        application.stage, application.is_approved, application.is_change_asked = Stage.WAITING, True, False
        application.save()
        if application.offer_ends_at:
            give_seat(writer, application)
        fill_seats_from_waitlist(writer)
        if Application.objects.filter(pk=application.pk, stage=Stage.WAITING).exists():
            notify(
                writer, "seat", [application.member], "The GM approved your character. It is on the waitlist."
            )


def drop_application(user: User, campaign_id: int, application_id: int) -> None:
    """Deletes an application, which the GM declines or its maker withdraws."""
    with changing_application(user, campaign_id, application_id, "decline an application", own=True) as (
        writer,
        application,
    ):
        if application.user_id != user.pk:
            notify(writer, "seat", [application.member], "The GM has not given you a seat this time.")
        application.delete()
        fill_seats_from_waitlist(writer)


def move_in_line(user: User, campaign_id: int, application_id: int, place: int) -> None:
    """Moves an application to `place` on the waitlist, counted from 1."""
    with changing_application(user, campaign_id, application_id, "reorder the waitlist") as (
        writer,
        application,
    ):
        others = Application.objects.filter(campaign=writer.campaign, stage=Stage.WAITING).exclude(
            pk=application.pk
        )
        line = list(others)
        line.insert(min(max(place, 1) - 1, len(line)), application)
        for each, its_place in zip(line, sorted(each.place for each in line), strict=True):
            each.place = its_place
        Application.objects.bulk_update(line, ["place"])


def bring_back(user: User, campaign_id: int, character: int) -> None:
    """Brings a retired character back, even past the limit on seats."""
    with acting(user, campaign_id) as (writer, member):
        writer.do(BringBack(member, character))


def end_offers(campaign_id: int) -> None:
    with writing(campaign_id) as writer:
        for lapsed in Application.objects.filter(campaign=writer.campaign, offer_ends_at__lte=writer.now):
            if lapsed.stage == Stage.APPLIED:
                # The delay is the GM's, so the application keeps its place.
                lapsed.offer_ends_at = None
                lapsed.save()
                continue
            text = "The seat that was held for you has gone to the next in line."
            notify(writer, "seat", [lapsed.member], text)
            lapsed.delete()
        fill_seats_from_waitlist(writer)


def _in_line(writer: Writer, user: User, member: int) -> Application:
    """Returns an unsaved application, last in line. A newcomer becomes a guest, so as to get notices."""
    if member not in writer.state.members:
        writer.append([Fact(MemberJoined(member, "guest"), EVERYONE)])
    last = Application.objects.filter(campaign=writer.campaign).aggregate(last=Max("place"))["last"]
    return Application(campaign=writer.campaign, user=user, member=member, place=(last or 0) + 1)


@contextmanager
def changing_application(
    user: User, campaign_id: int, application_id: int, to: str, *, own: bool = False, rate: Kind | None = None
) -> Iterator[tuple[Writer, Application]]:
    """Opens the log for a GM, or with `own`, for the applicant too. `to` says what others tried to do."""
    with acting(user, campaign_id, rate=rate) as (writer, member):
        application = Application.objects.filter(campaign=writer.campaign, pk=application_id).first()
        if not (own and application and application.member == member):
            require_gm(writer.state, member, to)
        if application is None:
            raise Http404("That application has been settled already.")
        yield writer, application
