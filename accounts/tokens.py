"""API tokens: issuing them, and knowing a caller by one."""

import hashlib
import secrets
from collections.abc import Iterable

from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from accounts.models import Token, User
from accounts.usernames import user_for_name


def issue_token(user: User, name: str) -> str:
    """The key is returned once and never stored."""
    key = f"tp_{secrets.token_hex(24)}"
    Token.objects.create(user=user, name=name, digest=_digest(key), ending=key[-4:])
    return key


def token_for_name(name: str) -> str:
    return issue_token(user_for_name(name), "Command line")


def user_for_token(key: str) -> User | None:
    return users_for_tokens([key]).get(key)


def users_for_tokens(keys: Iterable[str]) -> dict[str, User]:
    by_digest = {_digest(key): key for key in keys}
    tokens = Token.objects.filter(digest__in=by_digest, user__is_active=True).select_related("user")
    return {by_digest[each.digest]: each.user for each in tokens}


def _digest(key: str) -> str:
    # A key is 192 random bits, so a slow, salted hash would add nothing.
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, None] | None:
        match request.META.get("HTTP_AUTHORIZATION", "").split():
            case [scheme, key] if scheme.lower() == "token":
                if user := user_for_token(key):
                    return user, None
                raise AuthenticationFailed(
                    "That token is unknown or was revoked. Make a new one under Settings, Tokens."
                )
            case []:
                return None
            case [scheme, *_] if scheme.lower() == "basic":
                # A proxy that guards the whole site with a password passes its own header on.
                return None
            case _:
                raise AuthenticationFailed("Send your token in the header 'Authorization: Token YOUR_TOKEN'.")

    def authenticate_header(self, request: Request) -> str:
        return "Token"
