"""Weighs the evidence for each move that can be made, and gives each its chance of being what was meant."""

import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, partial
from importlib.resources import files
from itertools import combinations, permutations
from math import exp
from typing import TypeVar

from engine.moves.arguments import (
    require_shape,
    rule_named,
    target_parameter,
)
from engine.moves.entry_move import ALL_TARGETS, EntryMove
from engine.moves.everywhere import Pass
from engine.moves.rule import MoveRule
from engine.names import name_key
from engine.reading.choices import is_held_to_choices, label_of, offered_to
from engine.reading.move_reader import FALLBACK
from engine.reading.prose.chains import Chainer
from engine.reading.prose.evidence import Evidence
from engine.reading.prose.evidence.cases import Case, CaseFinder, compare_names, compare_weapons
from engine.reading.prose.evidence.deeds import deeds_of
from engine.reading.prose.evidence.groups import Group, groups_for
from engine.reading.prose.evidence.manner import MannerFinder
from engine.reading.prose.evidence.option import Option
from engine.reading.prose.evidence.others import OthersFinder
from engine.reading.prose.evidence.pack_deeds import spells_lacked
from engine.reading.prose.evidence.setting import for_nothing, setting_of
from engine.reading.prose.evidence.targets import Targets
from engine.reading.prose.guess import Draft, Guess, guess_of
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
# Among a pack's moves, one that scores this much less than the best is not worth vetting.
MARGIN = 9


@dataclass(eq=False, slots=True)
class _Aimed:
    case: Case
    evidence: Evidence = field(default_factory=dict)
    target: int | None = None
    mention: Mention | None = None
    group: Group | None = None


Weighed = TypeVar("Weighed", Case, _Aimed, Option, Draft, Guess)


@cache
def fitted_weights(*, for_a_pack: bool = False) -> Weights:
    """A game with a rule pack has far more moves, so it has weights of its own over the rest."""
    name = "pack_weights.toml" if for_a_pack else "weights.toml"
    own = tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))
    return {**fitted_weights(), **own} if for_a_pack else own


def score(evidence: Evidence, weights: Weights) -> float:
    return sum(weights[name] * amount for name, amount in evidence.items() if name in weights)


