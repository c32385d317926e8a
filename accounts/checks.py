"""Refuses to start on a mistyped sign-up mode or rate limit."""

import re

from django.conf import settings
from django.core.checks import Error, register
from limits import parse

ALLAUTH_RATE = re.compile(r"\d+/\d*[smhd](/(ip|key))?")


@register()
def check_sign_up_mode(**kwargs: object) -> list[Error]:
    if settings.SIGN_UP in ("open", "invite"):
        return []
    return [Error(f"TURNPOST_SIGNUP is '{settings.SIGN_UP}'. Set it to 'open' or 'invite'.")]


@register()
def check_rate_limits(**kwargs: object) -> list[Error]:
    per_user = [
        Error(f"TURNPOST_RATE_{kind.upper()} is '{rate}'. Write it like '120/minute'.")
        for kind, rate in settings.RATE_LIMITS.items()
        if not _is_rate(rate)
    ]
    at_the_door = [
        Error(f"The rate limit '{rates}' is not understood. Write it like '20/m/ip'.")
        for rates in (settings.ACCOUNT_RATE_LIMITS or {}).values()
        if rates and not all(ALLAUTH_RATE.fullmatch(rate.strip()) for rate in rates.split(","))
    ]
    return per_user + at_the_door


def _is_rate(text: str) -> bool:
    try:
        parse(text)
    except ValueError:
        return False
    return True
