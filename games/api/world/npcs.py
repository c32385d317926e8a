"""NPCs, as the GM runs them."""

from collections.abc import Sequence
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from engine import state as game
from engine.commands.command import require_gm
from engine.moves.tactics import write_tactic
from engine.own_rules.known_stats import unread_stats
from engine.world.plan import Plan
from games.api.characters import Character, shown_character
from games.api.endpoint import Body, Endpoint, idempotent, list_of
from games.reads.reader import Reader
from games.writes import npcs


class Npc(Character):
    hidden = serializers.BooleanField()
    tactic = serializers.CharField(allow_blank=True)
    wanders = serializers.BooleanField()
    group = serializers.CharField(allow_blank=True)
    warning = serializers.CharField(allow_blank=True, help_text="Names any stat of its that no rule reads.")


class NewNpc(Body):
    name = serializers.CharField()
    room = serializers.IntegerField(required=False, help_text="By default the party's.")
    scene = serializers.IntegerField(required=False, help_text="By default the party's.")
    hidden = serializers.BooleanField(default=False)
    wanders = serializers.BooleanField(default=False)
    tactic = serializers.CharField(required=False, allow_blank=True, help_text="A line for each stage.")
    stats = serializers.DictField(child=serializers.IntegerField(), required=False)
    pools = serializers.DictField(
        child=serializers.IntegerField(), required=False, help_text="Meters' maximums."
    )
    sheet = serializers.DictField(required=False)
    items = serializers.ListField(child=serializers.CharField(), required=False)


class NpcChange(Body):
    hidden = serializers.BooleanField(required=False)
    tactic = serializers.CharField(required=False, allow_blank=True, help_text="A line for each stage.")
    wanders = serializers.BooleanField(required=False)
    group = serializers.CharField(required=False, allow_blank=True)


def _shown(reader: Reader, keys: Sequence[int]) -> list[dict[str, Any]]:
    cast = [reader.state.characters[key] for key in keys]
    unread = unread_stats(reader.state, cast)
    return [_with_plan(reader, npc) | {"warning": unread.get(npc.id, "")} for npc in cast]


def _with_plan(reader: Reader, npc: game.Character) -> dict[str, Any]:
    state, plan = reader.state, reader.state.screen.plans.get(npc.id, Plan())
    return shown_character(npc, state, reader.roster) | {
        "hidden": npc.hidden,
        "tactic": write_tactic(state, plan.tactic),
        "wanders": plan.wanders,
        "group": plan.group,
    }


class Npcs(Endpoint):
    @extend_schema(responses=list_of(Npc))
    def get(self, request: Request, campaign_id: int) -> Response:
        require_gm(self.reader.state, self.reader.member, "see the NPCs' tactics")
        results = _shown(self.reader, [each.id for each in self.reader.state.cast() if each.is_npc])
        return Response({"results": results, "next": None})

    @extend_schema(request=NewNpc, responses={201: Npc})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        npc = npcs.add_npc(self.user, campaign_id, **self.body(NewNpc))
        return Response(_shown(self.reader, [npc])[0], 201)


class OneNpc(Endpoint):
    @extend_schema(request=NpcChange, responses=Npc)
    def patch(self, request: Request, campaign_id: int, character_id: int) -> Response:
        npcs.change_npc(self.user, campaign_id, character_id, **self.body(NpcChange))
        return Response(_shown(self.reader, [character_id])[0])


class Copies(Body):
    count = serializers.IntegerField(default=1)


class CloneNpc(Endpoint):
    @extend_schema(request=Copies, responses={201: list_of(Npc)})
    @idempotent
    def post(self, request: Request, campaign_id: int, character_id: int) -> Response:
        copies = npcs.clone_npc(self.user, campaign_id, character_id, **self.body(Copies))
        return Response({"results": _shown(self.reader, copies), "next": None}, 201)
