"""Prepared stages, their trials, and the campaign as a scenario file."""

from dataclasses import asdict

import msgspec
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers
from rest_framework.exceptions import NotFound

from engine.scenario.reading import MAX_BYTES, read_stage
from engine.world.prepared import StageEntry
from games.api.endpoint import Endpoint, operation
from games.api.shapes import Body, Page, Shape, Values, list_of
from games.api.world.shapes import Happened
from games.reads import stages as reads
from games.reads.reader import Reader
from games.reads.trials import latest_trial
from games.writes import stages, trials
from games.writes.announcing import Announcement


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


def _shown(reader: Reader, stage: StageEntry) -> Values:
    standing = reads.stage_status(reader.state, stage)
    return {"id": reads.stage_id(stage), "standing": standing, "stage": msgspec.to_builtins(stage)}


class Stages(Endpoint):
    @operation(answer=list_of(Stage), operation_id="stages_list")
    def get(self, campaign_id: int) -> Page:
        return Page(_shown(self.reader, each) for each in reads.stages_of(self.reader))

    @operation(body=OpenApiTypes.OBJECT, answer=Stage, status=201)
    def post(self, campaign_id: int) -> Values:
        """The body has the keys of `[[stages]]` in a scenario file."""
        stage = stages.add_stage(self.user, campaign_id, read_stage(self.request.data))
        return _shown(self.reader, stage)


class OneStage(Endpoint):
    @operation(answer=Stage)
    def get(self, campaign_id: int, stage_id: int) -> Values:
        return _shown(self.reader, reads.one_stage(self.reader, stage_id))

    @operation(body=OpenApiTypes.OBJECT, answer=Stage)
    def put(self, campaign_id: int, stage_id: int) -> Values:
        """Replaces all of it but its name."""
        stages.change_stage(self.user, campaign_id, stage_id, lambda _: read_stage(self.request.data))
        return _shown(self.reader, reads.one_stage(self.reader, stage_id))

    @operation()
    def delete(self, campaign_id: int, stage_id: int) -> None:
        stages.discard_stage(self.user, campaign_id, stage_id)


class BeginStage(Endpoint):
    @operation(body=Beginning, answer=Happened)
    def post(self, campaign_id: int, stage_id: int) -> Announcement:
        return stages.begin_stage(self.user, campaign_id, stage_id, **self.body)


class StageTrial(Endpoint):
    @operation(answer=Trial)
    def get(self, campaign_id: int, stage_id: int) -> Values:
        trial = latest_trial(self.reader, reads.one_stage(self.reader, stage_id))
        if trial is None:
            raise NotFound("This stage has not been tried. POST here to try it.")
        figures = trial.figures and asdict(trial.figures)
        done = trial.row.due_at is None
        return {"done": done, "problem": trial.row.problem, "stale": trial.is_stale, "figures": figures}

    @operation(body=NewTrial, status=202)
    def post(self, campaign_id: int, stage_id: int) -> None:
        """A worker plays it out. GET the same address for the figures."""
        trials.ask_for_trial(self.user, campaign_id, stage_id, **self.body)


class ScenarioFile(Endpoint):
    @operation(query=Saving, answer=Saved)
    def get(self, campaign_id: int) -> Values:
        """The answer's `scenario` starts another campaign with the same rules."""
        return {"scenario": reads.scenario_file(self.reader, with_world=self.query["world"])}
