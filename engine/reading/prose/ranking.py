"""Weighs the evidence for each move that can be made, and gives each its chance of being what was meant."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from itertools import combinations
from math import exp
from typing import TypeVar

from engine.moves.arguments import aimed, require_able, require_possible, require_shape
from engine.moves.everywhere import Pass
from engine.reading.choices import is_held_to_choices, offered_to
from engine.reading.moves import FALLBACK, write_move
from engine.reading.prose.deeds import Deed, deeds_of, words_in_names
from engine.reading.prose.evidence import Case, Evidence, Witness
from engine.reading.prose.options import Option, OptionFinder
from engine.reading.prose.passage import Passage
from engine.reading.prose.people import Mention
from engine.reading.prose.spelling import plainest
from engine.reading.prose.words import Word
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.move import Move
from engine.world.state import State

Weights = Mapping[str, float]

# Only the likeliest are looked at closely, so that the cost does not grow with the cast or the catalogue.
MAX_CASES = 20
MAX_AIMED = 18
MAX_ALIKE = 4
MAX_OPTIONS = 4


@dataclass(eq=False, slots=True)
class Guess:
    """`action` is "" for no move. One with a `refusal` cannot be made."""

    action: str
    evidence: Evidence
    move: Move | None = None
    label: str = ""
    words: list[Word] = field(default_factory=list)
    refusal: str = ""
    chance: float = 0


@dataclass(eq=False, slots=True)
class _Aimed:
    case: Case
    evidence: Evidence
    target: Character | None = None
    mention: Mention | None = None


Weighed = TypeVar("Weighed", Case, _Aimed)


@cache
def fitted_weights() -> Weights:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text("utf-8"))


def score(evidence: Evidence, weights: Weights) -> float:
    return sum(weights.get(name, 0) * amount for name, amount in evidence.items())


class Guesser:
    """Give it the state that the writer may see."""

    def __init__(self, state: State, actor: Character, weights: Weights) -> None:
        self._state, self._actor, self._weights = state, actor, weights
        self._deeds = deeds_of(state, actor)
        self._cast = [
            each
            for each in state.cast()
            if (each.room, each.scene) == (actor.room, actor.scene)
            and not (each.hidden and each.id != actor.id)
        ]

    def passage(self, text: str) -> Passage:
        return Passage(text, self._actor, self._cast, words_in_names(self._state, self._deeds))

    def guesses(self, text: str) -> list[Guess]:
        """Likeliest first. There is one for each action, and always one for no move."""
        witness = Witness(self.passage(text))
        cases = [_by_family(case) for deed in self._deeds for case in witness.cases(deed)]
        likeliest = self._best(cases, lambda each: (each.deed.rule, each.sentence), MAX_ALIKE)[:MAX_CASES]
        aimed = (each for case in likeliest for each in self._aimed(witness, case))
        pairs = self._best(aimed, lambda each: each.case, MAX_ALIKE)
        guesses = [Guess("", witness.for_nothing())]
        for pair in pairs[:MAX_AIMED]:
            guesses += self._made(witness.passage, pair)
        best: dict[str, Guess] = {}
        for guess in sorted(guesses, key=self._worth, reverse=True):
            best.setdefault(guess.action, guess)
        top = max(map(self._worth, best.values()))
        for guess in best.values():
            guess.chance = exp(self._worth(guess) - top)
        total = sum(each.chance for each in best.values())
        for guess in best.values():
            guess.chance /= total
        return list(best.values())

    def _worth(self, each: Case | _Aimed | Guess | Option) -> float:
        return score(each.evidence, self._weights)

    def _best(self, some: Iterable[Weighed], kind: Callable[[Weighed], object], most: int) -> list[Weighed]:
        """Best first, with at most so many of each kind."""
        seen: Counter[object] = Counter()
        kept = []
        for each in sorted(some, key=self._worth, reverse=True):
            seen[kind(each)] += 1
            if seen[kind(each)] <= most:
                kept.append(each)
        return kept

    def _aimed(self, witness: Witness, case: Case) -> Iterator[_Aimed]:
        rule = case.deed.rule
        if rule is None or case.deed.target is None:
            yield _Aimed(case, case.evidence | {"no target needed": 1})
            return
        others = [each for each in self._cast if not rule.is_gone(self._state, self._actor, each)]
        for target in self._cast:
            evidence, mention = witness.for_target(case, target, others)
            if mention or target in others:
                yield _Aimed(case, case.evidence | evidence, target, mention)

    def _made(self, passage: Passage, pair: _Aimed) -> Iterator[Guess]:
        """The move with each set of the options that the passage speaks of."""
        deed = pair.case.deed
        words = pair.case.words + (
            passage.words[pair.mention.first : pair.mention.last + 1] if pair.mention else []
        )
        if deed.rule is None or deed.move is None:
            action = (
                write_move(self._state, plainest(self._state, self._actor, deed.move))
                if deed.move
                else deed.label
            )
            yield Guess(action, pair.evidence, deed.move, deed.label, words)
            return
        move = (
            deed.move.given(**{deed.target.name: pair.target.id})
            if deed.target and pair.target
            else deed.move
        )
        found = OptionFinder(self._state, passage, pair.case, deed.rule).options(pair.target, pair.mention)
        options = {(each.name, each.value): each for each in sorted(found, key=self._worth)}
        likeliest = sorted(options.values(), key=self._worth, reverse=True)[:MAX_OPTIONS]
        for size in range(len(likeliest) + 1):
            for chosen in combinations(likeliest, size):
                if len({each.name for each in chosen}) == size and (
                    guess := self._guess(deed, move, chosen, pair.evidence)
                ):
                    guess.words = words + [word for each in chosen for word in each.words]
                    yield guess

    def _guess(self, deed: Deed, move: Move, options: Sequence[Option], evidence: Evidence) -> Guess | None:
        state, actor, evidence = self._state, self._actor, dict(evidence)
        for name, amount in (item for each in options for item in each.evidence.items()):
            evidence[name] = evidence.get(name, 0) + amount
        given = {each.name: each.value for each in options}
        fallback = given.pop(FALLBACK, None)
        move = Move(move.name, move.arguments | given, None if fallback is None else int(fallback))
        try:
            assert deed.rule
            require_shape(deed.rule, move)
        except Refusal:
            return None
        try:
            require_can_do(state, actor, move)
        except Refusal as refusal:
            return Guess(
                write_move(state, move), evidence | {"cannot be done": 1}, move, refusal=str(refusal)
            )
        move = plainest(state, actor, move)
        return Guess(write_move(state, move), evidence, move)


def require_can_do(state: State, actor: Character, move: Move, label: str = "") -> None:
    """`label` is that of the stage's choice which the move is, if any."""
    if move.name == Pass.name:
        return
    if is_held_to_choices(state, actor) and not label:
        labels = "; ".join(each.label for each in offered_to(state, actor))
        raise Refusal(f"Here {actor.name} can only choose: {labels}.")
    require_able(actor)
    require_possible(state, actor, aimed(state, actor, move))


def _by_family(case: Case) -> Case:
    """A word counts for more in one family of deeds than in another: a spell is cast by naming it."""
    case.evidence |= {
        f"{case.deed.family}: {name}": amount
        for name, amount in case.evidence.items()
        if " of " not in name and not name.startswith("word ")
    }
    return case
