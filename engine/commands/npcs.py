"""What NPCs do by themselves. A single action for one is declared like anyone's."""

from msgspec import Struct

from engine.audience import GM_ONLY
from engine.commands.command import require_gm, require_running
from engine.events import Fact
from engine.events.screen import PlanSet
from engine.moves.tactics import read_tactic, sends_wandering
from engine.names import tidy_name
from engine.refusal import Refusal
from engine.state import State
from engine.world.plan import Plan


class SetPlan(Struct, frozen=True):
    """`tactic` is typed, as `read_tactic` reads it, and empty for none. What is not given stays as it is."""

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
