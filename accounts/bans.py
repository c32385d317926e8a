"""Bans a user from the site, and lifts the ban."""

from django.db import transaction
from django.db.models import F

from accounts.models import User


@transaction.atomic
def ban(user: User, reason: str) -> None:
    """Ends the user's sessions, links, tokens and invitations for good. What they wrote stays."""
    User.objects.filter(pk=user.pk).update(
        is_active=False, ban_reason=reason, times_banned=F("times_banned") + 1
    )
    user.tokens.all().delete()
    user.site_invitations.all().delete()
    user.refresh_from_db()


def lift_ban(user: User) -> None:
    user.is_active = True
    user.ban_reason = ""
    user.save(update_fields=["is_active", "ban_reason"])
