"""Joining a campaign, being invited to one, and what is left when an account goes."""

import secrets
from datetime import timedelta

from django.http import Http404
from django.utils import timezone

from accounts.models import User
from engine.commands.campaign import Join, SetKarma
from engine.mechanics.karma import read_karma
from games.appending.projector import rebuild_later
from games.models import Application, Campaign, Invitation, Member, Vacancy
from games.pacing.waitlist import fill_seats_from_waitlist
from games.writes.acting import acting, acting_as_gm, writing
from games.writes.former_members import dismiss

INVITATION_DAYS = 30


def set_karma(user: User, campaign_id: int, typed: str) -> None:
    with acting(user, campaign_id) as (writer, member):
        writer.do(SetKarma(member, read_karma(typed)))


def invite(user: User, campaign_id: int) -> Invitation:
    with acting_as_gm(user, campaign_id, "invite people") as (writer, _):
        expires_at = writer.now + timedelta(days=INVITATION_DAYS)
        return Invitation.objects.create(
            campaign=writer.campaign, code=secrets.token_urlsafe(16), expires_at=expires_at
        )


def revoke_invitation(user: User, campaign_id: int, invitation_id: int) -> None:
    with acting_as_gm(user, campaign_id, "revoke an invitation") as (writer, _):
        Invitation.objects.filter(campaign=writer.campaign, pk=invitation_id).delete()


def open_invitation(code: str) -> Invitation:
    invitation = Invitation.objects.filter(code=code, expires_at__gt=timezone.now()).first()
    if invitation is None:
        raise Http404("This invitation has expired or been revoked. Ask the GM for a new link.")
    return invitation


def accept_invitation(user: User, code: str) -> Campaign:
    with writing(open_invitation(code).campaign_id) as writer:
        writer.do(Join(writer.roster.enrol(writer.campaign.pk, user), invited=True))
    return writer.campaign


def forget_account(instance: User, **_: object) -> None:
    """Dismisses a deleted account's members, and renders their campaigns again without the name."""
    for member in Member.objects.filter(user=instance).order_by("campaign_id"):
        with writing(member.campaign_id, even_archived=True) as writer:
            Application.objects.filter(campaign=writer.campaign, user=instance).delete()
            Vacancy.objects.filter(campaign=writer.campaign, member=member.number).delete()
            dismiss(writer, member.number)
            fill_seats_from_waitlist(writer)
        member.name = f"Former member {member.number}"
        member.save(update_fields=["name"])
        rebuild_later(member.campaign_id)
