"""Events behind the GM's screen. Nobody else is ever in their audience."""

from msgspec.structs import replace

from engine.events.entries import put
from engine.events.event import Event
from engine.state import State
from engine.world.meter import MeterRule
from engine.world.plan import Plan
from engine.world.room import RoomSecrets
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


class IdsSpent(Event, frozen=True, tag="ids_spent/1"):
    """Follows a removal, so that the id of the removed thing is never given out again."""

    last_id: int

    def apply(self, state: State) -> State:
        return replace(state, last_id=self.last_id)


SCREEN_EVENTS = (PlanSet, FuseSet, MeterRuleSet, StartingStatSet, RoomSecretsSet, IdsSpent)
