"""Campaigns, and joining them by invitation."""

from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from engine.scenario import MAX_BYTES
from games.api.endpoint import PAGE_SIZE, After, Body, Endpoint, Shape, Text, idempotent, list_of
from games.api.parser import BoundedJSONParser
from games.api.schedule import Pace, Schedule, shown_schedule
from games.reads import directory
from games.reads.adventures import adventure_named
from games.reads.reader import Reader, reader_of
from games.writes import campaigns, members, schedule


class Campaign(Shape):
    id = serializers.IntegerField()
    url = serializers.URLField(help_text="The thread's page.")
    turn = serializers.IntegerField(help_text="The number of the turn not yet published.")
    phase = serializers.ChoiceField(["open", "closed"])
    title = serializers.CharField()
    ruleset = serializers.CharField()
    options = serializers.DictField()
    seq = serializers.IntegerField(help_text="The seq of the last event.")
    schedule = Schedule()


class CampaignChange(Body):
    title = serializers.CharField(required=False)
    options = serializers.DictField(required=False)


class ScenarioFile(Text):
    """Its text, or in a multipart request, the file itself."""

    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, UploadedFile):
            return data.read(MAX_BYTES + 1)
        return super().to_internal_value(data).encode()


class NewCampaign(CampaignChange):
    title = serializers.CharField(required=False, help_text="Needed unless a scenario or adventure gives it.")
    ruleset = serializers.CharField(
        required=False, help_text="Needed unless a scenario or adventure gives it."
    )
    scenario = ScenarioFile(required=False, help_text="A scenario file: its text, or a multipart upload.")
    adventure = serializers.CharField(required=False, help_text="A bundled scenario, as `ruleset/name`.")
    schedule = Pace(required=False)
    first_turn = serializers.IntegerField(required=False, help_text="1, unless a scenario gives another.")
    recap = Text(required=False, help_text="The story so far, which opens the thread.")

    def validate(self, body: dict[str, Any]) -> dict[str, Any]:
        starts = [name for name in ("ruleset", "scenario", "adventure") if name in body]
        if len(starts) > 1:
            raise serializers.ValidationError(f"Give either {starts[0]} or {starts[1]}, not both.")
        needed = ("title", "ruleset") if starts in ([], ["ruleset"]) else ()
        if missing := [name for name in needed if name not in body]:
            raise serializers.ValidationError({name: ["This field is required."] for name in missing})
        if "adventure" in body:
            body["scenario"] = adventure_named(body.pop("adventure")).file
        return body


class CampaignFilter(After):
    status = serializers.CharField(default="")
    ruleset = serializers.CharField(default="")


class Invitation(Shape):
    id = serializers.IntegerField()
    code = serializers.CharField()
    url = serializers.URLField()
    expires_at = serializers.DateTimeField()


class OwnKarma(Body):
    karma = serializers.CharField(help_text='Such as "12", "-11/6" or "-1 5/6".')


def shown_campaign(request: Request, reader: Reader) -> dict[str, Any]:
    state = reader.state
    return {
        "id": reader.campaign.pk,
        "url": request.build_absolute_uri(reader.campaign.get_absolute_url()),
        "turn": state.turn.number,
        "phase": state.turn.phase,
        "title": state.title,
        "ruleset": state.ruleset,
        "options": state.options,
        "seq": reader.campaign.seq,
        "schedule": shown_schedule(reader),
    }


class Campaigns(Endpoint):
    parser_classes = [BoundedJSONParser, MultiPartParser]

    @extend_schema(operation_id="campaigns_list", parameters=[CampaignFilter], responses=list_of(Campaign))
    def get(self, request: Request) -> Response:
        query = self.query(CampaignFilter)
        after = query.pop("after")
        listed = directory.listed_for(request.user, **query).filter(pk__gt=after).order_by("pk")
        readers = directory.readers(request.user, list(listed[: PAGE_SIZE + 1]))
        return self.listed([shown_campaign(request, reader) for reader in readers])

    @extend_schema(request=NewCampaign, responses={201: Campaign})
    @idempotent
    @transaction.atomic
    def post(self, request: Request) -> Response:
        """The caller is the GM, and the first turn is open."""
        body = self.body(NewCampaign)
        pace = body.pop("schedule", None)
        if "scenario" in body:
            campaign = campaigns.start_from_scenario(self.user, body.pop("scenario") or b"", **body)
        else:
            campaign = campaigns.start_campaign(self.user, **body)
        if pace:
            schedule.set_pace(self.user, campaign.pk, schedule.Pace(**pace))
        return Response(shown_campaign(request, reader_of(self.user, campaign.pk)), 201)


class OneCampaign(Endpoint):
    @extend_schema(responses=Campaign)
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response(shown_campaign(request, self.reader))

    @extend_schema(request=CampaignChange, responses=Campaign)
    def patch(self, request: Request, campaign_id: int) -> Response:
        body = self.body(CampaignChange)
        campaigns.change_campaign(self.user, campaign_id, body.get("title"), body.get("options", {}))
        return Response(shown_campaign(request, self.reader))


class Karma(Endpoint):
    @extend_schema(request=OwnKarma, responses=OwnKarma)
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Sets the caller's own karma, where the campaign allows cheating."""
        members.set_karma(self.user, campaign_id, self.body(OwnKarma)["karma"])
        assert self.reader.member is not None
        return Response({"karma": str(self.reader.state.members[self.reader.member].karma)})


class Invitations(Endpoint):
    @extend_schema(request=None, responses={201: Invitation})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        made = members.invite(self.user, campaign_id)
        url = request.build_absolute_uri(made.get_absolute_url())
        return Response(
            {"id": made.pk, "code": made.code, "url": url, "expires_at": made.expires_at.isoformat()}, 201
        )


class OneInvitation(Endpoint):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, invitation_id: int) -> Response:
        members.revoke_invitation(self.user, campaign_id, invitation_id)
        return Response(status=204)


class AcceptInvitation(Endpoint):
    @extend_schema(request=None, responses=Campaign)
    @idempotent
    def post(self, request: Request, code: str) -> Response:
        campaign = members.accept_invitation(self.user, code)
        return Response(shown_campaign(request, reader_of(self.user, campaign.pk)))
