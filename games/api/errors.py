"""Turns refusals into 4xx answers, each with a `detail` that says what to mend."""

from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import ValidationError
from rest_framework.response import Response
from rest_framework.views import exception_handler

from accounts.rate_limits import TooFast
from games.refusals import REFUSALS, status_of


def explain(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, REFUSALS):
        headers = {"Retry-After": str(error.retry_after)} if isinstance(error, TooFast) else None
        return Response({"detail": str(error)}, status_of(error), headers=headers)
    if isinstance(error, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
        return Response({"detail": f"The request is too large: the limit is {limit} MB."}, 413)
    if isinstance(error, ValidationError):
        return Response({"detail": _in_words(error.detail), "fields": error.detail}, 400)
    return exception_handler(error, context)


def _in_words(detail: Any) -> str:
    if isinstance(detail, dict):
        return " ".join(
            _in_words(why) if field == "non_field_errors" else f"{field}: {_in_words(why)}"
            for field, why in detail.items()
        )
    return " ".join(map(_in_words, detail)) if isinstance(detail, list) else str(detail)
