"""What a GM types as the number to roll against."""

import re

from engine.mechanics.sides import foes_still_up
from engine.moves.arguments import rule_named, target_parameter
from engine.names import did_you_mean, figure_key, name_key, pick
from engine.reading.notation import sheet_meters, sheet_numbers
from engine.refusal import Refusal
from engine.turn.rulings import Check
from engine.world.character import Character
from engine.world.hidden_numbers import has_hidden_numbers
from engine.world.move import Move
from engine.world.state import State

_NUMBER = re.compile(r"([-+−–]?) ?([0-9]{1,12})")
_LABELLED = re.compile(r"(?:[^\W\d]+(?:'s)?[ _]?){1,3}[ :=]+(-?[0-9]{1,12})")


def whole_number(typed: int | str) -> int | None:
    match = _NUMBER.fullmatch(name_key(str(typed)))
    return int(match[2]) * (1 if match[1] in "+" else -1) if match else None


def without_label(typed: str) -> str:
    """“ac 12” and “DC: 12” are both 12."""
    found = _LABELLED.fullmatch(name_key(typed)[:80])
    return found[1] if found else typed


def read_against(state: State, check: Check, typed: str, actor: Character | None, move: Move | None) -> Check:
    """Gives the check its number: `12`, `ac 12`, `Ogre's ac`, or `ac` for that of the actor's target."""
    if not typed.strip() or (number := whole_number(without_label(typed))) is not None:
        return Check(check.notation, number if typed.strip() else None, check.at_most)
    owner, name = figure_meant(state, typed, actor, move)
    hidden = name if has_hidden_numbers(state, owner) else ""
    return Check(check.notation, owner.numbers[name], check.at_most, hidden)


def figure_meant(
    state: State, typed: str, actor: Character | None, move: Move | None
) -> tuple[Character, str]:
    """As in an entry, `@ac` is the actor's own."""
    text, known = name_key(typed)[:200], sheet_numbers(state) | sheet_meters(state)
    words = re.sub(r"'s\b|[.@]", " ", text).split()
    cut = next((n for n in range(len(words)) if figure_key(" ".join(words[n:])) in known), None)
    if cut is None:
        hint = did_you_mean(words[-1], known) if words else ""
        raise Refusal(f"Roll against a whole number or a stat, not “{typed.strip()[:40]}”.{hint}")
    whose, name = " ".join(words[:cut]).removeprefix("the "), figure_key(" ".join(words[cut:]))
    if whose == "self" or (not whose and text.startswith("@")):
        owner = actor
    elif whose in ("", "target"):
        owner = actor and _target_of(state, actor, move)
    else:
        owner = state.characters[pick(whose, {each.id: each.name for each in state.cast()}, "character")]
    if owner is None:
        others = foes_still_up(state, actor) if actor else [each for each in state.cast() if each.is_npc]
        example = next((each.name for each in others if name in each.numbers), "Ogre")
        raise Refusal(f"This roll has no one target, so say whose {name} it is, as in “{example}'s {name}”.")
    if name not in owner.numbers:
        raise Refusal(f"{owner.name} has no {name}. Give a number instead.")
    return owner, name


def _target_of(state: State, actor: Character, move: Move | None) -> Character | None:
    """Whoever the move is aimed at, or else the only foe who is there."""
    parameter = move and target_parameter(rule_named(state, move.name))
    if move and parameter and isinstance(key := move.arguments.get(parameter.name), int):
        return state.characters.get(key)
    foes = foes_still_up(state, actor)
    return foes[0] if len(foes) == 1 else None
