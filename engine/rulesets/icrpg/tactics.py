"""How NPCs fight by themselves. Name a tactic twice, as in `fight; fight`, for two attacks a turn."""

from collections.abc import Callable

from engine.effects.situation import Situation
from engine.moves.aiming import easiest_first
from engine.moves.arguments import is_possible
from engine.moves.rule import Tactic
from engine.moves.tactics import in_rotation
from engine.rulesets.icrpg import attacks, circumstances, movement, on_a_grid, ranges
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import MASTER, UNAWARE, UNDETECTED
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State


def _targets(state: State, npc: Character) -> list[Character]:
    """The nearest first, unless it is in a duel or its master has a target in this round."""
    passives = IcrpgPassives(state, npc)
    found, duellist = circumstances.seen_foes(passives), circumstances.duellist(passives)
    rival = [each for each in found if each.id == duellist]
    if not rival and (ordered := state.actions.get(int(npc.marks.get(MASTER, 0)))) and ordered.move:
        quarry = ordered.move.arguments.get("target")
        rival = [each for each in found if each.id == quarry]
    if rival or npc.at:
        return rival or easiest_first(state, npc, None, in_rotation(state, npc, found))
    here = ranges.place(npc)
    return sorted(in_rotation(state, npc, found), key=lambda each: abs(ranges.place(each) - here))


def _attacking(stat: str, effort: str, *, armed: bool = False) -> Callable[[State, Character], Move | None]:
    def choose(state: State, npc: Character) -> Move | None:
        if npc.has(UNAWARE) or npc.stopped_by:
            return None
        targets = _targets(state, npc)
        if not targets:
            hiding = any(each.has(UNDETECTED) for each in circumstances.foes(state, npc))
            return Move("check", {"stat": "wis", "topic": "search"}) if hiding else None
        target, spare = targets[0], targets[1].id if targets[1:] else None
        weapon = next(iter(attacks.weapons(state, npc, target)), None) if armed else None
        if weapon:
            move = Move("attack", {"target": target.id}, spare)
            tags = attacks.weapon_tags(state, npc, weapon, target)
        else:
            move = Move("attempt", {"target": target.id, "stat": stat, "effort": effort}, spare)
            tags = attacks.attempt_tags(target, stat, effort)
        reach = movement.reach(state, weapon or attacks.BARE, Situation(npc, target, frozenset(tags)))
        speed = movement.speed(state, npc)
        is_cut_off = npc.at and on_a_grid.way_into_reach(state, npc, [target], reach, speed)[1]
        if is_cut_off or ranges.distance(npc, target) > reach + speed:
            return Move("move", {"target": target.id})
        return move if is_possible(state, npc, move) else None

    return choose


TACTICS = (
    Tactic(
        "fight",
        "Attacks with its weapon, or else with STR for a d6.",
        _attacking("str", "weapon", armed=True),
    ),
    Tactic("brawl", "Attacks with STR, for basic effort: a d4.", _attacking("str", "basic")),
    Tactic("snipe", "Attacks from afar with DEX, for gun effort: a d8.", _attacking("dex", "gun")),
    Tactic("blast", "Attacks from afar with INT, for magic effort: a d10.", _attacking("int", "magic")),
)
