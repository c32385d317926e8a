"""What time does at the end of a round."""

from __future__ import annotations

from collections.abc import Collection
from typing import TYPE_CHECKING

from engine.audience import shared
from engine.events.world import TimePassed
from engine.limits import MAX_ROUNDS_PASSED, within
from engine.mechanics import conditions, meters, sight, timers, wandering
from engine.refusal import Refusal

if TYPE_CHECKING:
    from engine.turn import Turn


def end_round(turn: Turn, scenes: frozenset[int], counts: Collection[str] = ("rounds",)) -> None:
    """Conditions, timers, regeneration, the ruleset's own upkeep, then wandering."""
    present = [each for each in turn.state.cast() if each.scene in scenes]
    running, unrested = turn.running, turn.unrested
    turn.running, turn.unrested, turn.keeping_time = running - scenes, unrested | scenes, True
    turn.ruleset.round_ending(turn, present)
    for character in present:
        conditions.count_down(turn, turn.sheet(character))
    timers.count_down(turn, scenes, counts)
    for character in present:
        meters.regenerate(turn, character)
        turn.ruleset.upkeep(turn, turn.sheet(character))
    if turn.ruleset.npcs_stir(turn):
        wandering.wander(turn, scenes)
    turn.running, turn.unrested, turn.keeping_time = running, unrested, False


def pass_time(turn: Turn, rounds: int, scene: int | None) -> None:
    """Nobody takes turns while time is passed, so a timer of single turns counts each round as one."""
    within(rounds, "The rounds that pass", 1, MAX_ROUNDS_PASSED)
    if turn.keeping_time or turn.depth > 1:
        raise Refusal("A timer or a threshold cannot pass time.")
    if scene is None and turn.subject is not None:
        scene = turn.state.characters[turn.subject].scene
    scenes = turn.party_scenes if scene is None else frozenset([turn.state.scene(scene).id])
    for key in sorted(scenes):
        audience = shared(turn.state.scene(key).audience, sight.scene_audience(turn.state, key))
        turn.record(TimePassed(key, rounds), audience)
    turn.took_time = True
    depth, turn.depth = turn.depth, 0
    with turn.marked(override=False), turn.aside("time", None, None):
        for _ in range(rounds):
            end_round(turn, scenes, ("rounds", "turns"))
    turn.depth = depth
