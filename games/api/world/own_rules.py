"""A game's own tables, formulas and initiative, and what its players may edit."""

from typing import Any, get_args

from drf_spectacular.utils import extend_schema
from msgspec.structs import asdict
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine.commands.own_rules import TypedFormula
from engine.own_rules.presets import PRESETS
from engine.own_rules.typed_tables import TypedTable, write_table
from engine.world import own_rules as game
from engine.world.table import Shown, TableUse
from games.api.endpoint import Body, Endpoint, idempotent, list_of
from games.api.world.told import Happened, character_ids, happened
from games.writes import own_rules


class Named(Body):
    name = serializers.CharField()


class ResultTable(Named):
    bands = serializers.ListField(
        child=serializers.CharField(allow_blank=True), help_text="Such as “1-2: Hit (failure) -> health -2”."
    )
    dice = serializers.CharField(default="", allow_blank=True, help_text="By default one die that fits.")
    use = serializers.ChoiceField(get_args(TableUse), default="called")
    players_see = serializers.ChoiceField(get_args(Shown), default="table")
    modified = serializers.BooleanField(default=False, help_text="Whether conditions and traits count.")


class TableRoll(Named):
    characters = character_ids("Each rolls. By default it is rolled once, for nobody.")
    modifier = serializers.IntegerField(default=0)


class Preset(Body):
    name = serializers.CharField(help_text=f"One of: {', '.join(PRESETS)}.")


class Formula(Body):
    name = serializers.CharField(help_text="A stat, such as “ac”, or a maximum, such as “max hp”.")
    formula = serializers.CharField(help_text="Such as 10+@dex.")
    npcs = serializers.BooleanField(default=False, help_text="Whether it covers NPCs too.")


class InitiativeRule(Body):
    first = serializers.ChoiceField(
        get_args(game.Order), default="highest", allow_null=True, help_text="Null is the ruleset's own order."
    )
    roll = serializers.CharField(default="", allow_blank=True, help_text="Such as 1d20+@dex, or @speed.")
    each = serializers.ChoiceField(["round", "fight"], default="round")


class EditableParts(Body):
    parts = serializers.ListField(child=serializers.CharField(), help_text="Stats, meters, items and money.")


def whole_list(results: list[Any]) -> Response:
    return Response({"results": results, "next": None})


class Tables(Endpoint):
    @extend_schema(responses=list_of(ResultTable))
    def get(self, request: Request, campaign_id: int) -> Response:
        state = self.reader.state
        return whole_list([asdict(write_table(state, each)) for each in state.own.tables.values()])

    @extend_schema(request=ResultTable, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Defines a table, or replaces the one of that name."""
        own_rules.define_table(self.user, campaign_id, TypedTable(**self.body(ResultTable)))
        return Response(status=204)

    @extend_schema(parameters=[Named], responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        own_rules.remove_table(self.user, campaign_id, **self.query(Named))
        return Response(status=204)


class RollOnTable(Endpoint):
    @extend_schema(request=TableRoll, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Rolls on a table now, outside any turn."""
        return happened(own_rules.roll_table(self.user, campaign_id, **self.body(TableRoll)))


class Presets(Endpoint):
    @extend_schema(request=Preset, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Adds a preset's tables."""
        own_rules.add_preset(self.user, campaign_id, **self.body(Preset))
        return Response(status=204)


class Formulas(Endpoint):
    @extend_schema(responses=list_of(Formula))
    def get(self, request: Request, campaign_id: int) -> Response:
        every = self.reader.state.own.formulas.values()
        return whole_list(
            [{"name": each.label, "formula": each.notation, "npcs": each.npcs} for each in every]
        )

    @extend_schema(request=Formula, responses={204: None})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """Defines a derived field, or replaces its formula."""
        own_rules.define_formula(self.user, campaign_id, TypedFormula(**self.body(Formula)))
        return Response(status=204)

    @extend_schema(parameters=[Named], responses={204: None})
    def delete(self, request: Request, campaign_id: int) -> Response:
        own_rules.remove_formula(self.user, campaign_id, **self.query(Named))
        return Response(status=204)


class Initiative(Endpoint):
    @extend_schema(responses=InitiativeRule)
    def get(self, request: Request, campaign_id: int) -> Response:
        rule = self.reader.state.own.initiative
        return Response(asdict(rule) if rule else asdict(game.Initiative()) | {"first": None})

    @extend_schema(request=InitiativeRule, responses={204: None})
    def put(self, request: Request, campaign_id: int) -> Response:
        body = self.body(InitiativeRule)
        own_rules.set_initiative(self.user, campaign_id, game.Initiative(**body) if body["first"] else None)
        return Response(status=204)


class Editable(Endpoint):
    @extend_schema(responses=EditableParts)
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response({"parts": self.reader.state.own.editable})

    @extend_schema(request=EditableParts, responses={204: None})
    def put(self, request: Request, campaign_id: int) -> Response:
        """Says what players may edit on their own sheets."""
        own_rules.allow_edits(self.user, campaign_id, **self.body(EditableParts))
        return Response(status=204)
