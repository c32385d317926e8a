"""What NPCs do by themselves. A single action for one is declared like anyone's."""

from msgspec import Struct
from msgspec.structs import replace

from engine.commands.command import gm_turn
from engine.events import Fact
from engine.events.campaign import CharacterAdded
from engine.events.screen import MeterRuleSet, PlanSet
from engine.mechanics.grid.placing import usual_square
from engine.mechanics.onlookers import Onlookers
from engine.moves.tactics import sends_wandering
from engine.names import numbered, tidy_name
from engine.reading.tactics import read_tactic
from engine.refusal import Refusal
from engine.world.audience import GM_ONLY
from engine.world.limits import MAX_ON_SHEET, MAX_THINGS, at_most, within
from engine.world.permissions import require_gm, require_running
from engine.world.plan import Plan
from engine.world.state import State


class SetPlan(Struct, frozen=True):
    """Changes the given parts of an NPC's plan. `tactic` is text for `read_tactic`, or empty for none."""

    by: int | None
    character: int
    tactic: str | None = None
    wanders: bool | None = None
    group: str | None = None

    def decide(self, state: State) -> list[Fact]:
        require_gm(state, self.by, "give an NPC a tactic")
        require_running(state)
        npc = state.character(self.character)
        if not npc.is_npc:
            raise Refusal(f"{npc.name} is a player's character, and only NPCs follow a tactic.")
        old = state.screen.plans.get(npc.id, Plan())
        tactic = old.tactic if self.tactic is None else read_tactic(state, npc, self.tactic)
        chose_to = old.wanders and not sends_wandering(state, old.tactic)
        plan = Plan(
            tactic,
            (chose_to if self.wanders is None else self.wanders) or sends_wandering(state, tactic),
            old.group if self.group is None else self.group.strip() and tidy_name(self.group, "group's name"),
            old.heard,
        )
        return [] if plan == old else [Fact(PlanSet(npc.id, None if plan == Plan() else plan), GM_ONLY)]


class CloneNpc(Struct, frozen=True):
    """Adds numbered copies of an NPC as it stands, with its tactic and meters, on free squares by it."""

    by: int | None
    character: int
    count: int = 1

    def decide(self, state: State) -> list[Fact]:
        turn, npc = gm_turn(state, self.by, "clone an NPC"), state.character(self.character)
        if not npc.is_npc:
            raise Refusal(f"{npc.name} is a player's character, and only NPCs can be cloned.")
        within(self.count, "The number of copies", 1, MAX_ON_SHEET)
        at_most(len(state.cast()) + self.count, MAX_THINGS, "characters")
        for _ in range(self.count):
            name = numbered(npc.name, (each.name for each in turn.state.cast()))
            copy = replace(npc, id=turn.state.last_id + 1, name=name)
            if grid := state.screen.grids.get(npc.room or 0):
                copy = replace(copy, at=usual_square(turn.state, grid, copy, npc.at))
                copy = replace(copy, audience=Onlookers(turn.state)(copy))
            turn.add(Fact(CharacterAdded(copy), copy.audience))
            for meter, rule in state.screen.meter_rules.get(npc.id, {}).items():
                turn.record(MeterRuleSet(copy.id, meter, rule), GM_ONLY)
            if plan := state.screen.plans.get(npc.id):
                turn.record(PlanSet(copy.id, plan), GM_ONLY)
            for key, each in state.values_of(npc.id).items():
                turn.remember(copy.id, key, each.value, each.audience)
        return turn.facts
