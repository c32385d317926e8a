"""The refusals that a user is shown, and the HTTP status of each."""

from accounts.rate_limits import TooFast
from engine.refusal import Forbidden, OutOfTurn, Refusal

REFUSALS = (Refusal, TooFast)


def status_of(refusal: Exception) -> int:
    statuses = {TooFast: 429, Forbidden: 403, OutOfTurn: 409}
    return next((status for kind, status in statuses.items() if isinstance(refusal, kind)), 400)
