"""The order of action, and what the start and the end of a round bring."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from engine.mechanics.sides import are_foes
from engine.moves.arguments import rule_named
from engine.moves.own import moves_in
from engine.moves.tactics import planned_moves
from engine.rulesets.forge import (
    athletics,
    devices,
    exertion,
    free_acts,
    pools,
    rolling,
    stealth,
    sustaining,
    treatments,
    vertigo,
)
from engine.rulesets.forge.asks import Ask, modifiers_in, read_target, target_in
from engine.rulesets.forge.pools import VITALITY
from engine.rulesets.forge.scales import PACE
from engine.rulesets.forge.scene import in_combat
from engine.turn import Turn
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

_ELUSIVE = frozenset({stealth.Sneak.name, stealth.Hide.name, "go"})
# Nobody can treat a patient who makes one of these moves.
_RESTLESS = frozenset({"attack", athletics.Sprint.name})


def order_of_action(turn: Turn, actors: list[Character]) -> list[Character]:
    """By Vitality, then PA, then a d100, which is rolled only where who goes first could change something."""

    def rank(actor: Character) -> tuple[int, int]:
        return actor.meters[VITALITY].value, actor.stats["pa"]

    state, passed = turn.state, {key for key, each in turn.state.actions.items() if each.passed}
    able = [
        each for each in actors if not (each.stopped_by or each.id in passed or _stays_hidden(state, each))
    ]
    alike = defaultdict(list)
    for each in able:
        alike[_place(each), rank(each)].append(each)
    tied = _must_roll(state, [peers for peers in alike.values() if peers[1:]], able)
    rolls = {each.id: turn.roll(each, rolling.DIE, "order of action").total for each in tied}
    return sorted(actors, key=lambda each: (*rank(each), rolls.get(each.id, 0)), reverse=True)


def _stays_hidden(state: State, actor: Character) -> bool:
    """It loses any tie, since a roll against it would give it away."""
    return actor.hidden and not any(move.name == "attack" for move in _moves_of(state, actor))


def _must_roll(state: State, ties: list[list[Character]], able: list[Character]) -> Iterator[Character]:
    """All of a tie in a fight, or where one is about to begin. Of any other, those who are in a race."""
    calm = {_place(peers[0]) for peers in ties if not _in_a_fight(state, peers)}
    moves = {each.id: _moves_of(state, each) for each in able if _place(each) in calm}
    brewing = {_place(each) for each in able for move in moves.get(each.id, ()) if move.name == "attack"}
    for peers in ties:
        is_fight = _in_a_fight(state, peers) or _place(peers[0]) in brewing
        yield from peers if is_fight else _in_a_race(state, peers, moves)


def _place(character: Character) -> tuple[int, int | None]:
    return character.scene, character.room


def _in_a_fight(state: State, peers: list[Character]) -> bool:
    return any(in_combat(state, each) for each in peers)


def _in_a_race(state: State, peers: list[Character], moves: Mapping[int, list[Move]]) -> list[Character]:
    """Those whose moves bear on each other or on the same third."""
    names = {each.id: {move.name for move in moves[each.id]} for each in peers}
    touched = {each.id: {each.id, *_named_in(state, moves[each.id])} for each in peers}
    for seeker in (each for each in peers if stealth.Seek.name in names[each.id]):
        touched[seeker.id] |= {
            each.id for each in peers if are_foes(seeker, each) and names[each.id] & _ELUSIVE
        }
    claims = Counter(key for each in touched.values() for key in each)
    return [each for each in peers if any(claims[key] > 1 for key in touched[each.id])]


def _moves_of(state: State, actor: Character) -> list[Move]:
    action = state.actions.get(actor.id)
    return [move for move in ([action.move] if action else planned_moves(state, actor)) if move]


def _named_in(state: State, moves: list[Move]) -> Iterator[int]:
    for move in moves:
        for each in next((rule.parameters for rule in moves_in(state) if rule.name == move.name), ()):
            if each.kind == "character" and each.name in move.arguments:
                yield move.number(each.name)


def open_round(turn: Turn, character: Character) -> None:
    sustaining.open_round(turn, character)
    vertigo.open_round(turn, turn.sheet(character))
    treatments.check(turn, turn.sheet(character))
    athletics.time_sleep(turn, turn.sheet(character))


def set_paces(turn: Turn) -> None:
    """A pace that is named with an action holds for the whole round, whoever goes first."""
    for key, action in turn.state.actions.items():
        actor = turn.state.characters[key]
        if actor.scene in turn.running and not actor.stopped_by:
            exertion.go_this_round(turn, actor, _said_with(turn.state, action.move).word(PACE))


def begin_action(turn: Turn, actor: Character, move: Move | None) -> None:
    turn.lift(actor, exertion.ASLEEP)
    if move and not isinstance(rule_named(turn.state, move.name), free_acts.UnrolledMove):
        turn.lift(actor, treatments.TREATING)
    if move and move.name in _RESTLESS:
        treatments.break_off_all(turn, turn.sheet(actor))
    said = _said_with(turn.state, move)
    exertion.go_this_round(turn, actor, said.word(PACE))
    free_acts.perform(turn, actor, said.free)
    stealth.follow_pace(turn, turn.sheet(actor))


def end_round(turn: Turn, present: Sequence[Character]) -> None:
    for character in present:
        pools.bleed(turn, turn.sheet(character))
        treatments.finish(turn, turn.sheet(character))
        devices.search(turn, turn.sheet(character))
        athletics.finish_sleep(turn, turn.sheet(character))
        stealth.follow_pace(turn, turn.sheet(character))
        exertion.end_round(turn, turn.sheet(character))
        sustaining.end_round(turn, turn.sheet(character))
    exertion.end_fights(turn, present)


def _said_with(state: State, move: Move | None) -> Ask:
    if move is None:
        return Ask()
    target = move.arguments.get("target")
    is_a_target = isinstance(target, str) and read_target(state, target)
    return target_in(state, move) if is_a_target else modifiers_in(move)
