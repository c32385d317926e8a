"""Carries out an entry's effects, each through the consequences that the GM can change on the desk."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from engine import consequence as c
from engine.consequence import SOURCE, TARGET, USER, Do, Effect
from engine.effects.phrase import everyone_meant
from engine.effects.play import NOBODY, Play
from engine.effects.reach import is_around
from engine.effects.rules import rules_of, verbs_of
from engine.effects.stretching import lengthened
from engine.refusal import Refusal
from engine.world.audience import shared
from engine.world.character import Character

_TIED = re.compile(rf"{TARGET} (.+) by self")
# In the name of a condition, the way that was chosen from the entry's first list.
_WAY = "{way}"


def run(play: Play, effects: Iterable[Effect]) -> None:
    """One that cannot be done is reported, and the rest go on."""
    turn, user = play.turn, play.user_id or None
    if turn.subject != user:
        with turn.aside(f"entry:{user}", user, turn.audience):
            run(play, effects)
        return
    for effect in effects:
        try:
            with turn.work.of(
                "a line that the GM typed" if play.is_ruling else f"the {play.entry.kind} {play.entry.name}"
            ):
                _run(play, effect)
        except Refusal as refusal:
            turn.skip(refusal)


def perform(play: Play, named: Character | None, effect: Effect) -> None:
    """An effect with a name before it. Only those who know of that character see its rolls."""
    turn = play.turn
    if named is None:
        _run(play, effect)
        return
    user = (play.user_id or named.id) if effect.on == TARGET else named.id
    targets = (named.id,) if effect.on == TARGET else play.target_ids
    with turn.about(user, shared(turn.audience, turn.sheet(named).audience)):
        _run(Play(turn, play.entry, user, targets, play.tags, play.numbers, play.source_id), effect)


def chosen(play: Play, effect: Effect) -> list[Character]:
    """In the "if" of an effect on a group, "target" is each of the group."""
    groups = rules_of(play.turn.state).groups
    if effect.on not in groups:
        raise Refusal(f"This game has no group called “{effect.on}”.")
    group = groups[effect.on](play)
    if len(group) > 1 and (needed := _tied_conditions(effect)):
        # Whoever falls lets go of all whom they hold, which must not cost a step for everyone in the room.
        group = [each for each in group if each.conditions and needed <= each.conditions.keys()]
    play.turn.take_steps(max(len(group), 1) * (1 + len(effect.when)))
    return [
        each
        for each in group
        if effect.on in (USER, TARGET, SOURCE) or is_around(play.entry, play.user, each)
        if not effect.when or play.situation(None if effect.on == USER else each).holds(effect.when)
    ]


def _tied_conditions(effect: Effect) -> set[str]:
    """The conditions that a target must have, by terms of the "if" such as “target grappled by self”."""
    return {said[1] for term in effect.when if " or " not in term and (said := _TIED.fullmatch(term))}


def _run(play: Play, effect: Effect) -> None:
    is_unowned = play.user_id == NOBODY and not c.needs_a_user(effect)
    whom = [] if is_unowned else chosen(play, effect)
    if not (whom or is_unowned):
        return
    if isinstance(effect, Do):
        _do(play, whom, effect)
    elif verb := verbs_of(play.turn.state).get(effect.verb):
        verb.run(play, whom, effect)
    else:
        raise Refusal(f"This game has no effect called “{effect.verb}”.")


def _way(play: Play) -> str:
    if not (play.entry.use and play.entry.use.ways):
        raise Refusal(f"{play.entry.called} has no ways, so {_WAY} means nothing.")
    ways = play.entry.use.ways[0]
    return next((each for each in ways if f"way {each}" in play.tags), ways[0])


def _do(play: Play, whom: Sequence[Character], effect: Do) -> None:
    turn = play.turn
    order: Any = effect.consequence
    if isinstance(order, c.Perform):
        for each in everyone_meant(turn, order.who):
            perform(play, each, order.effect)
        return
    if not whom:
        turn.do(order)
        return
    if isinstance(order, c.ApplyCondition) and play.user_id != NOBODY:
        against = play.situation().settled(turn.state, order.against) if order.against else 0
        order = replace(order, against=against, power=order.power or play.numbers.get("power", 0))
    if isinstance(order, c.ApplyCondition) and _WAY in order.name:
        order = replace(order, name=order.name.replace(_WAY, _way(play)))
    amount = getattr(order, "amount", None)
    if getattr(order, "who", None) != c.SELF:
        settled = {} if amount is None else {"amount": play.situation().settled(turn.state, amount)}
        turn.do(replace(order, **settled))
        return
    if len(whom) > 1 and "@target" in str(amount):
        for each in whom:
            _do(play.at(each), [each], replace(effect, on=TARGET))
        return
    if amount is not None:
        order = replace(order, amount=(play if effect.on == USER else play.at(*whom)).rolled(amount))
    if isinstance(order, c.ApplyCondition) and isinstance(order.amount, int):
        order = replace(order, amount=lengthened(play, order.amount))
    for each in whom:
        is_blow = each.id != play.user_id and not play.is_ruling
        if is_blow and isinstance(order, c.ChangeMeter) and int(order.amount) < 0:
            rules_of(turn.state).harm(play, each, order.name, -int(order.amount))
        elif not isinstance(order, c.RemoveCondition) or turn.sheet(each).has(order.name):
            turn.do(replace(order, who=each.id))
