"""Finds or makes the user that a command names."""

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError

from accounts.models import User


def user_for_name(name: str) -> User:
    """A new user has no password. Raises ValidationError for a bad name or a banned user."""
    User._meta.get_field("username").clean(name, None)
    user, _ = User.objects.get_or_create(
        username__iexact=name, defaults={"username": name, "password": make_password(None)}
    )
    if not user.is_active:
        raise ValidationError(f"{user} is banned. An admin can lift the ban on the site's Users page.")
    return user
