"""How NPCs fight by themselves."""

from collections.abc import Iterator
from itertools import chain, filterfalse
from operator import attrgetter

from engine.effects.rules import rules_of
from engine.mechanics.sides import other_side
from engine.moves.rule import Tactic
from engine.moves.tactics import first_possible
from engine.rulesets.forge import gear, pools, stealth
from engine.rulesets.forge.scales import PACE
from engine.rulesets.forge.scene import in_combat
from engine.rulesets.forge.standing import in_use
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State


def _foes(state: State, npc: Character) -> Iterator[Character]:
    """The weakest first, and an icon that nobody plays yet last."""
    foes = sorted(other_side(state, npc), key=lambda each: each.meters[pools.TRAUMA].value)
    return filterfalse(pools.is_incapacitated, sorted(foes, key=attrgetter("unclaimed")))


def _has_foes(state: State, npc: Character) -> bool:
    return not all(map(pools.is_incapacitated, other_side(state, npc)))


def _attacks(state: State, npc: Character) -> Iterator[Move]:
    is_stalked = False
    for foe in _foes(state, npc):
        if stealth.is_concealed(foe):
            is_stalked |= not foe.hidden
        else:
            yield Move("attack", {"target": foe.id})
            # That foe is out of reach of what is in hand.
            guns = (name for name, each in gear.weapons(state, npc).items() if each.is_missile)
            yield from (Move("attack", {"target": foe.id, "weapon": name}) for name in guns)
            yield Move("attack", {"target": foe.id, PACE: "running"})
    if is_stalked:
        yield Move("seek")


def _brawl(state: State, npc: Character) -> Move | None:
    return first_possible(state, npc, _attacks(state, npc))


def _unleash(state: State, npc: Character) -> Move | None:
    held = rules_of(state).held(state, npc) if _has_foes(state, npc) and not in_use(state, npc) else ()
    # One who is down to half its Meta has tried enough.
    meta = npc.meters[pools.META]
    powers = [Move("use", {"power": each.name}) for each in held if "for a fight" in each.tags]
    return first_possible(
        state, npc, chain(powers if 2 * meta.value > meta.maximum else [], _attacks(state, npc))
    )


def _guard(state: State, npc: Character) -> Move | None:
    return _unleash(state, npc) if in_combat(state, npc) else None


TACTICS = (
    Tactic("brawl", "Attacks the weakest foe there, or seeks one who is concealed.", _brawl),
    Tactic("unleash", "Starts a power that helps in a fight, and then brawls.", _unleash),
    Tactic("guard", "Does nothing until a fight begins, and then unleashes.", _guard),
)
