"""Reads a square in prose, as in “I duck behind the pillar at D4 and shoot the ogre”."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from engine.mechanics.grid.tokens import grid_of, taken_squares
from engine.moves.entry_move import AT_SQUARE, EntryMove
from engine.moves.own import moves_in
from engine.moves.walk import Walk
from engine.names import name_key
from engine.reading.prose.guess import Guess, guess_of
from engine.reading.prose.text.words import Word
from engine.squares import SQUARE, square_of
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

_MENTION = re.compile(
    rf"\b(?:to|at|on|in|into|onto|towards?|for|behind|reach(?:es)?|square) \(?({SQUARE})\b", re.I
)
# “To” starts a clause before a verb (“to shoot the ogre”), and not before a place (“to the gap”).
_PLACE = (
    r"(?:the|that|this|those|these|his|her|its|our|their|some|another|where|square"
    r"|(?:cover|safety|shelter) (?:at|in|on|behind))\b"
)
_BREAK = re.compile(rf"[.!?;,\n]| (?:and|then|before|while|to (?!{_PLACE})(?=[a-z]{{3,}} ))\b", re.I)
_SPEECH = re.compile(r"\"[^\"]*\"|“[^”]*”|\(\(.*?\)\)")
_NOT_NOW = re.compile(
    r"\b(?:not|never|if|unless|would|could|should|might|later|next (?:turn|round))\b|n['’]t\b", re.I
)
_GOING = re.compile(
    r"\b(?:mov|go|goes|walk|run|step|duck|dart|dash|rush|sprint|hurr|cre[ep]|sneak|slip|slid|edg|back|retreat|withdr"
    r"|advanc|charg|circl|head|div|leap|jump|roll|scrambl|crawl|hid|tak|cross|fall|shift|sidl|strid|wad|get|mak|fle)",
    re.I,
)
# The chance of a move to a square that no word of going leads to.
DOUBTFUL = 0.5


def with_square(view: State, actor: Character, text: str, guess: Callable[[str], list[Guess]]) -> list[Guess]:
    """The guesses for a text, each joined to the walk that it tells of, if it tells of one."""
    found = next(_squares(view, actor, text), None) if actor.at else None
    if found is None:
        return guess(text)
    word, start, end = found
    clause, square = text[start:end], {AT_SQUARE.name: word.text.upper()}
    for rule in moves_in(view, actor):
        if isinstance(rule, EntryMove) and AT_SQUARE in rule.parameters and rule.called in name_key(clause):
            return _by_chance(guess_of(view, actor, Move(rule.name, dict(square)), {}, [word]), 1)
    walk, is_going = Move(Walk.name, dict(square)), bool(_GOING.search(text[start : word.start]))
    alone = guess_of(view, actor, walk, {}, [word])
    # A square that is taken may only say who is meant, as in “I charge the ogre at H4”.
    if not is_going or square_of(word.text) in taken_squares(view, actor):
        plain = guess(text)
        if plain[0].action or (alone.refusal and not is_going):
            return plain
        if not is_going:
            return _by_chance(alone, DOUBTFUL)
    if alone.refusal:
        # The clause may name what makes the walk possible, as “I dash to L8” does.
        means = (each.move for each in guess(clause)[:1] if each.move and not each.refusal)
        boosted = (guess_of(view, actor, replace(each, then=(walk,)), {}, [word]) for each in means)
        return _by_chance(next((each for each in boosted if not each.refusal), alone), 1)
    rest = guess(
        text[:start] + "I".ljust(end - start) + text[end:] if start < 2 else _blanked(text, start, end)
    )
    for each in rest:
        if each.move is None:
            each.action, each.move, each.words = alone.action, walk, [word]
        elif not each.refusal:
            is_after = bool(each.words) and all(one.start < start for one in each.words)
            first, *then = (*each.move.in_order, walk) if is_after else (walk, *each.move.in_order)
            both = guess_of(view, actor, replace(first, then=tuple(then)), each.evidence, [word, *each.words])
            each.action = both.action
            each.move = both.move
            each.words = both.words
            each.refusal = both.refusal
    return [*rest, Guess("", {})]


def _blanked(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]


def _by_chance(guess: Guess, chance: float) -> list[Guess]:
    guess.chance = chance
    return [guess, Guess("", {}, chance=1 - chance)]


def _squares(view: State, actor: Character, text: str) -> Iterator[tuple[Word, int, int]]:
    """Each square of the map that is named as a deed, with where its clause starts and ends."""
    grid, told = grid_of(view, actor), _SPEECH.sub(lambda said: " " * len(said[0]), text)
    starts = [0, *(each.end() for each in _BREAK.finditer(told))]
    for said in _MENTION.finditer(told):
        start = starts[bisect(starts, said.start()) - 1]
        after = _BREAK.search(told, said.end())
        sentence = re.split(r"[.!?\n]", told[: said.start()])[-1]
        if grid and square_of(said[1]) in grid and not _NOT_NOW.search(sentence):
            yield Word(said[1], said.start(1), said.end(1), -3), start, after.start() if after else len(text)
