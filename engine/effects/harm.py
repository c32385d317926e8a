"""The one path of harm: wards, the ruleset's interrupts, the loss itself, and then triggers."""

from collections.abc import Callable

from engine.consequence import ChangeMeter
from engine.effects.passives import Passives
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.effects.standing import Standing
from engine.effects.triggers import fire
from engine.events.sheet import MeterChanged
from engine.mechanics import meters
from engine.names import figure_key
from engine.turn import Turn
from engine.turn.interrupts import ProposedHit, Wound
from engine.world.character import Character
from engine.world.state import State


def is_life(state: State, character: Character, meter: str) -> bool:
    return figure_key(meter) == rules_of(state).life_meter(character)


def answers_harm(state: State, character: Character) -> bool:
    """Whether the character has a passive that each loss would meet."""
    passives, kinds = Passives(state, character), rules_of(state).passives
    return any(each.is_about_harm and passives.waits_for(name) for name, each in kinds.items())


def deal(turn: Turn, hit: ProposedHit) -> int | None:
    """A hit on any meter. It answers with what got through, or with None if it was stopped."""
    victim = turn.state.characters[hit.victim]
    if not is_life(turn.state, victim, hit.meter):
        if answer := _interrupts(turn, hit):
            turn.do(ChangeMeter(answer.victim, answer.meter, -answer.amount))
        return answer.amount if answer else None
    dealt = suffer(turn, hit)
    if dealt and hit.attacker != hit.victim:
        attacker = turn.state.characters[hit.attacker]
        fire(turn, "on harm", attacker, victim, hit.tags, {"dealt": dealt})
        if _is_felled(turn.sheet(victim), hit.meter) and not _is_felled(victim, hit.meter):
            fire(turn, "on kill", attacker, victim, hit.tags, {"dealt": dealt})
    return dealt


def lose(turn: Turn, victim: Character, meter: str, amount: int, *, is_final: bool = False) -> None:
    """A bare loss, while its consequence is being carried out. It has no kind, and nobody did it."""
    cause = turn.cause

    def land(wound: Wound) -> None:
        sheet = turn.state.characters[int(wound.who)]
        with turn.marked(key=cause.key, override=cause.override, spent_on=cause.spent_on):
            meters.change(turn, sheet, sheet.meter(wound.name), int(wound.amount))

    with turn.marked(override=False):
        suffer(turn, ProposedHit(victim.id, victim.id, meter, amount), land, is_final=is_final)


def suffer(
    turn: Turn, hit: ProposedHit, land: Callable[[Wound], None] | None = None, *, is_final: bool = False
) -> int | None:
    """Harm to the life meter. It answers as `deal` does, but sets off only the victim's triggers.

    An amount that `is_final` meets no ward.
    """
    was_out = turn.state.characters[hit.victim].is_out
    answer: ProposedHit | None = hit
    wards = (_interrupts,) if was_out else (_immunity, _armour, _resistance, _interrupts, _floor)
    for ward in () if is_final else wards:
        answer = answer and ward(turn, answer)
    if answer is None:
        return None
    victim, first = turn.state.characters[answer.victim], len(turn.facts)
    (land or turn.do)(Wound(victim.id, answer.meter, -answer.amount))
    # The GM may have changed the line, or struck it.
    changes = (each.event for each in turn.facts[first:] if isinstance(each.event, MeterChanged))
    dealt = max(next((-each.amount for each in changes if each.character == victim.id), 0), 0)
    if dealt and not was_out:
        rules_of(turn.state).wounded(turn, victim, dealt)
        fire(turn, "on hurt", victim, situation_of(turn, answer).target, answer.tags, {"dealt": dealt})
    return dealt


def situation_of(turn: Turn, hit: ProposedHit) -> Situation:
    """As the victim's passives see it: the target is whoever did it."""
    attacker = None if hit.attacker == hit.victim else turn.state.characters[hit.attacker]
    return Situation(turn.state.characters[hit.victim], attacker, hit.tags, {"dealt": hit.amount})


def _wards(turn: Turn, hit: ProposedHit, verb: str) -> list[tuple[Standing, int]]:
    situation = situation_of(turn, hit)
    victim = situation.user
    found = Passives(turn.state, victim).for_the_core(verb, situation)
    with turn.about(victim.id, turn.audience):
        return [(each, turn.amount(n, each.entry.name, victim, victim.audience)) for each, n in found]


def _tell(turn: Turn, hit: ProposedHit, ward: Standing, what: str) -> None:
    victim = turn.state.characters[hit.victim]
    turn.narrate(f"{ward.entry.name} {what} {victim.name}.", victim)


def _immunity(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    for ward, _ in _wards(turn, hit, "immune"):
        _tell(turn, hit, ward, "keeps all harm from")
        return None
    return hit


def _armour(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    left = hit.amount
    for ward, amount in _wards(turn, hit, "armour") if hit.has_kind else ():
        if (stopped := min(amount, left)) > 0:
            _tell(turn, hit, ward, f"stops {stopped} for")
            left -= stopped
    return hit if left == hit.amount else hit.down_to(left)


def _resistance(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    for ward, _ in _wards(turn, hit, "resistant") if hit.has_kind else ():
        _tell(turn, hit, ward, "halves it for")
        return hit.down_to(hit.amount // 2)
    return hit


def _interrupts(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    return turn.interrupted(hit, turn.ruleset.hit_interrupts)


def _floor(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    meter = turn.state.characters[hit.victim].meter(hit.meter)
    for ward, _ in _wards(turn, hit, "floor") if hit.amount >= meter.value > 0 else ():
        _tell(turn, hit, ward, f"leaves 1 {'HP' if meter.name == 'hp' else meter.name} to")
        return hit.down_to(meter.value - 1)
    return hit


def _is_felled(character: Character, meter: str) -> bool:
    return character.is_down or character.meter(meter).value <= 0
