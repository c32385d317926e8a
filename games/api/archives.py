"""Exports, imports, checks of an archive, forks, and handing placeholders to people."""

from typing import Any

from django.http import StreamingHttpResponse
from django.urls import path, reverse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from games import models
from games.api.campaigns import Campaign, shown_campaign
from games.api.endpoint import Body, Endpoint, Shape, idempotent, list_of
from games.archives import forking, placeholders, transfers
from games.archives.progress import percent_done
from games.reads.placeholders import placeholders_of
from games.reads.reader import reader_of


class Transfer(Shape):
    id = serializers.IntegerField()
    url = serializers.URLField(help_text="Ask here again until it is done or has failed.")
    kind = serializers.ChoiceField(models.Transfer.Kind.values)
    status = serializers.ChoiceField(["waiting", "done", "failed"])
    percent = serializers.IntegerField(allow_null=True, help_text="Null until a worker has begun.")
    problem = serializers.CharField(allow_blank=True, help_text="Of a bad archive, it names the line.")
    findings = serializers.CharField(allow_blank=True, help_text="What a check found.")
    campaign = serializers.IntegerField(allow_null=True, help_text="The one exported, or made by an import.")
    file = serializers.URLField(allow_null=True, help_text="A finished export.")


class UploadedArchive(Body):
    file = serializers.FileField()
    only_verify = serializers.BooleanField(default=False)


class NewFork(Body):
    turn = serializers.IntegerField(required=False, help_text="By default the latest published.")
    title = serializers.CharField(required=False)


class Placeholder(Shape):
    name = serializers.CharField()
    is_gm = serializers.BooleanField()
    characters = serializers.ListField(child=serializers.CharField())
    code = serializers.CharField(allow_null=True, help_text="Whoever has it can take the place.")


class Handover(Shape):
    code = serializers.CharField()
    url = serializers.URLField(help_text="The page at which a person accepts.")


def _shown(request: Request, transfer: models.Transfer) -> dict[str, Any]:
    url = request.build_absolute_uri(reverse("api:transfer", args=[transfer.pk]))
    return {
        "id": transfer.pk,
        "url": url,
        "kind": transfer.kind,
        "status": "waiting" if transfer.due_at else "failed" if transfer.problem else "done",
        "percent": percent_done(transfer),
        "problem": transfer.problem,
        "findings": transfer.findings,
        "campaign": transfer.campaign_id,
        "file": url + "file/" if transfer.has_file else None,
    }


class Export(Endpoint):
    @extend_schema(request=None, responses={202: Transfer})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """A worker makes the archive: whole for a GM, and for anyone else with the secrets sealed."""
        return Response(_shown(request, transfers.ask_for_export(self.user, campaign_id)), 202)


class Archives(Endpoint):
    parser_classes = [MultiPartParser]

    @extend_schema(request=UploadedArchive, responses={202: Transfer})
    @idempotent
    def post(self, request: Request) -> Response:
        """A worker imports the archive as a new campaign of the caller's, or only verifies it."""
        return Response(
            _shown(request, transfers.hand_in_archive(self.user, **self.body(UploadedArchive))), 202
        )


class OneTransfer(Endpoint):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses=Transfer)
    def get(self, request: Request, transfer_id: int) -> Response:
        return Response(_shown(request, transfers.own_transfer(self.user, transfer_id)))


class ExportedFile(Endpoint):
    permission_classes = [IsAuthenticated]

    @extend_schema(responses={(200, "application/jsonl"): OpenApiTypes.BINARY})
    def get(self, request: Request, transfer_id: int) -> StreamingHttpResponse:
        return transfers.download(self.user, transfer_id)


class Fork(Endpoint):
    @extend_schema(request=NewFork, responses={201: Campaign})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """A private campaign, with the caller as GM, from the end of a turn as the caller may see it."""
        fork = forking.fork_campaign(self.user, campaign_id, **self.body(NewFork))
        return Response(shown_campaign(request, reader_of(self.user, fork.pk)), 201)


class Placeholders(Endpoint):
    @extend_schema(responses=list_of(Placeholder))
    def get(self, request: Request, campaign_id: int) -> Response:
        results = [
            {
                "name": each.name,
                "is_gm": each.is_gm,
                "characters": each.characters,
                "code": each.handover and each.handover.code,
            }
            for each in placeholders_of(self.reader)
        ]
        return Response({"results": results, "next": None})


class PlaceholderLink(Endpoint):
    @extend_schema(request=None, responses={201: Handover})
    @idempotent
    def post(self, request: Request, campaign_id: int, username: str) -> Response:
        """A link with which one person can take the placeholder's place. It replaces any earlier one."""
        offer = placeholders.offer_placeholder(self.user, campaign_id, username)
        return Response(
            {"code": offer.code, "url": request.build_absolute_uri(offer.get_absolute_url())}, 201
        )

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, username: str) -> Response:
        placeholders.withdraw_offer(self.user, campaign_id, username)
        return Response(status=204)


class AcceptHandover(Endpoint):
    @extend_schema(request=None, responses=Campaign)
    @idempotent
    def post(self, request: Request, code: str) -> Response:
        """The placeholder's posts, whispers, characters and role become the caller's."""
        campaign = placeholders.take_placeholder(self.user, code)
        return Response(shown_campaign(request, reader_of(self.user, campaign.pk)))


urlpatterns = [
    path("archives/", Archives.as_view()),
    path("archives/<int:transfer_id>/", OneTransfer.as_view(), name="transfer"),
    path("archives/<int:transfer_id>/file/", ExportedFile.as_view()),
    path("campaigns/<int:campaign_id>/export/", Export.as_view()),
    path("campaigns/<int:campaign_id>/fork/", Fork.as_view()),
    path("campaigns/<int:campaign_id>/placeholders/", Placeholders.as_view()),
    path("campaigns/<int:campaign_id>/placeholders/<str:username>/link/", PlaceholderLink.as_view()),
    path("handovers/<slug:code>/accept/", AcceptHandover.as_view()),
]
