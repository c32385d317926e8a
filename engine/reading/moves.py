"""A move as players type it: read forgivingly, but all of it or none."""

import re
from collections.abc import Iterator
from difflib import get_close_matches

from msgspec.structs import replace

from engine.effects.budgets import budgets_of
from engine.moves.arguments import candidates
from engine.moves.own import moves_in, own_move
from engine.moves.rule import FIRST, MoveRule
from engine.moves.walk import Walk
from engine.names import did_you_mean, name_key
from engine.reading.move_reader import (
    FILLERS,
    MoveReader,
    words_of,
)
from engine.squares import SQUARE
from engine.world.character import Character
from engine.world.limits import MAX_STEPS
from engine.world.move import Move
from engine.world.state import State

MAX_WORDS = 24
# Each further target that a move can name allows "and" and a name of two words.
WORDS_FOR_A_SPARE = 3
# What stands between the moves of one turn.
_THEN = re.compile(r"(?:[;,.]? (?:and )?then,? |;)", re.I)
_BESIDE_A_WALK = re.compile(
    rf"(?:,? and |, |^)((?:I )?(?:move|go|walk|run|step) to {SQUARE})(?:,? and (?!then)|, (?!then)|\.?$)",
    re.I,
)
MOST_WORDS_IN_A_NAME = 5


def _without_i(text: str) -> list[str]:
    words = words_of(text)
    return words[1:] if words[:1] == ["i"] else words


def _most_words(rule: MoveRule) -> int:
    return MAX_WORDS + WORDS_FOR_A_SPARE * sum(each.role == "spare" for each in rule.parameters)


def read_move(state: State, actor: Character, text: str) -> Move | None:
    """None for free text. Give it the state that the writer may see, since a refusal names what is in it."""
    joined = _BESIDE_A_WALK.sub(r";\1;", text) if actor.at else text
    parts = [each for each in _THEN.split(joined, MAX_STEPS) if each.strip(" .")]
    if len(parts) > 1 and (actor.at or budgets_of(state, actor)):
        moves = list(filter(None, (_one_move(state, actor, each) for each in parts)))
        deeds = sum(each.name != Walk.name for each in moves)
        if len(moves) == len(parts) and (deeds < 2 or budgets_of(state, actor)):
            return replace(moves[0], then=tuple(moves[1:]))
    return _one_move(state, actor, text)


def _one_move(state: State, actor: Character, text: str) -> Move | None:
    for rule, words, opens in moves_named(state, actor, text):
        move = MoveReader(state, actor, rule, words).move()
        # "Bo, shoot the rat" is not a shot at each.
        if move and (opens or not any(e.word == "and" and e.name in move.arguments for e in rule.parameters)):
            verb = next((each for each in words_of(text) if each in (rule.name, *rule.aliases)), rule.name)
            return move if verb == rule.name else rule.as_called(state, actor, move, verb)
    return None


def ends_in_free_text(state: State, actor: Character, text: str) -> bool:
    """Whether the text is a move whose last words are left for the GM to read."""
    readers = (MoveReader(state, actor, rule, words) for rule, words, _ in moves_named(state, actor, text))
    return next((each.has_free_text for each in readers if each.move()), False)


def moves_named(state: State, actor: Character, text: str) -> Iterator[tuple[MoveRule, list[str], bool]]:
    """Each move that the text might be, with the rest of its words, and whether the text opens with it."""
    typed = _without_i(text)
    for rule in _rules_for(state, actor, text):
        # An alias may be several words, such as "fall back", if it opens the action.
        phrases = map(words_of, rule.aliases)
        words = next(
            ([rule.name, *typed[len(each) :]] for each in phrases if typed[: len(each)] == each), typed
        )
        verbs = [place for place, word in enumerate(words[:MAX_WORDS]) if word in (rule.name, *rule.aliases)]
        has_text = any(each.kind == "text" for each in rule.parameters)
        if verbs and len(words) < MAX_WORDS and (first := _done_first(rule, words[: verbs[0]])):
            rest = words[verbs[0] + 1 :]
            # A text has to come last. Otherwise the target goes first, so that it is not taken for the other.
            yield rule, first + rest if has_text else rest + first, True
            continue
        # With free text in it, a move must open with its name, or any sentence with that word would be one.
        if verbs and (
            _opens(state, rule, words[: verbs[0]]) if has_text else len(words) <= _most_words(rule)
        ):
            yield rule, words[: verbs[0]] + words[verbs[0] + 1 : _most_words(rule)], verbs[0] == 0


def _rules_for(state: State, actor: Character, text: str) -> list[MoveRule]:
    """The actor's moves, and any other that the text opens with, which is refused and not taken for prose."""
    rules, words = list(moves_in(state, actor)), name_key(text).removeprefix("cast ").split()
    known = {rule.called for rule in rules}
    for name in (" ".join(words[:end]) for end in range(min(len(words), MOST_WORDS_IN_A_NAME), 0, -1)):
        if name in known:
            break
        if rule := own_move(state, name):
            return [rule, *rules]
    return rules


def _done_first(rule: MoveRule, before: list[str]) -> list[str]:
    """Puts "step back, then" as "first step back", if the move has such a choice. Otherwise it is empty."""
    text = re.sub(rf"^{FIRST} |( (and|then|i))+$", "", " ".join(before))
    choices = (choice for each in rule.parameters if each.word == FIRST for choice in each.choices)
    return [FIRST, *text.split()] if any(f"{text} ".startswith(f"{each} ") for each in choices) else []


def _opens(state: State, rule: MoveRule, before: list[str]) -> bool:
    """Nothing comes before its name, or only a phrase of its own and then "and"."""
    phrases = (each for each in rule.parameters if each.kind == "phrase" and not each.required)
    return not before or (
        before[-1] == "and" and any(rule.reads(state, e, " ".join(before)) for e in phrases)
    )


def near_miss(state: State, actor: Character, text: str) -> str:
    """For free text that opens like a move and misspells one name: a sentence that says so. Or nothing."""
    verb, *rest = words_of(text)[:MAX_WORDS] or [""]
    for rule in moves_in(state, actor):
        if verb not in (rule.name, *rule.aliases):
            continue
        names = [name for each in rule.parameters for name in candidates(state, actor, each).values()]
        known = {word for name in names for word in words_of(name)} | {each.name for each in rule.parameters}
        said = rest
        if any(each.kind == "phrase" for each in rule.parameters):
            said = re.findall(r"[^\W\d]+", " ".join(rest))
            known |= {each.word for each in rule.parameters}
        unknown = [word for word in said if word not in known | FILLERS]
        if len(unknown) == 1 and get_close_matches(unknown[0], known, cutoff=0.7):
            hint = did_you_mean(" ".join(rest), names) if said is rest else did_you_mean(unknown[0], names)
            return f"The move {rule.called} knows no “{unknown[0]}”.{hint}"
    return ""


def why_free_text(state: State, actor: Character, text: str) -> str:
    """For free text that opens with a move's name: a sentence on why it is not that move. Or nothing."""
    verb, *rest = _without_i(text) or [""]
    rules = [rule for rule in moves_in(state, actor) if verb in (rule.name, *rule.aliases)]
    if rules and len(rest) >= (most := max(map(_most_words, rules))):
        return f"A move has {most} words at most."
    troubles = [MoveReader(state, actor, rule, rest).trouble() for rule in rules]
    return max(troubles, key=lambda each: each[0], default=(0, ""))[1]
