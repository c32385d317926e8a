"""Makes a request with an idempotency key happen once."""

from collections.abc import Callable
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
    """Runs the work unless the key was used. A repeat waits for the first request, and gets its answer."""
    if len(key) > MAX_KEY or not key.isprintable():
        raise Refusal(f"An idempotency key is at most {MAX_KEY} printable characters.")
    with transaction.atomic():
        claimed = claim(user, key, request)
        if isinstance(claimed, Answer):
            return claimed
        answer = run()
        keep(claimed, answer, campaign_id)
        return answer


def claim(user: User, key: str, request: str) -> int | Answer:
    """Gives a new receipt's id, or the first answer if the key was used. Call it in a transaction."""
    Receipt.objects.bulk_create([Receipt(user=user, key=key, request_digest=request)], ignore_conflicts=True)
    receipt = Receipt.objects.get(user=user, key=key)
    # No receipt is committed without its answer, so one that has none is this request's own.
    if not receipt.status:
        return receipt.pk
    if receipt.request_digest != request:
        raise Refusal("This idempotency key was used for another request. Use a new key for each.")
    return Answer(receipt.status, receipt.answer)


def keep(receipt_id: int, answer: Answer, campaign_id: int | None = None) -> None:
    Receipt.objects.filter(pk=receipt_id).update(
        status=answer.status, answer=answer.body, campaign=campaign_id
    )


def give_up(receipt_id: int) -> None:
    """Deletes the receipt of a request that did nothing, so that it can be sent again."""
    Receipt.objects.filter(pk=receipt_id).delete()
