"""The options that say how a deed is done: a burst, a head shot, so many blows, with an ability."""

import re
from collections.abc import Iterator
from functools import lru_cache

from engine.moves.arguments import candidates
from engine.moves.entry_move import LEVEL
from engine.moves.rule import FIRST, MoveRule, Parameter
from engine.reading.prose.evidence.cases import Case
from engine.reading.prose.evidence.levels import levels, ways
from engine.reading.prose.evidence.option import Option, signs_of
from engine.reading.prose.text.lexicon import group, kinds_of, stem
from engine.reading.prose.text.moods import LIVE
from engine.reading.prose.text.names import name_words, things_in
from engine.reading.prose.text.passage import Passage
from engine.reading.prose.text.small_words import DETERMINERS, SMALL_WORDS, word_set
from engine.reading.prose.text.words import Word, is_known, words_of
from engine.world.move import Argument
from engine.world.state import State

_TIMES = {"twice": 2, "thrice": 3, "double": 2, "triple": 3, "couple": 2, "pair": 2, "both": 2}
_AIMING = word_set("in at for through into to on across between off against under over")
_OF_A_DOOR = word_set("door lock hatch hinges")


class MannerFinder:
    def __init__(self, state: State, passage: Passage, case: Case, rule: MoveRule) -> None:
        self._state, self._passage, self._case, self._rule = state, passage, case, rule
        self._nearby = [word for each in passage.around(case.sentence) for word in each.words]
        self._words = [each for each in self._nearby if passage.mood(each) in (*LIVE, "mused")]
        # A Walking stick sets no pace, and Zombie 2 is no number of blows.
        own = {each.text for each in name_words(case.deed.tool)} - {each.text for each in case.verbs}
        numbering = {passage.words[e.last] for each in passage.around(case.sentence) for e in each.mentions}
        self._words = [e for e in self._words if e.text not in own and not (e in numbering and e.number)]

    def options(self) -> Iterator[Option]:
        given = self._case.deed.move.arguments if self._case.deed.move else {}
        for parameter in self._rule.parameters:
            if parameter.name in given or parameter.word == "with":
                continue
            match parameter.kind:
                case "flag":
                    yield from self._choice(parameter, parameter.name, True)
                case "choice" if self._case.deed.is_from_pack:
                    yield from ways(self._passage, self._case, parameter)
                case "number" if parameter.name == LEVEL.name and self._case.deed.entry:
                    found = levels(self._passage, self._case, parameter.name, self._usable_levels)
                    yield from (
                        e for e in found if parameter.bounds[0] <= int(e.value) <= parameter.bounds[1]
                    )
                case "choice" if parameter.word in (FIRST, "then"):
                    yield from self._step(parameter)
                case "choice":
                    for choice in parameter.choices:
                        yield from (
                            self._phrased(parameter, choice)
                            if " " in choice
                            else self._choice(parameter, choice, choice)
                        )
                case "number":
                    yield from self._number(parameter)
                case "entry" | "room":
                    yield from self._thing(parameter)
                case "phrase" if parameter.name == "modifiers":
                    yield from self._modifier(parameter)

    def _usable_levels(self) -> list[int]:
        return [int(each) for each in self._rule.offered(self._state, self._passage.actor, LEVEL) or ()]

    def _option(
        self, parameter: Parameter, value: Argument, kind: str, word: Word, **facts: object
    ) -> Option:
        evidence = signs_of(self._passage, self._case, kind, word, **facts)
        return Option(parameter.name, value, evidence, self._passage.words[word.place : word.last + 1])

    def _choice(self, parameter: Parameter, name: str, value: Argument) -> Iterator[Option]:
        forms, senses = _meaning_of(name)
        for word in self._words:
            is_named = bool(word.forms & forms) and not (word.is_taken or word.senses & {"idiom", "common"})
            if not (is_named or word.senses & senses):
                continue
            if senses & kinds_of("part"):
                # "She drops to a knee, and fires."
                before = self._passage.before(word)
                if before and before.text == "a" and not self._passage.clause(word).mentions:
                    continue
                yield self._option(parameter, value, "part", word, **dict.fromkeys(self._whose(word), True))
                continue
            facts = {
                "exact": word.text == name,
                "named": is_named,
                "phrase": word.last > word.place,
                "the verb": word in self._case.verbs,
            }
            option = self._option(parameter, value, parameter.name, word, **facts)
            option.evidence |= {f"option {each}": holds for each, holds in facts.items()}
            option.evidence |= {
                f"option {parameter.name} {value}": 1,
                f"word {stem(word.text)} as {value}": 1,
            }
            yield option

    def _whose(self, part: Word) -> Iterator[str]:
        """Whether a part of the body is the target's, and aimed at."""
        clause = self._passage.clause(part)
        ahead = reversed(clause.before(part.place)[-2:])
        owner = next((each for each in ahead if each.text in DETERMINERS or each.is_possessive), None)
        mention = next(
            (each for each in clause.mentions if each.last == (owner or part).place - (not owner)), None
        )
        people = [
            e
            for each in self._passage.sentences[clause.sentence]
            for e in each.mentions
            if e.role != "subject"
        ]
        if people and people[0].first > part.place:
            yield "before anybody"
        if any(each.text in ("with", "both") for each in clause.before(part.place)[-2:]):
            yield "with it"
        if owner is None:
            yield "a verb" if part.senses & group("acts") else "after somebody" if mention else "bare"
            if any(each.text in ("shot", "shots", "strike", "blow") for each in clause.after(part.place)[:1]):
                yield "a shot"
            return
        is_own = owner.text in ("my", "own") or (mention and mention.likeliest == self._passage.actor.id)
        yield "own" if is_own else "named" if mention else "the" if owner.text in ("the", "a") else "pronoun"
        lead = clause.lead_of(mention.first if mention else owner.place)
        if lead and lead.text in _AIMING:
            yield "aimed"
            if any(each.last == lead.place - 1 for each in clause.mentions):
                yield "after the target"

    def _step(self, parameter: Parameter) -> Iterator[Option]:
        """Backing off before or after the deed, in a clause of its own. Closing in needs no saying."""
        choice = next((each for each in parameter.choices if "retreat" in name_words(each)[0].senses), None)
        verbs = self._case.verbs or self._case.words
        for word in self._words if choice else ():
            clause = self._passage.clause(word)
            is_beside = clause.sentence == self._case.sentence and not any(
                each in verbs for each in clause.words if each is not word
            )
            is_first = any(word.place < each.place for each in verbs)
            if choice and is_beside and "retreat" in word.senses and is_first == (parameter.word == FIRST):
                option = self._option(parameter, choice, "step", word)
                option.evidence |= {
                    "option phrase": word.last > word.place,
                    f"word {stem(word.text)} as retreating": 1,
                }
                yield option

    def _phrased(self, parameter: Parameter, choice: str) -> Iterator[Option]:
        """A choice of several words is meant when most of them are there, and one is not an everyday word."""
        parts = [each for each in name_words(choice) if each.text not in SMALL_WORDS]
        found = [
            word for each in parts if (word := next((e for e in self._nearby if e.forms & each.forms), None))
        ]
        rare = next((each for each in found if not is_known(each.text)), None)
        if rare and len(found) > len(parts) / 2:
            option = self._option(parameter, choice, "phrased", rare, whole=len(found) == len(parts))
            option.evidence["option's words"] = len(found) / 3
            yield option

    def _number(self, parameter: Parameter) -> Iterator[Option]:
        offered = self._rule.offered(self._state, self._passage.actor, parameter)
        entry = self._case.deed.entry
        is_paid = any(each.word == "using" for each in self._rule.parameters) or "@amount" in repr(entry)
        if (offered is not None and not offered) or (entry and parameter.name == "amount" and not is_paid):
            return
        kind = "needed number" if parameter.is_needed else "count" if parameter.word else parameter.name
        for word in self._words:
            count = _TIMES.get(word.text) or word.number
            if count is None or (word.is_taken and word.text.isdecimal()):
                continue
            if parameter.bounds[0] <= count <= parameter.bounds[1]:
                clause = self._passage.clause(word)
                ahead, rest = clause.before(word.place)[-2:], clause.after(word.place)[:3]
                is_times = word.text in ("twice", "thrice") or any(each.text == "times" for each in rest[:1])
                yield self._option(
                    parameter,
                    count,
                    kind,
                    word,
                    times=is_times,
                    counted=any(parameter.word in each.senses for each in rest),
                    named=any(parameter.name in each.forms for each in (*ahead, *rest)),
                    digits=word.text.isdecimal(),
                    one=count == 1,
                    both=word.text in ("both", "double"),
                )

    def _thing(self, parameter: Parameter) -> Iterator[Option]:
        actor = self._passage.actor
        names = candidates(self._state, actor, parameter)
        offered = self._rule.offered(self._state, actor, parameter)
        for value in names if offered is None else offered:
            parts = name_words(names.get(value, ""))
            unused = (
                self._nearby
                if names[value] == self._case.deed.tool
                else [each for each in self._words if each not in self._case.verbs]
            )
            named = [word for word in unused if any(word.forms & each.forms for each in parts)]
            if parameter.kind == "room":
                found = named or [each for each in self._words if each.text in _OF_A_DOOR]
            else:
                magic = {sense for each in parts for sense in each.senses} & group("magic")
                found = named or [each for each in self._words if each.senses & magic]
            if found and names[value] == self._case.deed.tool:
                moves = any(each.text in ("drag", "pull", "yank", "haul", "using") for each in self._nearby)
                yield self._option(parameter, value, "tool itself", found[0], moving=moves)
            elif found:
                is_whole = len({stem(each.text) for each in named}) >= len(parts)
                yield self._option(
                    parameter,
                    value,
                    parameter.kind,
                    found[0],
                    whole=is_whole,
                    named=named,
                    weapon=things_in(names[value]) & kinds_of("weapon"),
                )

    def _modifier(self, parameter: Parameter) -> Iterator[Option]:
        """Only what is said in so many words: a difficulty or a signed number."""
        words = self._passage.words
        for word in self._words:
            said: dict[str, str] = {}
            if sign := word.text.isdecimal() and re.search(r"(?:^|[\s(])([-+−])$", word.gap):
                said["number"] = sign[1] + word.text
            elif "difficulty" in word.senses:
                said["difficulty"] = " ".join(each.text for each in words[word.place : word.last + 1])
            elif "still" in word.senses and self._case.deed.sense == "hide":
                said["still"] = "still"
            for kind, phrase in said.items():
                if self._rule.reads(self._state, parameter, phrase):
                    yield self._option(parameter, phrase, kind, word)


@lru_cache(maxsize=1024)
def _meaning_of(choice: str) -> tuple[frozenset[str], frozenset[str]]:
    """A choice's own forms, and the senses that stand for it: "retreating" is any word for a retreat."""
    word = words_of(choice)[0]
    root = choice.removesuffix("ing")
    own = group("options", "acts") & {choice, root, f"{root}e"}
    if choice in group("things"):
        own = kinds_of(choice) & {choice, f"high_{choice}"}
    return word.forms, own or group("options") & word.senses - {"semi", "flurry", "together"} or group(
        "acts"
    ) & word.senses - {"go", "other", "shoot", "strike"}
