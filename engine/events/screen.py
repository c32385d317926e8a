"""Events behind the GM's screen. Nobody else is ever in their audience."""

from msgspec.structs import replace

from engine.events import Event
from engine.events.dictionaries import put, rekeyed
from engine.events.grid import GridSet, GroundRemembered
from engine.world.audience import EVERYONE, Audience
from engine.world.meter import MeterRule
from engine.world.plan import Plan
from engine.world.prepared import Plot, StageEntry
from engine.world.prose import Digest
from engine.world.room import RoomSecrets
from engine.world.state import State
from engine.world.thing import Sighting
from engine.world.timer import Fuse


class PlanSet(Event, frozen=True, tag="plan_set/1"):
    character: int
    plan: Plan | None

    def apply(self, state: State) -> State:
        plans = put(state.screen.plans, self.character, self.plan)
        return replace(state, screen=replace(state.screen, plans=plans))


class FuseSet(Event, frozen=True, tag="fuse_set/1"):
    timer: int
    fuse: Fuse | None

    def apply(self, state: State) -> State:
        fuses = put(state.screen.fuses, self.timer, self.fuse)
        return replace(state, screen=replace(state.screen, fuses=fuses))


class MeterRuleSet(Event, frozen=True, tag="meter_rule_set/1"):
    sheet: int
    name: str
    rule: MeterRule | None

    def apply(self, state: State) -> State:
        rules = state.screen.meter_rules
        own = put(rules.get(self.sheet, {}), self.name, self.rule)
        return replace(state, screen=replace(state.screen, meter_rules=put(rules, self.sheet, own or None)))


class StartingStatSet(Event, frozen=True, tag="starting_stat_set/1"):
    name: str
    value: int | None

    def apply(self, state: State) -> State:
        stats = put(state.screen.stats, self.name, self.value)
        return replace(state, screen=replace(state.screen, stats=stats))


class RoomSecretsSet(Event, frozen=True, tag="room_secrets_set/1"):
    room: int
    secrets: RoomSecrets | None

    def apply(self, state: State) -> State:
        secrets = put(state.screen.room_secrets, self.room, self.secrets)
        return replace(state, screen=replace(state.screen, room_secrets=secrets))


def _with_plot(state: State, plot: Plot) -> State:
    return replace(state, screen=replace(state.screen, plot=plot))


class StageSet(Event, frozen=True, tag="stage_set/1"):
    key: str
    stage: StageEntry | None
    opens: bool = False

    def apply(self, state: State) -> State:
        plot = state.screen.plot
        stages = put(plot.stages, self.key, self.stage)
        plot = replace(plot, stages=stages, opening=self.key if self.opens else plot.opening)
        if self.stage is None:
            plot = replace(plot, begun=tuple(each for each in plot.begun if each != self.key))
        return _with_plot(state, plot)


class StageRekeyed(Event, frozen=True, tag="stage_rekeyed/1"):
    """A renamed stage keeps its place among the stages, and in the story so far."""

    old: str
    new: str

    def apply(self, state: State) -> State:
        plot = state.screen.plot
        places = ("opening", "cued", "current", "offering")
        moved = {name: self.new for name in places if getattr(plot, name) == self.old}
        begun = tuple(self.new if each == self.old else each for each in plot.begun)
        stages = rekeyed(plot.stages, self.old, self.new)
        return _with_plot(state, replace(plot, stages=stages, begun=begun, **moved))


class StageCued(Event, frozen=True, tag="stage_cued/1"):
    """A stage is cued, or with an empty key, none is. `scene` cued it, if groups are apart."""

    key: str
    scene: int | None = None

    def apply(self, state: State) -> State:
        return _with_plot(state, replace(state.screen.plot, cued=self.key, cued_in=self.scene))


class StageBegun(Event, frozen=True, tag="stage_begun/1"):
    """A stage begins. `brought` is None unless it is a chapter. Its narration gets a post of its own."""

    key: str
    narration: Digest = ""
    brought: tuple[int, ...] | None = None
    offers: bool = False
    told_to: Audience = EVERYONE

    def apply(self, state: State) -> State:
        plot = state.screen.plot
        begun = (*(each for each in plot.begun if each != self.key), self.key)
        plot = replace(plot, begun=begun, offering=self.key if self.offers else plot.offering)
        if self.brought is not None:
            plot = replace(plot, current=self.key, brought=self.brought)
        return _with_plot(state, plot)


class IdsSpent(Event, frozen=True, tag="ids_spent/1"):
    """Follows a removal, so that the id of the removed thing is never given out again."""

    last_id: int

    def apply(self, state: State) -> State:
        return replace(state, last_id=self.last_id)


class LastSeenSet(Event, frozen=True, tag="last_seen_set/1"):
    thing: int
    sightings: tuple[Sighting, ...]

    def apply(self, state: State) -> State:
        return replace(state, last_seen=put(state.last_seen, self.thing, self.sightings or None))


SCREEN_EVENTS = (
    GridSet,
    GroundRemembered,
    LastSeenSet,
    PlanSet,
    FuseSet,
    MeterRuleSet,
    StartingStatSet,
    RoomSecretsSet,
    StageSet,
    StageRekeyed,
    StageCued,
    StageBegun,
    IdsSpent,
)
