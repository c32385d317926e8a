"""How NPCs fight by themselves."""

from collections.abc import Iterator

from engine.effects.using import rules_of
from engine.mechanics.sides import are_foes
from engine.moves.rule import Tactic
from engine.moves.tactics import first_possible
from engine.rulesets.forge import pools, stealth
from engine.rulesets.forge.scene import company, in_combat
from engine.rulesets.forge.standing import in_use
from engine.state import Character, State
from engine.world.move import Move


def _foes(state: State, npc: Character) -> list[Character]:
    """The weakest first, and an icon that nobody plays yet last."""
    foes = [each for each in company(state, npc) if are_foes(npc, each) and not pools.is_down(each)]
    return sorted(foes, key=lambda each: (each.unclaimed, each.meters[pools.TRAUMA].value))


def _attacks(state: State, npc: Character) -> Iterator[Move]:
    foes = _foes(state, npc)
    yield from (Move("attack", {"target": each.id}) for each in foes)
    if any(stealth.is_concealed(each) and not each.hidden for each in foes):
        yield Move("seek")


def _brawl(state: State, npc: Character) -> Move | None:
    return first_possible(state, npc, _attacks(state, npc))


def _unleash(state: State, npc: Character) -> Move | None:
    held = rules_of(state).held(state, npc) if _foes(state, npc) and not in_use(state, npc) else ()
    # One who is down to half its Meta has tried enough.
    meta = npc.meters[pools.META]
    powers = [Move("use", {"power": each.name}) for each in held if "for a fight" in each.tags]
    return first_possible(state, npc, [*powers * (2 * meta.value > meta.maximum), *_attacks(state, npc)])


def _guard(state: State, npc: Character) -> Move | None:
    return _unleash(state, npc) if in_combat(state, npc) else None


TACTICS = (
    Tactic("brawl", "Attacks the weakest foe there, or seeks one who is concealed.", _brawl),
    Tactic("unleash", "Starts a power that helps in a fight, and then brawls.", _unleash),
    Tactic("guard", "Does nothing until a fight begins, and then unleashes.", _guard),
)
