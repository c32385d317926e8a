"""Signed links that sign their holder in without a password."""

from django.conf import settings
from django.core.signing import BadSignature, TimestampSigner
from django.urls import reverse

from accounts.models import User
from accounts.site_address import on_site


def sign_in_link(user: User, next_path: str = "/") -> str:
    """Works any number of times, until it expires, the password changes or the user is banned."""
    _, _, signature = _signer(user).sign(str(user.pk)).partition(":")
    query = {} if next_path == "/" else {"next": next_path}
    return on_site(reverse("sign_in_by_link", args=[user.pk, signature], query=query))


def user_for_link(user_id: int, signature: str) -> User | None:
    try:
        user = User.objects.get(pk=user_id, is_active=True)
        _signer(user).unsign(f"{user_id}:{signature}", max_age=settings.SIGN_IN_LINK_LIFETIME)
    except (User.DoesNotExist, BadSignature):
        return None
    return user


def _signer(user: User) -> TimestampSigner:
    # Whatever ends the user's sessions changes this salt, and so ends their links too.
    return TimestampSigner(salt=f"sign-in link {user.get_session_auth_hash()}")
