"""A GM's own moves, abilities, items and spells."""

from typing import get_args

from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.effects.entry import Aim, Needs
from engine.own_rules.typed_entries import TypedEntry, write_own_entry
from games.api.endpoint import Endpoint, idempotent, list_of
from games.api.world.own_rules import Named, whole_list
from games.api.world.told import Happened, character_ids, happened
from games.writes import own_rules


def _text(help_text: str) -> serializers.CharField:
    return serializers.CharField(default="", allow_blank=True, help_text=help_text)


def _effects(help_text: str) -> serializers.ListField:
    return serializers.ListField(
        child=serializers.CharField(allow_blank=True), default=list, help_text=help_text
    )


class OwnEntry(Named):
    kind = serializers.CharField(default="move", help_text="Everyone has a move. The rest are given out.")
    text = _text("Its description.")
    source = _text("Where it comes from.")  # type: ignore[assignment]
    tags = _text("With commas between.")
    figures = _text("Numbers that the ruleset reads, with commas between.")
    aim = serializers.ChoiceField(get_args(Aim), default="nobody")
    targets = serializers.IntegerField(default=1)
    cost = _text("Such as “1 slots, 1 Arrow”.")
    roll = _text("Such as 1d20+@str. With none, it always works.")
    against = _text("Such as 12, or @target.ac.")
    needs = serializers.ChoiceField(get_args(Needs), default="at_least")
    critical_on = serializers.IntegerField(default=None, allow_null=True)
    success = _effects("Such as “target hp -1d8+@str”.")
    failure = _effects("What follows a failure.")
    critical = _effects("What follows a critical, as well as a success.")
    passives = _effects("What holds for whoever has it.")
    lasting = _effects("What holds for whoever is under a condition of its name.")
    hidden = serializers.BooleanField(default=False, help_text="Players can neither read it nor use it.")


class Grant(Named):
    characters = character_ids(required=True)


class Entries(Endpoint):
    @extend_schema(responses=list_of(OwnEntry))
    def get(self, request: Request, campaign_id: int) -> Response:
        state = self.reader.state
        return whole_list([asdict(write_own_entry(state, each)) for each in state.own.all_entries.values()])

    @extend_schema(request=OwnEntry, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Defines an entry, or replaces the one of that name."""
        own_rules.define_entry(self.user, campaign_id, TypedEntry(**self.body(OwnEntry)))
        return Response(status=204)

    @extend_schema(parameters=[Named], responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        own_rules.remove_entry(self.user, campaign_id, **self.query(Named))
        return Response(status=204)


class GrantEntry(Endpoint):
    @extend_schema(request=Grant, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Puts an ability, item or spell on these sheets."""
        return happened(own_rules.grant_entry(self.user, campaign_id, **self.body(Grant)))
