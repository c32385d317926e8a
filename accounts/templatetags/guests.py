"""Names what a guest has to keep or lose."""

from django.template import Library

from accounts.forum import forum
from accounts.models import User

register = Library()


@register.filter
def campaign_titles(user: User) -> str:
    return ", ".join(forum().titles(user))
