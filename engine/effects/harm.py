"""The one path of harm: wards, the ruleset's interrupts, the loss itself, and then triggers."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.consequence import ChangeMeter
from engine.effects.passives import Passives
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.effects.standing import Standing
from engine.effects.triggers import fire
from engine.events.sheet import MeterChanged, MeterSet
from engine.mechanics import meters
from engine.names import figure_key
from engine.turn import Turn
from engine.turn.interrupts import ProposedHit, Wound
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.entry import CREATURE, OPTION
from engine.world.hidden_numbers import has_hidden_numbers
from engine.world.shapes import SHAPED, shape_of
from engine.world.state import State

# The meter that harm comes off first.
TEMPORARY = "temporary_points"
# Among a turn's tallies: what triggers have taken off the blow that is about to land on someone.
STOPPED = "stopped"

Ward = Callable[[Turn, ProposedHit], ProposedHit | None]


def is_life(state: State, character: Character, meter: str) -> bool:
    return figure_key(meter) == rules_of(state).life_meter(character)


def cannot_heal(state: State, character: Character, meter: str) -> bool:
    if not is_life(state, character, meter):
        return False
    return bool(Passives(state, character).for_the_core("cannot heal", Situation(character)))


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
    answer = _in_one(turn, hit, () if was_out or is_final else (_immunity, _armour, _resistance, _weakness))
    for ward in () if is_final else (_interrupts,) if was_out else (_answered, _interrupts):
        answer = answer and ward(turn, answer)
    if answer is None:
        return None
    victim, first = turn.state.characters[answer.victim], len(turn.facts)
    absorbed = 0 if is_final else _absorbed(turn, victim, answer.amount)
    rest = answer.down_to(answer.amount - absorbed) if absorbed else answer
    rest = _floor(turn, rest) if rest and not (was_out or is_final) else rest
    if rest is None and not absorbed:
        return None
    if rest:
        (land or turn.do)(Wound(victim.id, rest.meter, -rest.amount))
    # The GM may have changed the line, or struck it.
    changes = (each.event for each in turn.facts[first:] if isinstance(each.event, MeterChanged))
    lost = (
        -each.amount
        for each in changes
        if (each.character, each.meter.name) == (victim.id, figure_key(answer.meter))
    )
    dealt = max(next(lost, 0), 0) + absorbed
    if dealt and not was_out:
        rules_of(turn.state).wounded(turn, victim, dealt)
        felled = victim.meter(answer.meter).value > 0 >= turn.pool(victim, answer.meter).value
        tags = answer.tags | {"felled"} if felled else answer.tags
        fire(turn, "on hurt", victim, situation_of(turn, answer).target, tags, {"dealt": dealt})
    return dealt


def _in_one(turn: Turn, hit: ProposedHit, wards: tuple[Ward, ...]) -> ProposedHit | None:
    """Takes each part of a blow past the wards, and adds up what is left. Armour counts once."""
    parts: list[ProposedHit] = []
    for number, (amount, tags) in enumerate([(hit.amount, hit.tags), *hit.plus]):
        part: ProposedHit | None = replace(hit, amount=amount, tags=tags, plus=())
        for ward in wards:
            part = part if part is None or (number and ward is _armour) else ward(turn, part)
        parts += [part] if part else []
    if len(parts) < 2:
        return next(iter(parts), None)
    kinds = frozenset().union(*(each.tags for each in parts))
    return replace(parts[0], amount=sum(each.amount for each in parts), tags=kinds)


def situation_of(turn: Turn, hit: ProposedHit) -> Situation:
    """As the victim's passives see it: the target is whoever did it."""
    attacker = None if hit.attacker == hit.victim else turn.state.characters[hit.attacker]
    return Situation(turn.state.characters[hit.victim], attacker, hit.tags, {"dealt": hit.amount})


def _wards(turn: Turn, hit: ProposedHit, verb: str) -> list[tuple[Standing, int]]:
    situation = situation_of(turn, hit)
    victim = situation.user
    found = Passives(turn.state, victim).for_the_core(verb, situation)
    with turn.about(victim.id, turn.audience):
        return [(each, turn.amount(n, _named(each), victim, victim.audience)) for each, n in found]


def _named(ward: Standing) -> str:
    return "Toughness" if ward.entry.kind in (CREATURE, OPTION) else ward.entry.called


def _tell(turn: Turn, hit: ProposedHit, ward: Standing, what: str, by_nature: str = "") -> None:
    """A creature's own ward goes unnamed, since its name is that of the stat block."""
    victim, is_innate = turn.state.characters[hit.victim], ward.entry.kind in (CREATURE, OPTION)
    text = f"is {by_nature} to it." if is_innate and by_nature else ""
    with turn.about(turn.subject, GM_ONLY if has_hidden_numbers(turn.state, victim) else turn.audience):
        turn.narrate(f"{victim.name} {text}" if text else f"{_named(ward)} {what} {victim.name}.", victim)


def _immunity(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    for ward, _ in _wards(turn, hit, "immune"):
        _tell(turn, hit, ward, "keeps all harm from", "immune")
        if has_hidden_numbers(turn.state, victim := turn.state.characters[hit.victim]):
            turn.narrate(f"It does {victim.name} no harm.", victim)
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
        _tell(turn, hit, ward, "halves it for", "resistant")
        return hit.down_to(hit.amount // 2)
    return hit


def _weakness(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    for ward, _ in _wards(turn, hit, "vulnerable") if hit.has_kind else ():
        _tell(turn, hit, ward, "doubles it for", "vulnerable")
        return replace(hit, amount=hit.amount * 2)
    return hit


def _answered(turn: Turn, hit: ProposedHit) -> ProposedHit | None:
    """The blow, less whatever its victim's "on struck" stops."""
    situation, key = situation_of(turn, hit), (STOPPED, hit.victim)
    outer = turn.tallies.pop(key, 0)
    fire(turn, "on struck", situation.user, situation.target, hit.tags, situation.numbers)
    stopped = turn.tallies.pop(key, 0)
    turn.tallies[key] = outer
    return hit.down_to(hit.amount - stopped) if stopped else hit


def _absorbed(turn: Turn, victim: Character, amount: int) -> int:
    """Takes what it can from the victim's temporary points, and returns how much that was."""
    if (meter := victim.meters.get(TEMPORARY)) is None or (taken := min(meter.value, amount)) <= 0:
        return 0
    with turn.marked(override=False):
        meters.change(turn, victim, meter, -taken)
        if taken == meter.value:
            turn.record(MeterSet(victim.id, TEMPORARY, None), victim.audience)
            turn.lift(victim, SHAPED + shape_of(victim))
    return taken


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
