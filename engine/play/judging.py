"""Judges one character's action, step by step, under the GM's ruling."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from msgspec.structs import replace

from engine.dice.outcome import Modifier
from engine.effects import budgets, called_rolls, triggers, turns
from engine.effects.usage import is_told_by_kind, usage_of
from engine.events import Cause
from engine.events.ruling import StepBegun, Usage
from engine.events.turn import ActionTaken, Target
from engine.mechanics.tables import judge_by
from engine.moves.arguments import (
    TargetGone,
    aimed,
    is_possible,
    may_hear_of,
    require_able,
    require_possible,
    rule_named,
)
from engine.moves.entry_move import EntryMove
from engine.moves.everywhere import Pass
from engine.moves.own import as_told
from engine.moves.tactics import planned_moves
from engine.moves.walk import Walk
from engine.names import tidy_name
from engine.play import choices
from engine.play.wording import move_in_words
from engine.refusal import OutOfReach, Refusal, Waivable
from engine.ruleset.lookup import ruleset_named
from engine.turn import Turn
from engine.turn.rulings import Call, Change, Check, Ruling, Step
from engine.world.action import Action
from engine.world.audience import GM_ONLY, Audience, is_chosen, shared
from engine.world.character import Character
from engine.world.limits import MAX_CONSEQUENCES, MAX_STEPS, at_most, within
from engine.world.move import Move
from engine.world.state import State

_UNRULED = Step()


class _Deed(NamedTuple):
    """What one step attempts. With no move it is free text, unless it is idle and only adds consequences."""

    step: Step
    move: Move | None
    is_declared: bool
    is_idle: bool


def judge(
    turn: Turn, action: Action, moves: Sequence[Move | None], ruling: Ruling | None, stale: bool
) -> bool:
    """Runs the moves, None being free text. True if any of it ran, so that it counts as an action."""
    actor = turn.state.characters[action.character]
    audience = turn.audience_of(action)
    turn.begin(Cause("action", actor.id), audience)
    turn.record(ActionTaken(replace(action, move=action.move and as_told(action.move))), audience)
    if stale:
        turn.skip("The action was replaced after you ruled on it, so that ruling was set aside.")
    if actor.id in turn.state.questions:
        turn.skip("Your question has no answer yet, so the action stands as it was posted.")
    if ruling is None or stale:
        ruling = Ruling("")
    outside, turn.changes = turn.changes, by_key(ruling.changes)
    if len(ruling.steps) > MAX_STEPS:
        turn.skip(f"An action may have {MAX_STEPS} steps, so the rest were left out.")
    ruleset_named(turn.state.ruleset).turn_begins(turn, actor)
    before = len(turn.facts)
    turns.begin(turn, actor)
    if moves and actor.id not in turn.state.actions and len(turn.facts) > before:
        # A tactic chooses again, since a use may have come back or a condition ended.
        moves = planned_moves(turn.state, turn.sheet(actor))
    moves, ran = [each for move in moves for each in (move.in_order if move else (None,))], False
    if action.choice and action.move is None and not ruling.steps:
        moves, ran = (), not actor.stopped_by
    for number, deed in enumerate(_deeds(moves, ruling.steps[:MAX_STEPS])):
        if actor.at and not is_chosen(action.audience):
            # A step may have taken it into view, or out of it.
            audience = shared(turn.audience_in(actor.scene), turn.sheet(actor).audience)
        turn.begin(Cause("action", actor.id, number), shared(audience, turn.sheet(actor).audience))
        ran |= _step(turn, turn.sheet(actor), action, deed)
    if action.choice and ran:
        choices.follow(turn, action)
    if moves or ran:
        ruleset_named(turn.state.ruleset).after_action(turn, turn.sheet(actor), moves)
    turns.end(turn, actor)
    report_unused_changes(turn)
    turn.changes = outside
    return ran


def _deeds(moves: Sequence[Move | None], steps: Sequence[Step]) -> Iterator[_Deed]:
    """Pairs the declared moves with the steps, so that none is made twice unless the GM names it twice.

    A step makes the move that it names. One of several that has only words is those words.
    Any other makes the declared move in its place, unless another step has taken that move.
    """
    paired = list(zip_longest(moves, steps))
    taken = [step.move for move, step in paired if step and step.move and step.move != move]
    for number, (declared, ruled) in enumerate(paired):
        step = ruled or _UNRULED
        if step.move:
            first, *more = step.move.in_order
            yield _Deed(step, first, first in moves, is_idle=False)
            yield from (_Deed(_UNRULED, each, each in moves, is_idle=False) for each in more)
            continue
        has_its_move = number < len(moves) and not (step.prose and len(steps) > 1)
        if has_its_move and declared in taken:
            taken.remove(declared)
            has_its_move = False
        says_more = step.prose or step.modifiers or step.on_success or step.on_failure
        is_attempt = step.verdict != "default" or bool(moves and says_more)
        if has_its_move:
            yield _Deed(step, declared, is_declared=True, is_idle=False)
        else:
            yield _Deed(step, None, is_declared=True, is_idle=not is_attempt)


def by_key(changes: Iterable[Change]) -> dict[str, Change]:
    return {change.key: change for change in changes}


def report_unused_changes(turn: Turn) -> None:
    for key in turn.changes:
        with turn.marked(key=key, override=True):
            turn.skip("A consequence that you changed no longer happens, so the change was set aside.")


def _step(turn: Turn, actor: Character, action: Action, deed: _Deed) -> bool:
    step = deed.step
    try:
        turn.ruled_modifiers = _tidy_modifiers(step.modifiers)
        at_most(len(step.consequences + step.on_success + step.on_failure), MAX_CONSEQUENCES, "consequences")
        move = deed.move and aimed(turn.state, actor, deed.move)
    except Refusal as refusal:
        turn.skip(refusal)
        return False
    if move and actor.is_unseen and actor.at and step.verdict == "default" and not deed.is_idle:
        actor = _get_ready(turn, actor, move)
    audience = shared(turn.audience, may_hear_of(turn.state, move)) if move else turn.audience
    if move or step.prose:
        with turn.marked(override=not deed.is_declared):
            words, usage = move_in_words(turn.state, move), _usage(turn.state, move)
            turn.record(StepBegun(move and as_told(move), step.prose, words, usage), audience)
    ran = False
    if step.verdict == "skip":
        with turn.marked(override=True):
            turn.skip("The GM skipped this.", turn.audience)
    elif not deed.is_idle and not (move and move.name == Pass.name):
        ran = _attempt(turn, actor, action, deed._replace(move=move), audience)
    turn.verdict, turn.ruled_modifiers = None, ()
    turn.impose(step.consequences)
    if turn.succeeded is not None:
        turn.impose(step.on_success if turn.succeeded else step.on_failure)
    return ran


def _usage(state: State, move: Move | None) -> Usage | None:
    with suppress(Refusal):
        rule = rule_named(state, move.name) if move else None
        if isinstance(rule, EntryMove) and is_told_by_kind(state, rule.entry):
            return usage_of(state, rule.entry)
    return None


def _get_ready(turn: Turn, actor: Character, move: Move) -> Character:
    if not actor.stopped_by and is_possible(turn.state, actor, move):
        rule_named(turn.state, move.name).get_ready(turn, actor, move)
    return turn.sheet(actor)


def _attempt(turn: Turn, actor: Character, action: Action, deed: _Deed, audience: Audience) -> bool:
    step, move, witnesses = deed.step, deed.move, turn.audience
    try:
        # A verdict is the GM's word that the attempt was made, whatever state the character is in.
        if step.verdict == "default":
            require_able(actor)
        witnesses = audience
        if move and not _bends(turn, actor, move):
            with suppress(*([] if step.verdict == "default" else [Waivable])):
                require_possible(turn.state, actor, move)
        is_one_of_several = (
            deed.is_declared and action.move and action.move.then and step.verdict == "default"
        )
        if move and is_one_of_several and isinstance(rule := rule_named(turn.state, move.name), EntryMove):
            budgets.begin_move(turn, actor, rule.use)
        witnesses = GM_ONLY
        turn.verdict = _verdict(turn, actor, step)
        _perform(turn, actor, action, move, step)
    except Refusal as refusal:
        witnesses = audience if isinstance(refusal, OutOfReach) else witnesses
        # A player learns why their own move came to nothing, even if its target has gone out of sight.
        is_own = isinstance(refusal, TargetGone) and deed.is_declared and not actor.is_npc
        turn.skip(refusal, turn.audience if is_own else witnesses)
        return False
    return True


def _bends(turn: Turn, actor: Character, move: Move) -> bool:
    before = turn.first_state.characters.get(actor.id)
    if not (before and before.room == actor.room and actor.at and rule_named(turn.state, move.name).bends):
        return False
    return is_possible(turn.first_state, before, move)


def _verdict(turn: Turn, actor: Character, step: Step) -> bool | None:
    if step.verdict != "roll":
        return {"succeeds": True, "fails": False}.get(step.verdict)
    if step.check is None:
        raise Refusal("The ruling calls for a roll but does not say what to roll.")
    with turn.marked(override=True):
        return _roll(turn, actor, step.check, "ruling")


def _perform(turn: Turn, actor: Character, action: Action, move: Move | None, step: Step) -> None:
    ruleset_named(turn.state.ruleset).before_action(turn, actor, move)
    if not (move and move.name == Walk.name):
        triggers.fire(turn, "on action", actor)
    actor = turn.sheet(actor)
    if move is None:
        if step.verdict == "roll" and turn.verdict is None:
            return
        if table := turn.state.own.action_table:
            judge_by(turn, table, actor)
        else:
            ruleset_named(turn.state.ruleset).free_text(turn, actor, action)
        return
    rule = rule_named(turn.state, move.name)
    if turn.verdict is False and not rule.rolls:
        turn.fail(actor)
    else:
        turn.moves_made.add((actor.id, rule.name))
        rule.perform(turn, actor, move)


def _roll(turn: Turn, actor: Character, check: Check, purpose: str) -> bool | None:
    if check.hidden_stat:
        # Players are told no number of a roll that is “against” something.
        purpose = f"{'roll' if purpose == 'ruling' else purpose} against {check.hidden_stat}"
    number = check.against and within(check.against, "The number to roll against")
    target = None if number is None else Target(number, "at_most" if check.at_most else "at_least")
    if play := called_rolls.as_the_games_own(turn, actor, check.notation, purpose):
        return called_rolls.make_roll(play, purpose, target)
    if target is None:
        turn.roll(actor, check.notation, purpose, turn.modifiers(actor))
        return None
    return turn.check(actor, check.notation, purpose, target, turn.modifiers(actor))


def _tidy_modifiers(modifiers: tuple[Modifier, ...]) -> tuple[Modifier, ...]:
    at_most(len(modifiers), MAX_STEPS, "modifiers")
    return tuple(
        Modifier(tidy_name(m.name, "modifier's name"), within(m.amount, "A modifier")) for m in modifiers
    )


def call_for_roll(turn: Turn, call: Call, number: int = 0) -> None:
    """Someone whose sheet lacks what the roll reads is reported, and the others still roll."""
    name = tidy_name(call.name, "roll's name")
    at_most(len(call.on_success + call.on_failure), MAX_CONSEQUENCES, "consequences")
    party = [each for each in turn.state.party() if each.scene in turn.party_scenes and not each.is_out]
    for character in [turn.state.character(key) for key in dict.fromkeys(call.characters)] or party:
        with turn.aside(f"call:{number}:{character.id}", character.id, turn.audience_in(character.scene)):
            try:
                succeeded = _roll(turn, character, call.check, name)
            except Refusal as refusal:
                turn.skip(f"{character.name} did not roll. {refusal}")
                continue
            if succeeded is not None:
                turn.impose(call.on_success if succeeded else call.on_failure)
