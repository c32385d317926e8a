"""Makes a request with an idempotency key happen once."""

from collections.abc import Callable
from hashlib import sha256
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.utils import timezone

from accounts.models import User
from engine.refusal import Refusal
from games.models import Receipt

MAX_KEY = 255
# The ORM cannot say whether an insert that ignores conflicts made a row, so it would take a second query.
_CLAIM = """INSERT INTO games_receipt (user_id, key, request_digest, status, at) VALUES (%s, %s, %s, 0, %s)
    ON CONFLICT DO NOTHING RETURNING id"""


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
    with connection.cursor() as cursor:
        cursor.execute(_CLAIM, [user.pk, key, request, timezone.now()])
        if inserted := cursor.fetchone():
            return int(inserted[0])
    receipt = Receipt.objects.get(user=user, key=key)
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
