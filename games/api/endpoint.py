"""What every route of the API shares: reading the request, idempotency and lists."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property, wraps
from typing import Any, TypeVar

from django.core.files.uploadedfile import UploadedFile
from drf_spectacular.utils import inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param
from rest_framework.views import APIView

from accounts.models import User
from engine.names import did_you_mean
from games.reads.reader import Reader, reader_of
from games.writes import receipts

PAGE_SIZE = 100
Handler = TypeVar("Handler", bound=Callable[..., Response])


class Shape(serializers.Serializer[Any]):
    """An answer, or a query string."""


class Body(Shape):
    """Refuses a key that it does not know: a misspelt `to` would otherwise make a whisper public."""

    def to_internal_value(self, data: Any) -> Any:
        for key in data if isinstance(data, Mapping) else ():
            if key not in self.fields:
                hint = did_you_mean(key, self.fields)
                raise serializers.ValidationError({key: [f"There is no such field.{hint}"]})
        return super().to_internal_value(data)


class Text(serializers.CharField):
    """Prose, exactly as sent. The write path tidies it and knows its limits."""

    def __init__(self, **options: Any) -> None:
        super().__init__(allow_blank=True, trim_whitespace=False, **options)
        self.validators = []


class After(Shape):
    after = serializers.IntegerField(min_value=0, default=0, help_text="Only those with a higher id or seq.")


class Notice(Shape):
    notice = serializers.CharField(allow_blank=True, help_text="What happened, in a player's words.")


@cache
def list_of(item: type[Shape]) -> Any:
    fields = {"results": item(many=True), "next": serializers.URLField(allow_null=True)}
    return inline_serializer(f"{item.__name__}List", fields)


class Endpoint(APIView):
    @property
    def user(self) -> User:
        """For writes, which only a signed-in user reaches."""
        assert isinstance(self.request.user, User)
        return self.request.user

    @cached_property
    def reader(self) -> Reader:
        return reader_of(self.request.user, self.kwargs["campaign_id"])

    def body(self, shape: type[Shape]) -> dict[str, Any]:
        return self._valid(shape(data=self.request.data))

    def query(self, shape: type[Shape]) -> dict[str, Any]:
        return self._valid(shape(data=self.request.query_params))

    def listed(self, results: Sequence[Any], cursor: str = "id") -> Response:
        """Pass one more than a page, if there are that many."""
        page, following = results[:PAGE_SIZE], None
        if len(results) > PAGE_SIZE:
            following = replace_query_param(self.request.build_absolute_uri(), "after", page[-1][cursor])
        return Response({"results": page, "next": following})

    def _valid(self, serializer: Shape) -> dict[str, Any]:
        serializer.is_valid(raise_exception=True)
        return dict(serializer.validated_data)


def idempotent(handler: Handler) -> Handler:
    @wraps(handler)
    def post(self: Endpoint, request: Request, **route: Any) -> Response:
        key = request.headers.get("Idempotency-Key")
        if not key:
            return handler(self, request, **route)

        def run() -> receipts.Answer:
            response = handler(self, request, **route)
            return receipts.Answer(response.status_code, response.data)

        if "campaign_id" in route:
            # A stored answer, like any other, is only for someone who may still read the campaign.
            reader_of(request.user, route["campaign_id"])
        fingerprint = receipts.digest(request.path, repr(_comparable(request.data)))
        answer = receipts.once(self.user, key, fingerprint, run, route.get("campaign_id"))
        return Response(answer.body, answer.status)

    return post  # type: ignore[return-value]


def _comparable(data: Any) -> Any:
    if isinstance(data, UploadedFile):
        return data.name, data.size
    return sorted((key, _comparable(data[key])) for key in data) if isinstance(data, Mapping) else data
