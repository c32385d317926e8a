"""Makes a request with an idempotency key happen once."""

from collections.abc import Callable, Sequence
from hashlib import sha256
from typing import Any, NamedTuple

from django.db import transaction

from accounts.models import User
from engine.refusal import Refusal
from games.models import Receipt

MAX_KEY = 255


class Answer(NamedTuple):
    status: int
    body: Any


def digest(*parts: str | bytes) -> str:
    return sha256(repr(parts).encode()).hexdigest()


def once(
    user: User, key: str, request: str, run: Callable[[], Answer], campaign_id: int | None = None
) -> Answer:
    """The receipt commits with the work. A twin waits on its unique index, and a refusal leaves none."""
    if len(key) > MAX_KEY or not key.isprintable():
        raise Refusal(f"An idempotency key is at most {MAX_KEY} printable characters.")
    with transaction.atomic():
        receipt, is_new = Receipt.objects.get_or_create(
            user=user, key=key, defaults={"request_digest": request}
        )
        if is_new:
            receipt.status, receipt.answer = run()
            receipt.campaign_id = campaign_id
            receipt.save()
        elif receipt.request_digest != request:
            raise Refusal("This idempotency key was used for another request. Use a new key for each.")
        return Answer(receipt.status, receipt.answer)


def once_a_form(user: User, fields: Sequence[str], run: Callable[[], Answer]) -> Answer:
    """`fields` has the form's own key and what was typed: going back to change the text is a new request."""
    key = digest(*fields)
    return once(user, key, key, run)
