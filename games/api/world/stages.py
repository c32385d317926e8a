"""Prepared stages, their trials, and the campaign as a scenario file."""

from dataclasses import asdict
from typing import Any

import msgspec
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.exceptions import NotFound
from rest_framework.request import Request
from rest_framework.response import Response

from engine.scenario import MAX_BYTES
from engine.scenario.reading import read_stage
from engine.world.prepared import StageEntry
from games.api.endpoint import Body, Endpoint, Shape, idempotent, list_of
from games.api.world.told import Happened, happened
from games.reads import stages as reads
from games.reads.reader import Reader
from games.reads.trials import latest_trial
from games.writes import stages, trials


class Stage(Shape):
    id = serializers.IntegerField()
    standing = serializers.ChoiceField(["hidden", "cued", "now", "played"])
    stage = serializers.DictField(help_text="With the keys of `[[stages]]` in a scenario file.")


class Beginning(Body):
    again = serializers.BooleanField(default=False, help_text="Needed for a stage that has begun before.")


class NewTrial(Body):
    runs = serializers.IntegerField(default=trials.USUAL_RUNS)
    orders = serializers.DictField(
        child=serializers.CharField(), default=dict, help_text="By character's name, a move or a tactic."
    )


class Trial(Shape):
    done = serializers.BooleanField()
    problem = serializers.CharField(allow_blank=True)
    stale = serializers.BooleanField(help_text="The game has changed since.")
    figures = serializers.DictField(allow_null=True)


class Saving(Shape):
    world = serializers.BooleanField(
        default=False, help_text="With the premise, map, cast, timers and stages."
    )


class Saved(Shape):
    scenario = serializers.CharField(help_text=f"TOML, of up to {MAX_BYTES // 1024} KB.")


def _shown(reader: Reader, stage: StageEntry) -> dict[str, Any]:
    standing = reads.standing_of(reader.state, stage)
    return {"id": reads.stage_id(stage), "standing": standing, "stage": msgspec.to_builtins(stage)}


class Stages(Endpoint):
    @extend_schema(operation_id="stages_list", responses=list_of(Stage))
    def get(self, request: Request, campaign_id: int) -> Response:
        return Response(
            {"results": [_shown(self.reader, e) for e in reads.stages_of(self.reader)], "next": None}
        )

    @extend_schema(request=OpenApiTypes.OBJECT, responses={201: Stage})
    @idempotent
    def post(self, request: Request, campaign_id: int) -> Response:
        """The body has the keys of `[[stages]]` in a scenario file."""
        stage = stages.add_stage(self.user, campaign_id, read_stage(request.data))
        return Response(_shown(self.reader, stage), 201)


class OneStage(Endpoint):
    @extend_schema(responses=Stage)
    def get(self, request: Request, campaign_id: int, stage_id: int) -> Response:
        return Response(_shown(self.reader, reads.one_stage(self.reader, stage_id)))

    @extend_schema(request=OpenApiTypes.OBJECT, responses=Stage)
    def put(self, request: Request, campaign_id: int, stage_id: int) -> Response:
        """Replaces all of it but its name."""
        stages.change_stage(self.user, campaign_id, stage_id, lambda _: read_stage(request.data))
        return self.get(request, campaign_id, stage_id)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, campaign_id: int, stage_id: int) -> Response:
        stages.discard_stage(self.user, campaign_id, stage_id)
        return Response(status=204)


class BeginStage(Endpoint):
    @extend_schema(request=Beginning, responses=Happened)
    @idempotent
    def post(self, request: Request, campaign_id: int, stage_id: int) -> Response:
        return happened(stages.begin_stage(self.user, campaign_id, stage_id, **self.body(Beginning)))


class StageTrial(Endpoint):
    @extend_schema(responses=Trial)
    def get(self, request: Request, campaign_id: int, stage_id: int) -> Response:
        trial = latest_trial(self.reader, reads.one_stage(self.reader, stage_id))
        if trial is None:
            raise NotFound("This stage has not been tried. POST here to try it.")
        figures = trial.figures and asdict(trial.figures)
        done = trial.row.due_at is None
        return Response(
            {"done": done, "problem": trial.row.problem, "stale": trial.is_stale, "figures": figures}
        )

    @extend_schema(request=NewTrial, responses={202: None})
    @idempotent
    def post(self, request: Request, campaign_id: int, stage_id: int) -> Response:
        """A worker plays it out. GET the same address for the figures."""
        trials.ask_for_trial(self.user, campaign_id, stage_id, **self.body(NewTrial))
        return Response(status=202)


class ScenarioFile(Endpoint):
    @extend_schema(parameters=[Saving], responses=Saved)
    def get(self, request: Request, campaign_id: int) -> Response:
        """The answer's `scenario` starts another campaign with the same rules."""
        return Response(
            {"scenario": reads.scenario_file(self.reader, with_world=self.query(Saving)["world"])}
        )
