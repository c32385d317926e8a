"""Asking for a seat, and the GM's answers: applications and the waitlist."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db.models import Max
from django.http import Http404

from accounts.models import User
from accounts.rate_limits import check_rate
from engine import log
from engine.audience import EVERYONE
from engine.commands import decide
from engine.commands.campaign import Join
from engine.commands.command import require_gm, require_running
from engine.commands.seats import BringBack
from engine.events import Fact
from engine.events.campaign import MemberJoined
from engine.refusal import Refusal
from games.models import Application
from games.notices import notify
from games.pacing.waitlist import WantedCharacter, move_up, seat, seats_left
from games.store.writer import Writer
from games.writes.acting import acting, writing

Stage = Application.Stage


class Asked(NamedTuple):
    """The id of the character, if it was seated at once, or else that of the application."""

    character: int | None
    application: int | None
    notice: str


def ask_for_seat(user: User, campaign_id: int, wanted: WantedCharacter) -> Asked:
    """Asking again replaces the character and keeps the place in line, unless the GM must approve it anew."""
    check_rate(user, "post")
    with acting(user, campaign_id) as (writer, _):
        state, member = writer.state, writer.roster.enrol(campaign_id, user)
        line = Application.objects.filter(campaign=writer.campaign)
        own = line.filter(member=member).first()
        decide(state, Join(member, invited=own is not None))
        name = wanted.tried(state, member)[0].name
        needs_approval = bool(state.options["approve_characters"])
        ahead = line.exclude(stage=Stage.APPLIED).count()
        is_offered = own is not None and own.stage == Stage.OFFERED
        if (
            state.is_gm(member)
            or is_offered
            or (not needs_approval and own is None and seats_left(state) > ahead)
        ):
            line.filter(member=member).delete()
            notice = f"You now play {name}." if wanted.claims else f"{name} has joined the game."
            return Asked(seat(writer, member, wanted), None, notice)
        own = own or _in_line(writer, user, member)
        own.character, own.stage = log.encode(wanted), Stage.APPLIED if needs_approval else Stage.WAITING
        own.save()
        if needs_approval:
            notify(writer, "desk", state.gms(), f"{user.username} has applied to play {name}.")
            return Asked(None, own.pk, f"{name}'s sheet has gone to the GM. You will be told of the answer.")
        place = line.filter(stage=Stage.WAITING, place__lte=own.place).count()
        return Asked(None, own.pk, f"Every seat is taken, so {name} is number {place} on the waitlist.")


def put_on_waitlist(user: User, campaign_id: int, username: str) -> Application:
    check_rate(user, "post")
    with acting(user, campaign_id) as (writer, member):
        require_gm(writer.state, member, "fill the waitlist")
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
        application = _in_line(writer, listed, number)
        application.stage = Stage.WAITING
        application.save()
        move_up(writer)
        return application


def approve(user: User, campaign_id: int, application_id: int) -> None:
    with _application(user, campaign_id, application_id, "approve an application") as (writer, application):
        if application.stage != Stage.APPLIED:
            return
        application.stage = Stage.WAITING
        application.save()
        move_up(writer)
        if Application.objects.filter(pk=application.pk, stage=Stage.WAITING).exists():
            notify(
                writer, "seat", [application.member], "The GM approved your character. It is on the waitlist."
            )


def drop_application(user: User, campaign_id: int, application_id: int) -> None:
    """The GM declines it, or its maker withdraws it."""
    with _application(user, campaign_id, application_id, "decline an application", own=True) as (
        writer,
        application,
    ):
        if application.user_id != user.pk:
            notify(writer, "seat", [application.member], "The GM has not given you a seat this time.")
        application.delete()
        move_up(writer)


def move_in_line(user: User, campaign_id: int, application_id: int, place: int) -> None:
    """`place` counts from 1, among those who wait."""
    with _application(user, campaign_id, application_id, "reorder the waitlist") as (writer, application):
        others = Application.objects.filter(campaign=writer.campaign, stage=Stage.WAITING).exclude(
            pk=application.pk
        )
        line = list(others)
        line.insert(min(max(place, 1) - 1, len(line)), application)
        for each, its_place in zip(line, sorted(each.place for each in line), strict=True):
            each.place = its_place
        Application.objects.bulk_update(line, ["place"])


def bring_back(user: User, campaign_id: int, character: int) -> None:
    """Even past the limit on seats, since it is the GM's own word."""
    with acting(user, campaign_id) as (writer, member):
        writer.do(BringBack(member, character))


def end_offers(campaign_id: int) -> None:
    with writing(campaign_id) as writer:
        for lapsed in Application.objects.filter(campaign=writer.campaign, offer_ends_at__lte=writer.now):
            notify(
                writer,
                "seat",
                [lapsed.member],
                "The seat that was held for you has gone to the next in line.",
            )
            lapsed.delete()
        move_up(writer)


def _in_line(writer: Writer, user: User, member: int) -> Application:
    """Someone in line is a guest until seated, which is enough to be told things."""
    if member not in writer.state.members:
        writer.append([Fact(MemberJoined(member, "guest"), EVERYONE)])
    last = Application.objects.filter(campaign=writer.campaign).aggregate(last=Max("place"))["last"]
    return Application(campaign=writer.campaign, user=user, member=member, place=(last or 0) + 1)


@contextmanager
def _application(
    user: User, campaign_id: int, application_id: int, to: str, *, own: bool = False
) -> Iterator[tuple[Writer, Application]]:
    with acting(user, campaign_id) as (writer, member):
        application = Application.objects.filter(campaign=writer.campaign, pk=application_id).first()
        if not (own and application and application.member == member):
            require_gm(writer.state, member, to)
        if application is None:
            raise Http404("That application has been settled already.")
        yield writer, application
