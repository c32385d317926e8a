"""Accounts for people who want to try a game before signing up."""

import secrets

from accounts.models import User


def new_guest() -> User:
    """It has no password, so it lasts as long as its session unless its holder sets one."""
    while User.objects.filter(username__iexact=(name := f"guest-{secrets.token_hex(3)}")).exists():
        continue
    return User.objects.create_user(name)
