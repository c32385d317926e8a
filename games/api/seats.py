"""Members and their roles, applications, the waitlist, and being absent."""

from typing import Any

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from games import models
from games.api.endpoint import Body, Endpoint, Notice, Shape, Text, idempotent, list_of
from games.reads.table import InLine, TableView, own_seat
from games.writes import absence, roles, seats


class Seat(Shape):
    character = serializers.IntegerField()
    missed = serializers.IntegerField(help_text="Turns missed in a row.")
    flagged = serializers.BooleanField()
    away_until = serializers.DateTimeField(allow_null=True)
    lent_to = serializers.CharField(allow_null=True)


class Member(Shape):
    name = serializers.CharField()
    role = serializers.ChoiceField(["gm", "player", "removed"])
    seats = Seat(many=True)


class MemberFilter(Shape):
    removed = serializers.BooleanField(
        default=False, help_text="For the GM: those who were removed, instead."
    )


class RoleChange(Body):
    role = serializers.ChoiceField(["gm", "player"])
    hand_over = serializers.BooleanField(default=False, help_text="The caller steps down at the same time.")


class Application(Shape):
    id = serializers.IntegerField()
    user = serializers.CharField()
    stage = serializers.ChoiceField(models.Application.Stage.values)
    character = serializers.CharField(allow_null=True)
    sheet = serializers.DictField(child=serializers.CharField())
    version = serializers.CharField(allow_null=True, help_text="Changes whenever another sheet is sent.")


class Approval(Body):
    version = serializers.CharField(default="", help_text="Approves only this version of the sheet.")


class Listed(Body):
    username = serializers.CharField()


class Place(Body):
    place = serializers.IntegerField(min_value=1, help_text="From 1, among those who wait.")


class Plans(Body):
    """What is left out stays as it is."""

    standing_order = Text(required=False)
    away_through = serializers.DateField(required=False, allow_null=True, help_text="The last day away.")
    lend_to = serializers.CharField(required=False, allow_null=True, help_text="Null gives it back.")


class StandingOrder(Shape):
    standing_order = serializers.CharField(allow_blank=True)


def _application(each: InLine) -> dict[str, Any]:
    return {
        "id": each.application.pk,
        "user": each.name,
        "stage": each.application.stage,
        "character": each.sheet and each.sheet.name,
        "sheet": {figure.label: figure.value for figure in each.sheet.figures} if each.sheet else {},
        "version": each.version,
    }


class Members(Endpoint):
    @extend_schema(parameters=[MemberFilter], responses=list_of(Member))
    def get(self, request: Request, campaign_id: int) -> Response:
        name_of, table = self.reader.roster.name_of, TableView(self.reader)
        results = [
            {
                "name": each.name,
                "role": "removed" if each.member.removed else each.member.role,
                "seats": [
                    {
                        "character": held.character.id,
                        "missed": held.seat.missed,
                        "flagged": held.is_flagged,
                        "away_until": held.seat.away_until and held.seat.away_until.isoformat(),
                        "lent_to": name_of(held.character.member) if held.seat.lender else None,
                    }
                    for held in each.characters
                    if not held.character.retired
                ],
            }
            for each in (table.removed if self.query(MemberFilter)["removed"] else table.members)
        ]
        return Response({"results": results, "next": None})


class OneMember(Endpoint):
    @extend_schema(request=RoleChange, responses={204: None})
    def patch(self, request: Request, campaign_id: int, username: str) -> Response:
        """Changes a role. Making someone who was removed a player lets them back in."""
        body = self.body(RoleChange)
        roles.set_gm(
            self.user, campaign_id, username, is_gm=body["role"] == "gm", hand_over=body["hand_over"]
        )
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, username: str) -> Response:
        """Removes a member or a guest until a GM lets them back, or leaves. Their characters retire."""
        roles.remove_member(self.user, campaign_id, username)
        return Response(status=204)


class TakeOn(Endpoint):
    @extend_schema(request=None, responses=Notice)
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Gives notice to a GM who has gone quiet. Once that has run out, makes the caller the GM."""
        return Response({"notice": roles.take_on(self.user, campaign_id)})


class Applications(Endpoint):
    @extend_schema(responses=list_of(Application))
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response(
            {"results": [_application(each) for each in TableView(self.reader).line], "next": None}
        )

    @extend_schema(request=Listed, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """For the GM: puts a user on the waitlist. Players apply through `characters/`."""
        seats.put_on_waitlist(self.user, campaign_id, self.body(Listed)["username"])
        return Response(status=204)


class OneApplication(Endpoint):
    @extend_schema(request=Place, responses={204: None})
    def patch(self, request: Request, campaign_id: int, application_id: int) -> Response:
        seats.move_in_line(self.user, campaign_id, application_id, self.body(Place)["place"])
        return Response(status=204)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, application_id: int) -> Response:
        """Declines it, or withdraws one's own."""
        seats.drop_application(self.user, campaign_id, application_id)
        return Response(status=204)


class Approve(Endpoint):
    @extend_schema(request=Approval, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int, application_id: int) -> Response:
        seats.approve(self.user, campaign_id, application_id, self.body(Approval)["version"])
        return Response(status=204)


class Absence(Endpoint):
    @extend_schema(responses=StandingOrder)
    def get(self, request: Request, campaign_id: int, character_id: int) -> Response:
        return Response({"standing_order": own_seat(self.reader, character_id)[1]})

    @extend_schema(request=Plans, responses={204: None})
    @transaction.atomic
    def patch(self, request: Request, campaign_id: int, character_id: int) -> Response:
        body, at = self.body(Plans), (self.user, campaign_id, character_id)
        if "standing_order" in body:
            absence.set_standing_order(*at, body["standing_order"])
        if "away_through" in body:
            absence.set_away(*at, body["away_through"])
        if "lend_to" in body:
            absence.lend(*at, body["lend_to"])
        return Response(status=204)


class BringBack(Endpoint):
    @extend_schema(request=None, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Brings a retired character back into the game."""
        seats.bring_back(self.user, campaign_id, character_id)
        return Response(status=204)