class Guesser:
    """Give it the state that the writer may see."""

    def __init__(self, state: State, actor: Character, text: str, weights: Weights) -> None:
        self._state, self._actor, self._weights = state, actor, weights
        self._deeds = deeds_of(state, actor)
        self._manners: dict[Case, list[Option]] = {}
        here = (each for each in state.cast() if (each.room, each.scene) == (actor.room, actor.scene))
        self._cast = [each for each in here if each.id == actor.id or not each.hidden]
        names = {*(each.name for each in self._cast), *(each.tool for each in self._deeds)}
        names |= {each.rule.name for each in self._deeds if each.rule}
        self.names = sorted({word.text for name in names for word in name_words(name)})
        titles = {name for each in self._deeds if each.is_from_pack for name in (each.tool, each.variant)}
        self.passage = Passage(text, actor, self._cast, self.names, titles, spells_lacked(state, self._deeds))

    def guesses(self, margin: float = MARGIN) -> list[Guess]:
        """Likeliest first. There is one for each action, and always one for no move."""
        finder = CaseFinder(self.passage, self._deeds)
        found = [case for deed in self._deeds for case in finder.cases(deed)]
        compare_weapons(found)
        compare_names(found)
        cases = map(self._weighed, found)
        likeliest = self._best(cases, lambda each: (each.deed.rule, each.sentence), MAX_ALIKE)[:MAX_CASES]
        aims = (each for case in likeliest for each in self._aimed(case))
        # A turn's second move may be far less likely than its first.
        alike, most = (MAX_ALIKE + 2, 3 * MAX_AIMED) if self._state.own.pack else (MAX_ALIKE, MAX_AIMED)
        pairs = self._best(aims, lambda each: each.case, alike)[:most]
        nothing = Guess("", for_nothing(self.passage))
        drafts = [each for pair in pairs if pair.case.deed.move for each in self._made(pair)]
        if self._state.own.pack:
            drafts = self._with_chains(drafts, score(nothing.evidence, self._weights), margin)
        every = [
            nothing,
            *(self._vetted(e.move, e.evidence, e.words) for e in drafts),
            *(self._choice(e) for e in pairs if not e.case.deed.move),
        ]
        guesses = self._best(every, lambda each: each.action, 1)
        guesses = self._best([*guesses, *self._with_free_acts(guesses)], lambda each: each.action, 1)
        scores = [score(each.evidence, self._weights) for each in guesses]
        odds = [exp(each - scores[0]) for each in scores]
        for guess, each in zip(guesses, odds, strict=True):
            guess.chance = each / sum(odds)
        return guesses

    def _with_chains(self, drafts: list[Draft], nothing: float, margin: float) -> list[Draft]:
        """The single moves and the turns of several that are within the margin of the best."""
        weigh = partial(score, weights=self._weights)
        drafts = self._best(drafts, lambda each: repr(each.move), 1)
        chains = Chainer(self._state, self.passage, weigh, nothing).chains(drafts)
        drafts = self._best([*drafts, *chains], lambda each: repr(each.move), 1)
        least = max([nothing, *(weigh(each.evidence) for each in drafts[:1])]) - margin
        return [each for each in drafts[: round(1.5 * margin)] if weigh(each.evidence) >= least]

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
        singles: dict[int, _Aimed] = {}
        for target in self._cast:
            evidence, mention = targets.evidence_for(target)
            if mention or target.id in within_reach:
                singles[target.id] = _Aimed(case, case.evidence | evidence, target.id, mention)
        yield from singles.values()
        if case.deed.is_from_pack and isinstance(rule, EntryMove):
            for each in groups_for(self._state, self.passage, case, rule, [*within_reach.values()]):
                best = self._best((singles[key] for key in each.members[:MAX_ALIKE]), id, 1)[0]
                yield _Aimed(case, best.evidence | each.evidence, each.members[0], best.mention, each)

    def _words_of(self, pair: _Aimed) -> list[Word]:
        mention = pair.mention
        named = self.passage.words[mention.first : mention.last + 1] if mention else []
        return [*pair.case.words, *(pair.group.words if pair.group else named)]

    def _choice(self, pair: _Aimed) -> Guess:
        """A stage's choice that is no move."""
        label = pair.case.deed.tool
        return Guess(label, self._as_a_choice(pair.evidence), None, label, self._words_of(pair))

    def _made(self, pair: _Aimed) -> Iterator[Draft]:
        """The move with each set of the options that the passage speaks of."""
        deed, words = pair.case.deed, self._words_of(pair)
        assert deed.move
        if deed.rule is None:
            yield Draft(deed.move, pair.evidence, words, pair.case)
            return
        move = (
            deed.move.given(**{deed.target.name: pair.target}) if deed.target and pair.target else deed.move
        )
        if pair.group:
            move = move.given(**dict(zip(ALL_TARGETS, pair.group.members, strict=False)))
        for chosen in self._option_sets(pair, deed.rule):
            given = {each.name: each.value for each in chosen}
            fallback = given.pop(FALLBACK, None)
            made = Move(move.name, move.arguments | given, None if fallback is None else int(fallback))
            if _is_whole(deed.rule, made) and not (pair.group and fallback):
                evidence = _summed(pair.evidence, *(each.evidence for each in chosen))
                yield Draft(made, evidence, [*words, *(e for each in chosen for e in each.words)], pair.case)

    def _option_sets(self, pair: _Aimed, rule: MoveRule) -> Iterator[tuple[Option, ...]]:
        if pair.case not in self._manners:
            self._manners[pair.case] = [*MannerFinder(self._state, self.passage, pair.case, rule).options()]
        found = (
            *self._manners[pair.case],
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
                yield self._vetted(
                    main.move.given(**{parameter.name: phrase}), evidence, [*main.words, *free.words]
                )

    def _clauses(self, guess: Guess) -> set[Clause]:
        return {self.passage.clause(each) for each in guess.words if each.senses & group("acts")}

    def _vetted(self, move: Move, evidence: Evidence, words: Sequence[Word]) -> Guess:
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
