"""An NPC's tactic: which stage applies, and how one picks its move."""

from collections.abc import Iterable, Sequence

from engine.moves.arguments import is_possible
from engine.moves.declared import declared_in
from engine.moves.own import own_tactics
from engine.moves.rule import Tactic
from engine.world.character import Character
from engine.world.move import Move
from engine.world.plan import Stage
from engine.world.state import State


def planned_moves(state: State, npc: Character) -> tuple[Move | None, ...]:
    plan = state.screen.plans.get(npc.id)
    for stage in reversed(plan.tactic if plan else ()):
        meter = npc.meters.get(stage.meter)
        if stage.threshold is None or (meter and stage.threshold.is_met(meter.value)):
            return tuple(each for move in stage.moves for each in _chosen(state, npc, move))
    return ()


def _chosen(state: State, npc: Character, move: Move | None) -> list[Move | None]:
    if move is None or move.name not in named_tactics(state):
        return [move]
    chosen = named_tactics(state)[move.name].choose(state, npc)
    return [chosen] if chosen else []


def first_possible(state: State, npc: Character, wishes: Iterable[Move]) -> Move | None:
    return next((move for move in wishes if is_possible(state, npc, move)), None)


def in_rotation(state: State, npc: Character, targets: Sequence[Character]) -> list[Character]:
    """Each NPC starts at a different one in each turn, so that a squad spreads its attacks."""
    start = (npc.id + state.turn.number) % len(targets) if targets else 0
    return [*targets[start:], *targets[:start]]


def named_tactics(state: State) -> dict[str, Tactic]:
    return {each.name: each for each in (*own_tactics(state), *declared_in(state).tactics)}


def sends_wandering(state: State, tactic: tuple[Stage, ...]) -> bool:
    roving = {name for name, each in named_tactics(state).items() if each.wanders}
    return any(move.name in roving for stage in tactic for move in stage.moves if move)
