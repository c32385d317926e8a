"""Changing a username, and finding or making the user that a command names."""

from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.forum import forum
from accounts.models import FormerName, User

TAKEN = "Someone has that username. Choose another."
FORMER_NAMES_KEPT = 10


def check_username(name: str, user: User | None) -> None:
    """Raises ValidationError unless this user, or with None a new one, may have the name."""
    User._meta.get_field("username").clean(name, None)
    holder = User.objects.called(name)
    if holder not in (None, user):
        raise ValidationError(TAKEN)
    if user and name.lower() != user.username.lower():
        forum().check_name(user, name)


@transaction.atomic
def rename(user: User, name: str) -> None:
    """The old name stays the user's, so that nobody else comes to get what is addressed to it."""
    forum().lock(user)
    user.refresh_from_db(from_queryset=User.objects.select_for_update())
    check_username(name, user)
    old, user.username = user.username, name
    if old == name:
        return
    try:
        user.save(update_fields=["username"])
    except IntegrityError:
        user.username = old
        raise ValidationError(TAKEN) from None
    FormerName.objects.filter(name__iexact=old).delete()
    user.former_names.create(name=old)
    FormerName.objects.filter(name__iexact=name).delete()
    FormerName.objects.filter(pk__in=user.former_names.order_by("-pk")[FORMER_NAMES_KEPT:]).delete()
    forum().follow_name(user)


def user_for_name(name: str) -> User:
    """A new user has no password. Raises ValidationError for a bad or former name, or a banned user."""
    User._meta.get_field("username").clean(name, None)
    if former := FormerName.objects.filter(name__iexact=name).first():
        raise ValidationError(f"{former.name} is now called {former.user}. Use that name.")
    user, _ = User.objects.get_or_create(
        username__iexact=name, defaults={"username": name, "password": make_password(None)}
    )
    if not user.is_active:
        raise ValidationError(f"{user} is banned. An admin can lift the ban on the site's Users page.")
    return user
