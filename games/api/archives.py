"""Exports, imports, checks of an archive, forks, and handing placeholders to people."""

from django.http import StreamingHttpResponse
from django.urls import path, reverse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request

from games import models
from games.api.campaigns import Campaign, CampaignEndpoint
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body, Page, Shape, Shown, Values, list_of
from games.archives import forking, transfers
from games.archives.progress import percent_done
from games.reads import placeholders as reads
from games.writes import placeholders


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
    struct = reads.Placeholder
    only = ["name", "is_gm", "characters"]
    code = serializers.CharField(allow_null=True, help_text="Whoever has it can take the place.")


class Handover(Shape):
    code = serializers.CharField()
    url = serializers.URLField(help_text="The page at which a person accepts.")


def _shown(request: Request, transfer: models.Transfer) -> Shown:
    url = request.build_absolute_uri(reverse("api:transfer", args=[transfer.pk]))
    return Shown(
        transfer,
        url=url,
        status="waiting" if transfer.due_at else "failed" if transfer.problem else "done",
        percent=percent_done(transfer),
        campaign=transfer.campaign_id,
        file=url + "file/" if transfer.has_file else None,
    )


class Export(Endpoint):
    @operation(answer=Transfer, status=202)
    def post(self, campaign_id: int) -> Shown:
        """A worker makes the archive: whole for a GM, and for anyone else with the secrets sealed."""
        return _shown(self.request, transfers.ask_for_export(self.user, campaign_id))


class Archives(Endpoint):
    parser_classes = [MultiPartParser]

    @operation(body=UploadedArchive, answer=Transfer, status=202)
    def post(self) -> Shown:
        """A worker imports the archive as a new campaign of the caller's, or only verifies it."""
        return _shown(self.request, transfers.hand_in_archive(self.user, **self.body))


class OneTransfer(Endpoint):
    permission_classes = [IsAuthenticated]

    @operation(answer=Transfer)
    def get(self, transfer_id: int) -> Shown:
        return _shown(self.request, transfers.own_transfer(self.user, transfer_id))


class ExportedFile(Endpoint):
    permission_classes = [IsAuthenticated]

    @operation(responses={(200, "application/jsonl"): OpenApiTypes.BINARY})
    def get(self, transfer_id: int) -> StreamingHttpResponse:
        return transfers.download(self.user, transfer_id)


class Fork(CampaignEndpoint):
    @operation(body=NewFork, answer=Campaign, status=201)
    def post(self, campaign_id: int) -> Shown:
        """A private campaign, with the caller as GM, from the end of a turn as the caller may see it."""
        return self.shown_campaign(forking.fork_campaign(self.user, campaign_id, **self.body).pk)


class Placeholders(Endpoint):
    @operation(answer=list_of(Placeholder))
    def get(self, campaign_id: int) -> Page:
        found = reads.placeholders_of(self.reader)
        return Page(Shown(each, code=each.handover and each.handover.code) for each in found)


class PlaceholderLink(Endpoint):
    @operation(answer=Handover, status=201)
    def post(self, campaign_id: int, username: str) -> Values:
        """A link with which one person can take the placeholder's place. It replaces any earlier one."""
        offer = placeholders.offer_placeholder(self.user, campaign_id, username)
        return {"code": offer.code, "url": self.request.build_absolute_uri(offer.get_absolute_url())}

    @operation()
    def delete(self, campaign_id: int, username: str) -> None:
        placeholders.withdraw_offer(self.user, campaign_id, username)


class AcceptHandover(CampaignEndpoint):
    @operation(answer=Campaign)
    def post(self, code: str) -> Shown:
        """The placeholder's posts, whispers, characters and role become the caller's."""
        return self.shown_campaign(placeholders.take_placeholder(self.user, code).pk)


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
