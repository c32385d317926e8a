"""How NPCs fight by themselves. Each tactic ranks the moves it would like, and takes the first allowed."""

from collections.abc import Callable, Iterator

from engine.mechanics.grid.tokens import are_in_sight
from engine.mechanics.sides import is_adjacent
from engine.moves.aiming import easiest_first
from engine.moves.arguments import is_possible
from engine.moves.rule import Tactic
from engine.moves.tactics import first_possible, in_rotation
from engine.rulesets.skirmish import hands
from engine.rulesets.skirmish.conditions import EXPOSED, HUNKERED, IN_SMOKE, OVERWATCH
from engine.rulesets.skirmish.cover import COVER, in_cover, is_sheltered
from engine.rulesets.skirmish.goods import Grenade, Gun, MeleeWeapon, carried
from engine.rulesets.skirmish.gunfire import likely_damage
from engine.rulesets.skirmish.initiative import INITIATIVE
from engine.rulesets.skirmish.pools import STAMINA
from engine.rulesets.skirmish.ranges import STEPS, range_between, ranks_from
from engine.rulesets.skirmish.shooting import volley_of
from engine.rulesets.skirmish.sides import is_unnoticed, known_foes
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

Wishes = Callable[[State, Character, list[Character]], Iterator[Move]]
# The conditions that bear on cover.
_PLACINGS = frozenset({EXPOSED, HUNKERED, IN_SMOKE})


def _hold(state: State, npc: Character, targets: list[Character]) -> Iterator[Move]:
    yield from (Move("shoot", {"target": each.id}) for each in targets)
    yield from _reloading(npc)
    yield from (
        Move("strike", {"target": each.id}) for each in targets if is_adjacent(npc, each) or not npc.at
    )
    if not npc.has(OVERWATCH):
        yield Move("overwatch")


def _fire(state: State, npc: Character, targets: list[Character]) -> Iterator[Move]:
    if not targets:
        yield Move("reload")
        return
    for target in targets:
        yield from _best_volley(state, npc, target)
    for grenade in carried(npc, Grenade):
        if grenade.effect != "smoke":
            yield Move("throw", {"item": grenade.name, "target": targets[0].id})
    yield from _reloading(npc)
    if is_sheltered(state, targets[0]):
        yield Move("overwatch")
    yield from _rush(state, npc, targets)


def _rush(state: State, npc: Character, targets: list[Character]) -> Iterator[Move]:
    if not targets:
        return
    target = min(targets, key=ranks_from(state, npc))
    around: dict[str, Argument] = {"movement": "flanking"} if is_sheltered(state, target) else {}
    if range_between(state, npc, target) != "close":
        yield from _best_volley(state, npc, target, movement="advancing")
        yield Move("advance")
    if weapon := hands.nearest(npc, MeleeWeapon):
        # Half of the Stamina at most, so that a rusher is never felled by its own flurry.
        blows = min(npc.meter(STAMINA).value // 2 // max(weapon.flurry_cost, 1), weapon.flurry_max)
        yield Move("strike", {"target": target.id, **({"flurry": blows} if blows > 1 else {}), **around})
    yield from _best_volley(state, npc, target, **around)
    yield from _reloading(npc)
    yield Move("strike", {"target": target.id, **around})
    if npc.at:
        yield Move("advance")


def _reloading(npc: Character) -> Iterator[Move]:
    if (gun := hands.nearest(npc, Gun)) and not hands.rounds_in(npc, gun):
        yield Move("reload")


def _best_volley(state: State, npc: Character, target: Character, **manner: Argument) -> list[Move]:
    """The firing mode that is likely to do most harm, if any can."""
    gun = hands.nearest(npc, Gun)
    if gun is None:
        return []
    shots = min(gun.semi_shots, hands.rounds_in(npc, gun))
    modes: list[dict[str, Argument]] = [{}, {"auto": True}]
    modes += [{"semi": shots}] if shots > 1 else []
    moves = [Move("shoot", {"target": target.id, **mode, **manner}) for mode in modes]
    harm = [
        (likely_damage(state, npc, volley_of(state, npc, move)), move)
        for move in moves
        if is_possible(state, npc, move)
    ]
    most, best = max(harm, key=lambda each: each[0], default=(0, None))
    return [best] if best and most else []


def _targets(state: State, npc: Character) -> list[Character]:
    """One for each difficulty, the easiest first. What cannot be done to one cannot be done to its like."""
    rank = ranks_from(state, npc)
    first: dict[tuple[bool, bool, bool, int], Character] = {}
    foes = in_rotation(state, npc, known_foes(state, npc))
    for target in easiest_first(state, npc, None, foes) if npc.at else _placed_apart(foes):
        covered, is_walled = in_cover(state, target), not are_in_sight(state, npc, target)
        first.setdefault(
            (is_walled, covered and HUNKERED in target.conditions, covered, rank(target)), target
        )
    return [first[difficulty] for difficulty in sorted(first)]


def _placed_apart(foes: list[Character]) -> Iterator[Character]:
    """Many foes have the same cover and range, and the first stands for them all."""
    seen = set()
    for foe in foes:
        if COVER in foe.meters or (foe.conditions and not _PLACINGS.isdisjoint(foe.conditions)):
            yield foe
        elif (place := foe.marks.get(STEPS)) not in seen:
            seen.add(place)
            yield foe


def _first_allowed(wishes: Wishes) -> Callable[[State, Character], Move | None]:
    def choose(state: State, npc: Character) -> Move | None:
        targets = _targets(state, npc)
        # The round in which two sides meet is spent meeting, unless this one lay in wait.
        if targets and INITIATIVE not in npc.marks and not is_unnoticed(npc):
            return None
        return first_possible(state, npc, wishes(state, npc, targets))

    return choose


TACTICS = (
    Tactic("hold", "Stays put, covers the door on overwatch, and fires single shots.", _first_allowed(_hold)),
    Tactic(
        "fire",
        "Fires from cover in whichever mode hurts most, throws grenades at the hunkered, and reloads.",
        _first_allowed(_fire),
    ),
    Tactic("rush", "Closes in, shooting on the way, then strikes or flanks.", _first_allowed(_rush)),
    Tactic(
        "patrol",
        "Wanders and follows noise. In a fight it does as “fire”.",
        _first_allowed(_fire),
        wanders=True,
    ),
)
