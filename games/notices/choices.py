"""Each user's choice of mail for each kind of notice, and the signed link that turns it off."""

from collections.abc import Mapping

from allauth.account.models import EmailAddress
from django.core.signing import BadSignature, Signer
from django.db import transaction
from django.http import Http404
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from accounts.site_address import on_site
from games.models import MailChoice, Notice

DIGEST_HOUR = 8
_SALT = "unsubscribe"


def choices_of(user: User) -> dict[str, str]:
    chosen = dict(MailChoice.objects.filter(user=user).values_list("kind", "when"))
    return {kind: chosen.get(kind, MailChoice.When.AT_ONCE.value) for kind in Notice.Kind.values}


@transaction.atomic
def choose(user: User, choices: Mapping[str, str]) -> None:
    """Saves the user's choice of mail for the given kinds, and leaves the others as they are."""
    before = choices_of(user)
    changed = {kind: when for kind, when in choices.items() if when != before[kind]}
    MailChoice.objects.bulk_create(
        [MailChoice(user=user, kind=kind, when=when) for kind, when in changed.items()],
        update_conflicts=True,
        unique_fields=["user", "kind"],
        update_fields=["when"],
    )
    waiting = Notice.objects.filter(user=user, kind__in=changed, in_digest=True, due_at__isnull=False)
    waiting.update(in_digest=False, due_at=timezone.now())


def confirmed_address(user: User) -> str | None:
    confirmed = EmailAddress.objects.filter(user=user, verified=True).order_by("-primary")
    address: str | None = confirmed.values_list("email", flat=True).first()
    return address


def unsubscribe_url(user: User, kind: str = "") -> str:
    """Returns a link that stops mail. It never expires, since an old mail's link must still work."""
    return on_site(reverse("unsubscribe", args=[Signer(salt=_SALT).sign(f"{user.pk}-{kind}")]))


def read_unsubscribe_link(signature: str) -> tuple[User, Notice.Kind | None]:
    """The user, and the kind of notice that the mail was about. A digest has none."""
    try:
        user_id, _, kind = Signer(salt=_SALT).unsign(signature).partition("-")
        return User.objects.get(pk=user_id), Notice.Kind(kind) if kind else None
    except (BadSignature, User.DoesNotExist):
        raise Http404(
            "This link is incomplete, or its account is gone. Sign in to choose your mail under Settings."
        ) from None
