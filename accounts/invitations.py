"""Decides who may sign up when the site is by invitation only."""

from django.conf import settings
from django.db.models import F, QuerySet
from django.http import HttpRequest

from accounts.models import SiteInvitation

INVITED = "invited"
SITE_INVITATION = "site_invitation"


def sign_up_is_open() -> bool:
    return settings.SIGN_UP == "open"


def allow_sign_up(request: HttpRequest) -> None:
    """Lets this visitor sign up, because they opened a campaign's invitation."""
    request.session[INVITED] = True


def hold_invitation(request: HttpRequest, invitation: SiteInvitation) -> None:
    """The session keeps a reference, so revoking the link also stops those who have opened it."""
    request.session[SITE_INVITATION] = invitation.pk


def may_sign_up(request: HttpRequest) -> bool:
    return sign_up_is_open() or INVITED in request.session or _held_invitation(request).exists()


def spend_invitation(request: HttpRequest) -> None:
    _held_invitation(request).update(sign_ups=F("sign_ups") + 1)
    request.session.pop(INVITED, None)
    request.session.pop(SITE_INVITATION, None)


def _held_invitation(request: HttpRequest) -> QuerySet[SiteInvitation]:
    return SiteInvitation.objects.filter(pk=request.session.get(SITE_INVITATION, 0))
