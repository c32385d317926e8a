"""The start and the end of one character's turn: its triggers, its recharges, and the conditions that end."""

from collections.abc import Callable

from engine.effects import limited_uses, saving
from engine.effects.passives import Passives
from engine.effects.triggers import fire
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.character import Character
from engine.world.condition import Tie
from engine.world.sifting import those
from engine.world.state import State

_HAD_TURN, _APPLIED = "had a turn", "applied in this turn"


def has_business(state: State, character: Character) -> bool:
    """Whether a character who cannot act still has something to roll in its turn, as the dying do."""
    if character.is_out or not character.stopped_by:
        return False
    saves = any(each.tie and each.tie.save for each in character.conditions.values())
    return saves or any(each.lasting for each in Passives(state, character).find("on turn start"))


def begin(turn: Turn, character: Character) -> None:
    turn.noted.add((_HAD_TURN, character.id))
    turn.tallies[_APPLIED] += 1
    _end_where(turn, lambda holder, tie: _is_due(tie, holder, character, "turn"))
    if not turn.sheet(character).is_out:
        limited_uses.bring_back(turn, turn.sheet(character), limited_uses.EACH_TURN)
        fire(turn, "on turn start", character)


def end(turn: Turn, character: Character) -> None:
    if not turn.sheet(character).is_out:
        fire(turn, "on turn end", character)
        _roll_saves(turn, turn.sheet(character))
    _end_where(turn, lambda holder, tie: tie.until == "this turn ends", even_if_new=True)
    _end_where(turn, lambda holder, tie: _is_due(tie, holder, character, "turn ends"))


def pass_idly(turn: Turn, character: Character) -> None:
    """At a round's end, gives a turn's start and end to one who had no turn in it."""
    if (_HAD_TURN, character.id) not in turn.noted:
        with turn.aside(f"turn:{character.id}", character.id, turn.sheet(character).audience):
            begin(turn, character)
            end(turn, character)
    turn.noted.discard((_HAD_TURN, character.id))


def note_applied(turn: Turn, character: Character, condition: str) -> None:
    """A condition that lasts until a turn ends means the next one, and not the one under way."""
    turn.noted.add((_APPLIED, turn.tallies[_APPLIED], character.id, condition))


def _is_due(tie: Tie, holder: Character, character: Character, when: str) -> bool:
    return (tie.until, character.id) in ((f"their {when}", holder.id), (f"my {when}", tie.by))


def _has_one_until(state: State, character: Character) -> bool:
    return any(each.tie and each.tie.until for each in character.conditions.values())


def _end_where(turn: Turn, is_due: Callable[[Character, Tie], bool], *, even_if_new: bool = False) -> None:
    for holder in those(turn.state, _has_one_until):
        for each in holder.conditions.values():
            if each.tie and each.tie.until and is_due(holder, each.tie):
                is_new = (_APPLIED, turn.tallies[_APPLIED], holder.id, each.name) in turn.noted
                if even_if_new or not is_new:
                    turn.lift(holder, each.name)


def _roll_saves(turn: Turn, character: Character) -> None:
    for each in character.conditions.values():
        if each.tie and each.tie.save and turn.sheet(character).has(each.name):
            purpose = f"save against being {each.name}"
            try:
                if saving.save(turn, character, each.tie.save, each.tie.against, purpose, [each.name]):
                    turn.lift(character, each.name)
            except Refusal as refusal:
                turn.skip(refusal)
