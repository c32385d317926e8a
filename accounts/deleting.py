"""Deletes an account, unless its campaigns stand in the way."""

from django.core.exceptions import ValidationError
from django.db import transaction

from accounts.forum import forum
from accounts.models import User


@transaction.atomic
def delete_user(user: User, agreed: str = "") -> None:
    """`agreed` is the digest of the departure that the user was shown."""
    forum().lock(user)
    departure = forum().departure(user)
    if departure.obstacles:
        raise ValidationError("Nothing was deleted, because a campaign would be left without a GM.")
    if agreed and agreed != departure.digest:
        raise ValidationError(
            "Nothing was deleted, because your campaigns changed while you were reading. "
            "This is what would happen now."
        )
    user.delete()
