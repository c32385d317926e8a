"""The tactic `fight`: get up, and use the best entry at hand on the nearest foe who is still up."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine import consequence as c
from engine.effects import budgets
from engine.effects.creatures import FIGHT
from engine.effects.holdings import holdings
from engine.effects.passives import aware
from engine.effects.reach import reach_of
from engine.effects.rules import rules_of
from engine.effects.using import as_used
from engine.mechanics.sides import foes_still_up
from engine.moves.aiming import easiest_first
from engine.moves.arguments import is_possible
from engine.moves.entry_move import ALL_TARGETS
from engine.moves.everywhere import Pass
from engine.moves.expected_harm import expected_harm
from engine.moves.own import OwnMove, own_move
from engine.moves.rule import Tactic, is_in_sight
from engine.names import name_key
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.move import Move
from engine.world.state import State

# Opens a tag such as “for target prone”, which keeps the entry for when the rest of it holds.
FOR = "for "
# The tag of an entry that the tactic never picks.
BY_HAND = "by hand"


def fight(state: State, actor: Character) -> Move | None:
    foes = [] if actor.is_down else _foes(state, actor)
    if not foes:
        return None
    if actor.stopped_by:
        # It keeps its place in the round, since what stops it may end as its turn starts.
        return Move(Pass.name)
    moves = [*_recoveries(state, actor), *filter(None, [_attack(state, actor, foes)])]
    return replace(moves[0], then=tuple(moves[1:])) if moves else None


FIGHTING = Tactic(
    FIGHT, "Uses a limited attack when it has one, or else its best, on the nearest foe who is up.", fight
)


def attacks_to_offer(state: State, actor: Character) -> Iterator[Move]:
    """Each attack that can reach a foe in this turn, best first, for a player to choose from."""
    foes = [] if actor.is_down or actor.stopped_by else _foes(state, actor)
    for entry in _ranked(state, actor, foes) if foes else ():
        if rule := own_move(state, name_key(entry.name)):
            move = _aimed(state, actor, rule, easiest_first(state, actor, entry, list(foes)))
            if is_possible(state, actor, move) and rule.can_reach(state, actor, move):
                first, *rest = *_recoveries(state, actor), move
                yield replace(first, then=tuple(rest))


def _foes(state: State, actor: Character) -> list[Character]:
    """The easiest to reach first. Among equals each starts at another, so that a pack spreads its attacks."""
    foes = [each for each in foes_still_up(state, actor) if actor.is_npc or is_in_sight(state, actor, each)]
    start = (actor.id + state.turn.number) % len(foes) if foes else 0
    foes = foes[start:] + foes[:start]
    return easiest_first(state, actor, None, foes)


def _recoveries(state: State, actor: Character) -> Iterator[Move]:
    """Moves that take none of the turn and only end a condition that the actor has, such as standing up."""
    if not actor.conditions:
        return
    allowed = budgets.budgets_of(state, actor)
    for entry in (*holdings(state, actor).entries.values(), *rules_of(state).of_kind(state, "move")):
        use = entry.use or Use()
        first, spent = next(iter(use.success), None), budgets.named_in(use, allowed)
        lifted = first.consequence if isinstance(first, c.Do) and first.on == c.USER else None
        is_free = spent and not any(spent.values()) and use.aim == "nobody"
        if is_free and isinstance(lifted, c.RemoveCondition) and actor.has(lifted.name):
            move = Move(name_key(entry.name))
            if own_move(state, move.name) and is_possible(state, actor, move):
                yield move


def _attack(state: State, actor: Character, foes: Sequence[Character]) -> Move | None:
    """The best that can reach the first foe in this turn, or else any foe, or else the best, to close in."""
    distant = []
    for entry in _ranked(state, actor, foes):
        if (rule := own_move(state, name_key(entry.name))) is None:
            continue
        move = _aimed(state, actor, rule, foes)
        if is_possible(state, actor, move):
            if rule.can_reach(state, actor, move):
                return move
            distant.append((rule, move))
    for rule, _ in distant:
        if reach_of(rule.entry).best > 1:
            move = _aimed(state, actor, rule, easiest_first(state, actor, rule.entry, list(foes)))
            if is_possible(state, actor, move) and rule.can_reach(state, actor, move):
                return move
    return distant[0][1] if distant else None


def _ranked(state: State, actor: Character, foes: Sequence[Character]) -> list[Entry]:
    """A move that everyone has counts only if it harms, and not for an NPC with attacks of its own."""
    allowed, own = budgets.budgets_of(state, actor), holdings(state, actor).entries
    common = [e for e in rules_of(state).of_kind(state, "move") if name_key(e.called) not in own]
    attacks = [each for each in own.values() if _is_an_attack(each, allowed)]
    if not (attacks and actor.is_npc):
        common = [each for each in common if _is_an_attack(each, allowed)]
        attacks += [each for each in common if expected_harm(state, each, actor, foes[0]) >= 1]
    ranks = [(_rank(state, actor, each, foes), each) for each in attacks]
    return [each for rank, each in sorted(ranks, key=lambda each: each[0], reverse=True) if rank[1] > 0]


def _is_an_attack(entry: Entry, allowed: dict[str, int]) -> bool:
    """Whether it is aimed, takes the turn's action, and needs no GM."""
    if entry.use is None or entry.use.aim not in ("foe", "anyone") or BY_HAND in entry.tags:
        return False
    spent = budgets.named_in(entry.use, allowed)
    return (not spent or bool(spent.get(budgets.ACTION))) and not entry.needs_gm


def _rank(state: State, actor: Character, entry: Entry, foes: Sequence[Character]) -> tuple[bool, float]:
    """Whether it is limited and worth spending, and then its harm to all whom it would fall on."""
    use, terms = entry.use or Use(), [each.removeprefix(FOR) for each in entry.tags if each.startswith(FOR)]
    if terms and not aware(state, as_used(state, entry, actor, foes[0])).holds(terms):
        return False, 0
    harm = expected_harm(state, entry, actor, foes[0])
    if use.aim != "foe" and harm < 1:
        return False, 0
    own = holdings(state, actor).entries
    # Two entries may share their uses, by both costing those of a third.
    counted = (entry, *(own[key] for each in use.costs if (key := name_key(each.name)) in own))
    limited = [each for each in counted if each.limit is not None]
    recharges = any(back.startswith("recharge") for each in limited for back in each.back)
    caught = min(use.targets, len(foes)) if _is_an_area(use) and not use.targets_by else 1
    return recharges or (bool(limited) and harm >= 1), harm * caught


def _is_an_area(use: Use) -> bool:
    return use.targets > 1 and not use.is_several_blows


def _aimed(state: State, actor: Character, rule: OwnMove, foes: Sequence[Character]) -> Move:
    most = rule.most_targets(state, as_used(state, rule.entry, actor, None)) if _is_an_area(rule.use) else 1
    arguments = {name: each.id for name, each in zip(ALL_TARGETS[:most], foes, strict=False)}
    return Move(rule.name, dict(arguments), foes[most].id if foes[most:] else None)
