"""Weighs the evidence for each move that can be made, and gives each its chance of being what was meant."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import combinations, permutations
from math import exp
from typing import TypeVar

from engine.moves.arguments import (
    require_shape,
    rule_named,
    target_parameter,
)
from engine.moves.everywhere import Pass
from engine.moves.rule import MoveRule
from engine.names import name_key
from engine.reading.choices import is_held_to_choices, label_of, offered_to
from engine.reading.moves import FALLBACK
from engine.reading.prose.evidence import Evidence
from engine.reading.prose.evidence.cases import Case, CaseFinder, compare_weapons
from engine.reading.prose.evidence.deeds import deeds_of
from engine.reading.prose.evidence.manner import MannerFinder
from engine.reading.prose.evidence.option import Option
from engine.reading.prose.evidence.others import OthersFinder
from engine.reading.prose.evidence.setting import for_nothing, setting_of
from engine.reading.prose.evidence.targets import Targets
from engine.reading.prose.guess import Guess, guess_of
from engine.reading.prose.text.clauses import Clause
from engine.reading.prose.text.lexicon import group
from engine.reading.prose.text.mentions import Mention
from engine.reading.prose.text.names import name_words
from engine.reading.prose.text.passage import Passage
from engine.reading.prose.text.words import Word
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.move import Argument, Move
from engine.world.state import State

Weights = Mapping[str, float]

# Only the likeliest are looked at closely, so that the cost does not grow with the cast or the catalogue.
MAX_CASES, MAX_AIMED, MAX_ALIKE, MAX_OPTIONS = 16, 14, 4, 4


@dataclass(eq=False, slots=True)
class _Aimed:
    case: Case
    evidence: Evidence = field(default_factory=dict)
    target: int | None = None
    mention: Mention | None = None


Weighed = TypeVar("Weighed", Case, _Aimed, Option, Guess)


@cache
def fitted_weights() -> Weights:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))


def score(evidence: Evidence, weights: Weights) -> float:
    return sum(weights[name] * amount for name, amount in evidence.items() if name in weights)


class Guesser:
    """Give it the state that the writer may see."""

    def __init__(self, state: State, actor: Character, text: str, weights: Weights) -> None:
        self._state, self._actor, self._weights = state, actor, weights
        self._deeds = deeds_of(state, actor)
        here = (each for each in state.cast() if (each.room, each.scene) == (actor.room, actor.scene))
        self._cast = [each for each in here if each.id == actor.id or not each.hidden]
        names = {*(each.name for each in self._cast), *(each.tool for each in self._deeds)}
        names |= {each.rule.name for each in self._deeds if each.rule}
        self.names = sorted({word.text for name in names for word in name_words(name)})
        self.passage = Passage(text, actor, self._cast, self.names)

    def guesses(self) -> list[Guess]:
        """Likeliest first. There is one for each action, and always one for no move."""
        finder = CaseFinder(self.passage, self._deeds)
        found = [case for deed in self._deeds for case in finder.cases(deed)]
        compare_weapons(found)
        cases = map(self._weighed, found)
        likeliest = self._best(cases, lambda each: (each.deed.rule, each.sentence), MAX_ALIKE)[:MAX_CASES]
        aims = (each for case in likeliest for each in self._aimed(case))
        pairs = self._best(aims, lambda each: each.case, MAX_ALIKE)[:MAX_AIMED]
        every = [Guess("", for_nothing(self.passage)), *(each for pair in pairs for each in self._made(pair))]
        guesses = self._best(every, lambda each: each.action, 1)
        guesses = self._best([*guesses, *self._with_free_acts(guesses)], lambda each: each.action, 1)
        scores = [score(each.evidence, self._weights) for each in guesses]
        odds = [exp(each - scores[0]) for each in scores]
        for guess, each in zip(guesses, odds, strict=True):
            guess.chance = each / sum(odds)
        return guesses

    def _best(self, some: Iterable[Weighed], kind: Callable[[Weighed], object], most: int) -> list[Weighed]:
        """Best first, with at most so many of each kind."""
        seen: Counter[object] = Counter()
        kept = []
        for each in sorted(some, key=lambda each: -score(each.evidence, self._weights)):
            seen[kind(each)] += 1
            if seen[kind(each)] <= most:
                kept.append(each)
        return kept

    def _weighed(self, case: Case) -> Case:
        """Evidence counts once for all deeds and again for its family, since a spell is cast by naming it."""
        case.evidence |= setting_of(self.passage, case)
        general = [each for each in case.evidence.items() if " of " not in each[0] and " as " not in each[0]]
        case.evidence |= {f"{case.deed.family}: {name}": amount for name, amount in general}
        return case

    def _aimed(self, case: Case) -> Iterator[_Aimed]:
        rule = case.deed.rule
        if rule is None or case.deed.target is None:
            yield _Aimed(case, case.evidence | {"no target needed": 1})
            return
        within_reach = {
            each.id: each for each in self._cast if not rule.is_gone(self._state, self._actor, each)
        }
        targets = Targets(self.passage, case, [*within_reach.values()])
        for target in self._cast:
            evidence, mention = targets.evidence_for(target)
            if mention or target.id in within_reach:
                yield _Aimed(case, case.evidence | evidence, target.id, mention)

    def _made(self, pair: _Aimed) -> Iterator[Guess]:
        """The move with each set of the options that the passage speaks of."""
        deed, mention = pair.case.deed, pair.mention
        words = [*pair.case.words, *(self.passage.words[mention.first : mention.last + 1] if mention else ())]
        if deed.move is None:
            yield Guess(deed.tool, self._as_a_choice(pair.evidence), None, deed.tool, words)
        elif deed.rule is None:
            yield self._guess(deed.move, pair.evidence, words)
        else:
            move = (
                deed.move.given(**{deed.target.name: pair.target})
                if deed.target and pair.target
                else deed.move
            )
            for chosen in self._option_sets(pair, deed.rule):
                given = {each.name: each.value for each in chosen}
                fallback = given.pop(FALLBACK, None)
                made = Move(move.name, move.arguments | given, None if fallback is None else int(fallback))
                evidence = _summed(pair.evidence, *(each.evidence for each in chosen))
                if _is_whole(deed.rule, made):
                    yield self._guess(made, evidence, [*words, *(e for each in chosen for e in each.words)])

    def _option_sets(self, pair: _Aimed, rule: MoveRule) -> Iterator[tuple[Option, ...]]:
        found = (
            *MannerFinder(self._state, self.passage, pair.case, rule).options(),
            *OthersFinder(self.passage, pair.case, pair.target, pair.mention).options(rule),
        )
        likeliest = self._best(found, lambda each: (each.name, each.value), 1)[:MAX_OPTIONS]
        for size in range(len(likeliest) + 1):
            for chosen in combinations(likeliest, size):
                named = [pair.target, *(each.value for each in chosen if each.is_character)]
                if len({each.name for each in chosen}) == size and len(set(named)) == len(named):
                    yield chosen

    def _with_free_acts(self, guesses: list[Guess]) -> Iterator[Guess]:
        """Some moves take another along for free, as a phrase: “attack Lisk and stop Chan”."""
        nothing = score(next(each for each in guesses if not each.action).evidence, self._weights)
        made = self._best(
            (each for each in guesses if not each.refusal), lambda each: each.move and each.move.name, 2
        )
        for main, free in permutations(made[:6], 2):
            if not (main.move and free.move) or not self._clauses(main).isdisjoint(self._clauses(free)):
                continue
            rule, phrase = rule_named(self._state, main.move.name), name_key(free.action)
            unsaid = (each for each in reversed(rule.parameters) if each.name not in main.move.arguments)
            parameter = next((each for each in unsaid if each.kind == "phrase"), None)
            if parameter and main.move.name != free.move.name and rule.reads(self._state, parameter, phrase):
                lead = min(score(free.evidence, self._weights) - nothing, 3) / 3
                evidence = {
                    **main.evidence,
                    "free act": 1,
                    "free act's lead": lead,
                    f"free act {free.move.name}": 1,
                }
                yield self._guess(
                    main.move.given(**{parameter.name: phrase}), evidence, [*main.words, *free.words]
                )

    def _clauses(self, guess: Guess) -> set[Clause]:
        return {self.passage.clause(each) for each in guess.words if each.senses & group("acts")}

    def _guess(self, move: Move, evidence: Evidence, words: Sequence[Word]) -> Guess:
        """Where only a stage's choices are open, any blow at a door is the choice that is aimed at it."""
        state, actor = self._state, self._actor
        if is_held_to_choices(state, actor) and move.name != Pass.name:
            choices = (each.move for each in offered_to(state, actor) if each.move)
            target = _target_of(state, move)
            alike = [each for each in choices if target and _target_of(state, each) == target]
            move = alike[0] if len(alike) == 1 else move
            evidence = self._as_a_choice(evidence) if label_of(state, actor, move) else evidence
        return guess_of(state, actor, move, evidence, words)

    def _as_a_choice(self, evidence: Evidence) -> Evidence:
        """Where nothing else is open, a choice that the text gives any sign of is most likely meant."""
        is_likely = is_held_to_choices(self._state, self._actor) and "deed" in evidence
        return {**evidence, "only choices": is_likely}


def _target_of(state: State, move: Move) -> Argument | None:
    parameter = target_parameter(rule_named(state, move.name))
    return move.arguments.get(parameter.name) if parameter else None


def _summed(first: Evidence, *more: Evidence) -> Evidence:
    total = dict(first)
    for name, amount in (item for each in more for item in each.items()):
        total[name] = total.get(name, 0) + amount
    return total


def _is_whole(rule: MoveRule, move: Move) -> bool:
    try:
        require_shape(rule, move)
    except Refusal:
        return False
    return True
