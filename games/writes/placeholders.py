"""Members with no account behind them, and handing one to a person who agrees to take it."""

import secrets
from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Upper
from django.http import Http404
from django.utils import timezone

from accounts.models import User
from engine.commands.campaign import is_removed, require_not_removed
from engine.commands.seats import owner_of
from engine.events import Fact
from engine.events.seat import RoleChanged
from engine.names import name_key
from engine.refusal import Refusal
from engine.world.audience import EVERYONE
from engine.world.member import Role
from engine.world.permissions import require_gm
from games.appending.projector import rebuild_later
from games.appending.writer import Writer
from games.models import Application, Campaign, Handover, Member
from games.models.permanent import PLACEHOLDER_MARK
from games.reads.reader import may_read
from games.writes.acting import acting, writing
from games.writes.members import INVITATION_DAYS


def seat_placeholders(campaign: Campaign, names: Mapping[int, str]) -> None:
    """Creates placeholder members. A name that an account here already has gets a suffix."""
    accounts = User.objects.alias(upper=Upper("username")).filter(
        upper__in=[name_key(name).upper() for name in names.values()]
    )
    taken = set(map(name_key, accounts.values_list("username", flat=True)))
    rows = []
    for number, name in names.items():
        name = _unused_name(name.replace("/", "∕"), number, taken)
        taken.add(name_key(name))
        rows.append(Member(campaign=campaign, number=number, name=name, is_placeholder=True))
    Member.objects.bulk_create(rows)


def rename_clashing_placeholders(instance: User, created: bool, **_: object) -> None:
    """Renames the placeholders that have a new account's username."""
    namesakes = Member.objects.filter(is_placeholder=True, name__iexact=instance.username)
    for member in namesakes.order_by("campaign_id") if created else ():
        _set_aside(member)
        rebuild_later(member.campaign_id)


def offer_placeholder(user: User, campaign_id: int, name: str) -> Handover:
    """Makes a link that works once. A new one replaces the last."""
    with acting(user, campaign_id) as (writer, member):
        fields = {"code": secrets.token_urlsafe(16), "expires_at": writer.now + timedelta(INVITATION_DAYS)}
        handover, _ = Handover.objects.update_or_create(fields, member=_placeholder(writer, member, name))
        return handover


def withdraw_offer(user: User, campaign_id: int, name: str) -> None:
    with acting(user, campaign_id) as (writer, member):
        Handover.objects.filter(member=_placeholder(writer, member, name)).delete()


def open_handover(code: str) -> Handover:
    offers = Handover.objects.select_related("member__campaign").filter(expires_at__gt=timezone.now())
    if handover := offers.filter(code=code).first():
        return handover
    raise Http404("This link has been used, withdrawn or has expired. Ask the GM for a new one.")


@transaction.atomic
def take_placeholder(user: User, code: str) -> Campaign:
    """Gives the user the placeholder's posts, whispers, characters and role."""
    with writing(open_handover(code).member.campaign_id) as writer:
        handover = open_handover(code)
        place = writer.roster.members[handover.member.number]
        if earlier := writer.roster.number_of(user):
            require_not_removed(writer.state, earlier)
            _leave_for(writer, writer.roster.members[earlier], place.number)
        place.user, place.name, place.is_placeholder, place.active_at = user, user.username, False, writer.now
        place.save()
        handover.delete()
        if is_removed(writer.state, place.number) or not may_read(writer.state, place.number):
            writer.append([Fact(RoleChanged(place.number, "player"), EVERYONE)])
    # Rendered posts hold names, in karma tables and links.
    rebuild_later(writer.campaign.pk)
    return writer.campaign


def _placeholder(writer: Writer, by: int | None, name: str) -> Member:
    require_gm(writer.state, by, "hand a placeholder to someone")
    member = writer.roster.members[writer.roster.number_named(name)]
    if not member.is_placeholder or member.number not in writer.state.members:
        raise Refusal(f"{member.name} is not a placeholder.")
    return member


def _leave_for(writer: Writer, earlier: Member, place: int) -> None:
    """Detaches the account from its earlier member, since it can be only one. A GM stays a GM."""
    state = writer.state
    for character in state.party():
        if earlier.number in (character.member, owner_of(state, character)):
            raise Refusal(
                f"You already play {character.name} here. Retire or give back that character first."
            )
    if state.has_joined(earlier.number):
        role: Role = "gm" if state.is_gm(earlier.number) or state.is_gm(place) else "player"
        changes = RoleChanged(place, role), RoleChanged(earlier.number, "guest")
        writer.append(Fact(change, EVERYONE) for change in changes)
    Application.objects.filter(campaign=writer.campaign, member=earlier.number).delete()
    earlier.user, earlier.name = None, f"{earlier.name} (earlier, {earlier.number})"
    earlier.save()


def _set_aside(member: Member) -> None:
    names = Member.objects.filter(campaign_id=member.campaign_id).values_list("name", flat=True)
    member.name = _unused_name(member.name, member.number, set(map(name_key, names)))
    member.save(update_fields=["name"])


def _unused_name(name: str, number: int, taken: set[str]) -> str:
    while name_key(name) in taken:
        name += f" {number}" if PLACEHOLDER_MARK in name else f" {PLACEHOLDER_MARK}"
    return name
