"""Carries out an entry's effects, each through the consequences that the GM can change on the desk."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, assert_never

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine import consequence as c
from engine.effects import rolls
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.events.campaign import CharacterAdded
from engine.events.ruling import Narrated
from engine.events.turn import Target
from engine.mechanics import sight
from engine.mechanics.formulas import derived
from engine.mechanics.sides import ALLY
from engine.names import MAX_NAME, name_key
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.entry import TARGET, USER, Do, Effect, Entry, Later, Remind, Save, Spawn, Special
from engine.world.limits import MAX_STEPS, MAX_THINGS, at_most
from engine.world.screen import EVERY_SHEET
from engine.world.value import OptionValue

_PENDING = "effects"


class _Pending(Struct, frozen=True):
    """What a timer will do. It is kept whole, so that a later change to the entry leaves it alone."""

    entry: Entry
    user: int
    targets: tuple[int, ...]
    tags: tuple[str, ...]
    numbers: dict[str, int]
    then: tuple[Effect, ...]


def run(play: Play, effects: Iterable[Effect]) -> None:
    """One that cannot be done is reported, and the rest go on."""
    turn = play.turn
    if turn.subject != play.user_id:
        with turn.aside(f"entry:{play.user_id}", play.user_id, turn.audience):
            run(play, effects)
        return
    for effect in effects:
        try:
            if whom := chosen(play, effect):
                _run(play, whom, effect)
        except Refusal as refusal:
            turn.skip(refusal)


def chosen(play: Play, effect: Effect) -> list[Character]:
    """In the "if" of an effect on a group, "target" is each of the group."""
    groups = rules_of(play.turn.state).groups
    if effect.on not in groups:
        raise Refusal(f"This game has no group called “{effect.on}”.")
    return [
        each
        for each in groups[effect.on](play)
        if not effect.when or play.situation(None if effect.on == USER else each).holds(effect.when)
    ]


def remind(turn: Turn, about: str, text: str) -> None:
    with turn.marked(override=False):
        turn.record(Narrated(f"For the GM, on {about}: {text}"), GM_ONLY)


def timer_fired(turn: Turn, values: Mapping[str, OptionValue]) -> None:
    if _PENDING in values:
        due = msgspec.json.decode(str(values[_PENDING]), type=_Pending)
        run(Play(turn, due.entry, due.user, due.targets, set(due.tags), due.numbers), due.then)


def call_off(turn: Turn, character: Character, is_meant: Callable[[Character, Effect], bool]) -> None:
    """Spares the character what timers would do to it as their target. `is_meant` is given the user."""
    for timer in list(turn.state.timers.values()):
        if (kept := turn.state.recall(timer.id, _PENDING)) is None:
            continue
        due = msgspec.json.decode(str(kept), type=_Pending)
        user = turn.state.characters[due.user]
        if character.id in due.targets and all(e.on == TARGET and is_meant(user, e) for e in due.then):
            if others := tuple(key for key in due.targets if key != character.id):
                turn.remember(timer.id, _PENDING, msgspec.json.encode(replace(due, targets=others)).decode())
            else:
                turn.do(c.StopTimer(timer.name))


def _run(play: Play, whom: Sequence[Character], effect: Effect) -> None:
    match effect:
        case Do():
            _do(play, whom, effect)
        case Save():
            for each in whom:
                _save(play.at(each), each, effect)
        case Later():
            _later(play.at(*whom) if effect.on != USER else play, effect)
        case Spawn():
            for _ in range(min(play.rolled(effect.count), MAX_STEPS)):
                _spawn(play, effect)
        case Remind():
            text = re.sub(r"\[\[(.+?)]]", lambda found: f"{play.rolled(found[1]):,}", effect.text)
            remind(play.turn, play.entry.name, text or play.entry.text)
        case Special():
            verb = rules_of(play.turn.state).verbs.get(effect.verb)
            if verb is None or verb.run is None:
                raise Refusal(f"This game has no effect called “{effect.verb}”.")
            verb.run(play, whom, effect)
        case _:
            assert_never(effect)


def _do(play: Play, whom: Sequence[Character], effect: Do) -> None:
    turn = play.turn
    order: Any = effect.consequence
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
    for each in whom:
        if isinstance(order, c.ChangeMeter) and int(order.amount) < 0 and each.id != play.user_id:
            play.numbers["dealt"] = -int(order.amount)
            rules_of(turn.state).harm(play, each, order.name, -int(order.amount))
        elif not isinstance(order, c.RemoveCondition) or turn.sheet(each).has(order.name):
            turn.do(replace(order, who=each.id))


def _save(play: Play, saver: Character, effect: Save) -> None:
    target = Target(rolls.against(play, effect.against))
    purpose = f"save against {play.entry.name}"
    saved = play.turn.save(saver, effect.roll, purpose, target, play.turn.modifiers(saver))
    run(play, effect.success if saved else effect.failure)


def _later(play: Play, effect: Later) -> None:
    turn, before = play.turn, set(play.turn.state.timers)
    name = _free_name(play.entry.name, (each.name for each in turn.state.timers.values()))
    turn.do(
        c.StartTimer(
            name, rules_of(turn.state).fuse(play, play.situation().settled(turn.state, effect.rounds))
        )
    )
    entry = replace(play.entry, use=None, passives=(), lasting=())
    due = _Pending(entry, play.user_id, play.target_ids, tuple(sorted(play.tags)), play.numbers, effect.then)
    for key in turn.state.timers.keys() - before:
        turn.remember(key, _PENDING, msgspec.json.encode(due).decode())


def _spawn(play: Play, effect: Spawn) -> None:
    turn, state, user = play.turn, play.turn.state, play.user
    at_most(len(state.cast()) + 1, MAX_THINGS, "characters")
    npc = Character(
        state.last_id + 1,
        _free_name(effect.name, (each.name for each in state.cast())),
        stats={**turn.ruleset.base_stats, **state.screen.stats},
        scene=user.scene,
        room=user.room,
        marks={ALLY: True} if not user.is_npc or ALLY in user.marks else {},
    )
    rules = (*turn.ruleset.meters(state, npc), *state.screen.meter_rules.get(EVERY_SHEET, {}).values())
    meters = {
        each.name: replace(each, maximum=max(effect.figures.get(each.name, each.maximum), 1)).fresh()
        for each in rules
    }
    stats = npc.stats | {name: value for name, value in effect.figures.items() if name not in meters}
    npc = replace(npc, stats=stats, meters=meters, audience=sight.Onlookers(state)(npc))
    npc = derived(state, npc, effect.figures)
    turn.record(CharacterAdded(npc), npc.audience)
    turn.narrate(f"{npc.name} joins {user.name}.", npc, user)
    rules_of(turn.state).spawned(play, npc)


def _free_name(name: str, taken: Iterable[str]) -> str:
    keys = set(map(name_key, taken))
    names = (name if number == 1 else f"{name[: MAX_NAME - 4]} {number}" for number in count(1))
    return next(each for each in names if name_key(each) not in keys)
