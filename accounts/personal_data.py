"""Gathers everything that the site holds about a user, for "download my data"."""

from collections.abc import Callable, Iterable, Mapping

from allauth.account.models import EmailAddress

from accounts.models import User

Rows = Callable[[User], Iterable[Mapping[str, object]]]

PROFILE_FIELDS = ("username", "email", "time_zone", "bio", "date_joined", "last_login", "is_staff")

_sections: dict[str, Rows] = {
    "email_addresses": lambda user: EmailAddress.objects.filter(user=user).values("email", "verified"),
    "former_names": lambda user: user.former_names.values("name"),
    "api_tokens": lambda user: user.tokens.values("name", "created_at"),
    "site_invitations": lambda user: user.site_invitations.values("note", "created_at", "sign_ups"),
}


def register_section(name: str, rows: Rows) -> None:
    """Adds a list to the download. Its values must suit Django's JSON encoder."""
    _sections[name] = rows


def personal_data(user: User) -> dict[str, object]:
    profile = {field: getattr(user, field) for field in PROFILE_FIELDS}
    sections = {name: [dict(row) for row in rows(user)] for name, rows in _sections.items()}
    return {"profile": profile, **sections}
