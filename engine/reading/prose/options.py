"""The optional parts of a move that a passage speaks of: a burst, a head shot, a second target."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.mechanics.sides import are_foes
from engine.moves.arguments import candidates
from engine.moves.rule import FIRST, MoveRule, Parameter
from engine.reading.moves import FALLBACK
from engine.reading.prose.evidence import Case, Evidence
from engine.reading.prose.lexicon import DETERMINERS, group, kinds_of, stem
from engine.reading.prose.passage import Passage
from engine.reading.prose.people import Mention
from engine.reading.prose.words import SMALL_WORDS, Word, is_known, name_words, words_of
from engine.world.character import Character
from engine.world.move import Argument
from engine.world.state import State

_TIMES = {"twice": 2, "thrice": 3, "double": 2, "triple": 3, "couple": 2, "pair": 2, "both": 2}
_AIMING = frozenset(
    ["in", "at", "for", "through", "into", "to", "on", "across", "between", "off", "against", "under"]
)
_JOINING = frozenset({"both", "each", "split", "between", "another", "too", "also"})


@dataclass(eq=False, slots=True)
class Option:
    name: str
    value: Argument
    evidence: Evidence
    words: list[Word] = field(default_factory=list)


class OptionFinder:
    def __init__(self, state: State, passage: Passage, case: Case, rule: MoveRule) -> None:
        self._state, self._passage, self._case, self._rule = state, passage, case, rule
        self._actor = passage.actor
        near = [each for each in passage.sentences if each[0].mood != "speech"]
        order = next((n for n, each in enumerate(near) if each[0].sentence == case.sentence), 0)
        self._sentences = near[max(order - 1, 0) : order + 2]
        self._words = [
            word
            for sentence in self._sentences
            for clause in sentence
            for word in clause.words
            if passage.moods[word.place] in ("now", "aside", "hedged", "mused")
        ]

    def options(self, target: Character | None, named: Mention | None) -> Iterator[Option]:
        given = self._case.deed.move.arguments if self._case.deed.move else {}
        others = self._others(target, named) if target else []
        for parameter in self._rule.parameters:
            if parameter.name in given or parameter is self._case.deed.target:
                continue
            match parameter.kind:
                case "flag":
                    yield from self._choice(parameter, parameter.name, True)
                case "choice" if parameter.word in (FIRST, "then"):
                    yield from self._step(parameter)
                case "choice" if parameter.word != "with":
                    for choice in parameter.choices:
                        yield from self._choice(parameter, choice, choice)
                case "number":
                    yield from self._number(parameter)
                case "entry" | "room" if parameter.word != "with":
                    yield from self._thing(parameter)
                case "phrase":
                    yield from self._phrase(parameter)
                case "character" if parameter.word == "and" and others:
                    other, mention, evidence = others.pop(0)
                    yield Option(parameter.name, other, evidence, self._spanned(mention))
                case "character" if parameter.role == "ally" and parameter.word == "with":
                    yield from self._ally(parameter)
        if target:
            yield from self._fallback(target)

    def _option(self, parameter: Parameter, value: Argument, kind: str, word: Word, *facts: str) -> Option:
        clause = self._passage.clauses[word.place]
        where = (
            "clause"
            if clause in self._case.clauses
            else "sentence"
            if clause.sentence == self._case.sentence
            else "near"
        )
        evidence = dict.fromkeys(
            [f"option {kind}", f"option in {where}", *(f"option {kind}, {each}" for each in facts if each)],
            1.0,
        )
        return Option(parameter.name, value, evidence, list(self._passage.words[word.place : word.last + 1]))

    def _choice(self, parameter: Parameter, name: str, value: Argument) -> Iterator[Option]:
        first, *more = words_of(name)
        wanted = first.senses & group("options") or first.senses & group("acts") - {
            "go",
            "other",
            "shoot",
            "strike",
        }
        if own := {name, stem(name), name.removesuffix("ing"), f"{name.removesuffix('ing')}e"} & (
            group("options") | group("acts")
        ):
            wanted = own
        if more:
            yield from self._worded(parameter, name)
            return
        for word in self._words:
            is_named = bool(word.forms & first.forms) and not word.is_taken and "idiom" not in word.senses
            if not (is_named or word.senses & wanted):
                continue
            if wanted & kinds_of("part"):
                yield self._option(parameter, value, "part", word, *self._whose(word))
            else:
                facts = (
                    "exact" * (word.text == name),
                    "named" * is_named,
                    "phrase" * (word.last > word.place),
                    "the verb" * (word in self._case.verbs),
                )
                option = self._option(parameter, value, parameter.name, word, *facts)
                option.evidence |= {f"option {each}": 1 for each in facts if each}
                option.evidence[f"option {parameter.name} {value}"] = 1
                yield option

    def _step(self, parameter: Parameter) -> Iterator[Option]:
        """Backing off before or after the deed, in a clause of its own. Closing in needs no saying."""
        backwards = (each for each in parameter.choices if "retreat" in words_of(each)[0].senses)
        if (choice := next(backwards, None)) is None:
            return
        for word in self._words:
            clause = self._passage.clauses[word.place]
            is_beside = clause.sentence == self._case.sentence and clause not in self._case.clauses
            is_first = any(word.place < each.place for each in self._case.words)
            if is_beside and "retreat" in word.senses and is_first == (parameter.word == FIRST):
                option = self._option(parameter, choice, "step", word)
                option.evidence["option phrase"] = word.last > word.place
                yield option

    def _worded(self, parameter: Parameter, choice: str) -> Iterator[Option]:
        """A choice of several words is meant when most of them are there."""
        parts = [each for each in words_of(choice) if each.text not in SMALL_WORDS]
        everything = [word for sentence in self._sentences for clause in sentence for word in clause.words]
        found = [[word for word in everything if word.forms & each.forms] for each in parts]
        share = sum(map(bool, found)) / len(parts)
        if share > 0.5 and (
            rare := next((each[0] for each in found if each and not is_known(each[0].text)), None)
        ):
            option = self._option(parameter, choice, "of several words", rare, "whole" * (share == 1))
            option.evidence["option's words"] = sum(map(bool, found)) / 3
            yield option

    def _whose(self, part: Word) -> Iterator[str]:
        """Whether a part of the body is the target's, and aimed at."""
        passage, word, owner = self._passage, self._passage.before(part), None
        for _ in range(2):
            if word and (word.text in DETERMINERS or word.is_possessive):
                owner = word
                break
            word = word and passage.before(word)
        if owner is None:
            yield "a verb" if part.senses & kinds_of("attack") else "bare"
            if (rest := passage.after(part.place)) and rest.text in ("shot", "shots", "strike", "blow"):
                yield "a shot"
            return
        mention = next((each for each in passage.mentions if each.last == owner.place), None)
        is_own = owner.text in ("my", "own") or (mention and mention.likeliest == self._actor.id)
        yield "own" if is_own else "named" if mention else "the" if owner.text in ("the", "a") else "pronoun"
        lead = passage.lead_of(mention.first if mention else owner.place)
        if lead and lead.text in _AIMING:
            yield "aimed"
            if (before := passage.before(lead)) and any(
                each.last == before.place for each in passage.mentions
            ):
                yield "after the target"

    def _number(self, parameter: Parameter) -> Iterator[Option]:
        nouns = {parameter.word} & group("options") | {parameter.word} & group("acts")
        offered = self._rule.offered(self._state, self._actor, parameter)
        entry = self._case.deed.entry
        if (offered is not None and not offered) or (
            entry
            and offered is None
            and parameter.name == "amount"
            and not any(e.name == "using" for e in self._rule.parameters)
            and "@amount" not in repr(entry)
        ):
            return
        for word in self._words:
            count = _TIMES.get(word.text) or word.number
            if (
                count is None
                or (word.is_taken and word.text.isdecimal())
                or not parameter.bounds[0] <= count <= parameter.bounds[1]
            ):
                continue
            around = [
                each
                for each in self._passage.words[max(word.place - 2, 0) : word.place + 4]
                if self._passage.clauses[each.place].sentence == self._passage.clauses[word.place].sentence
            ]
            is_counted = any(
                each.senses & nouns for each in around if each.place > word.place
            ) or word.text in ("twice", "thrice")
            is_once = word.text in ("once", "twice", "thrice") or any(e.text == "times" for e in around)
            facts = (
                "times" * is_once,
                "counted" * is_counted,
                "named" * any(parameter.name in each.forms for each in around),
                "digits" * word.text.isdecimal(),
                "one" * (count == 1),
            )
            kind = "needed number" if parameter.is_needed else "count" if nouns else parameter.name
            yield self._option(parameter, count, kind, word, *facts)

    def _thing(self, parameter: Parameter) -> Iterator[Option]:
        names = candidates(self._state, self._actor, parameter)
        offered = self._rule.offered(self._state, self._actor, parameter)
        for value in names if offered is None else offered:
            parts = name_words(names.get(value, ""))
            if value == self._actor.room and parameter.kind == "room":
                continue
            named = [word for word in self._words if any(word.forms & each.forms for each in parts)]
            sensed = [
                word
                for word in self._words
                if any(word.senses & each.senses & (group("magic") | group("acts")) for each in parts)
            ]
            if parameter.kind == "room" and not named:
                named = [word for word in self._words if word.text in ("door", "lock", "hatch", "hinges")]
                if named:
                    yield self._option(parameter, value, "room", named[0], "a door")
            elif named or sensed:
                is_tool = names[value] == self._case.deed.tool
                share = len({stem(each.text) for each in named}) / len(parts)
                facts = ("the tool",) if is_tool else ("whole" * (share >= 1), "named" * bool(named))
                yield self._option(parameter, value, parameter.kind, (named or sensed)[0], *facts)

    def _phrase(self, parameter: Parameter) -> Iterator[Option]:
        """Only what is said in so many words: a difficulty, a signed number, or a second act that is free."""
        for word in self._words:
            said = " ".join(each.text for each in self._passage.words[word.place : word.last + 1])
            if sign := word.text.isdecimal() and re.search(r"(?:^|[\s(])([-+−])$", word.gap):
                said = f"{sign[1]}{said}"
            if (
                (sign or "difficulty" in word.senses)
                and not parameter.is_needed
                and parameter.name == "modifiers"
                and self._rule.reads(self._state, parameter, said)
            ):
                yield self._option(parameter, said, "modifier", word, "number" * bool(sign))
            if (
                "still" in word.senses
                and self._rule.name == "hide"
                and self._rule.reads(self._state, parameter, "still")
            ):
                yield self._option(parameter, "still", "modifier", word, "still")
            if "stop" in word.senses:
                for each in self._passage.words[max(word.place - 3, 0) : word.place + 5]:
                    if (
                        stem(each.text) not in map(stem, self._case.deed.tool.lower().split())
                        and any(each.text in name.split() for name in self._actor.conditions)
                        and self._rule.reads(self._state, parameter, said := f"stop {each.text}")
                    ):
                        yield self._option(parameter, said, "free act", each)

    def _mentions(self) -> list[Mention]:
        sentences = {each[0].sentence for each in self._sentences}
        return [
            each for each in self._passage.mentions if self._passage.clauses[each.first].sentence in sentences
        ]

    def _others(self, target: Character, named: Mention | None) -> list[tuple[int, Mention, Evidence]]:
        """Those of the target's side who are named after it, or with it."""
        found: dict[int, tuple[int, Mention, Evidence]] = {}
        is_shared = any(each.text in _JOINING for each in self._words)
        for mention in self._mentions():
            if (
                named is None
                or mention.first < named.first
                or self._passage.moods[mention.head.place] != "now"
            ):
                continue
            keys = [
                key
                for key in mention.fits
                if key != target.id and not are_foes(target, self._state.characters[key])
            ]
            if (
                (mention is named and not mention.is_plural)
                or not keys
                or mention.role in ("subject", "fallback")
            ):
                continue
            keys = (
                [key for key in keys if key > target.id]
                if mention is named
                else [max(keys, key=lambda key: mention.fits[key])]
            )
            for key in keys:
                is_next = (
                    self._passage.clauses[mention.first].sentence
                    == self._passage.clauses[named.first].sentence
                )
                fit = 1 if mention.is_plural else mention.fits[key]
                role = "plural" if mention is named else mention.role
                evidence = {
                    "option other": 1,
                    f"option other, {role}": fit,
                    "option other, shared": is_shared * fit,
                    "option other, same sentence": is_next * fit,
                }
                found.setdefault(key, (key, mention, evidence))
        return list(found.values())

    def _ally(self, parameter: Parameter) -> Iterator[Option]:
        for mention in self._mentions():
            ally = self._state.characters[mention.likeliest]
            if ally.id == self._actor.id or are_foes(ally, self._actor) or mention.is_vague:
                continue
            sentence = self._passage.clauses[mention.first].sentence
            cues = [
                word
                for clause in self._passage.sentences[sentence]
                for word in clause.words
                if "together" in word.senses
            ]
            is_led = any(0 < mention.first - each.place < 5 for each in cues)
            if cues or mention.role == "beside":
                option = self._option(
                    parameter, ally.id, "ally", mention.head, "led" * is_led, "cued" * bool(cues)
                )
                yield option

    def _fallback(self, target: Character) -> Iterator[Option]:
        passage = self._passage
        for mention in self._mentions():
            keys = [
                key
                for key in mention.fits
                if key != target.id and not are_foes(target, self._state.characters[key])
            ]
            clause = passage.clauses[mention.first]
            sentence = passage.sentences[clause.sentence]
            is_conditional = any(each.has("condition") or each.words[0].text == "should" for each in sentence)
            is_cued = any(each.has("fallback") for each in sentence)
            if (
                keys
                and (is_conditional or is_cued)
                and mention.role != "subject"
                and clause.sentence >= self._case.sentence
            ):
                key = max(keys, key=lambda each: mention.fits[each])
                fit = mention.fits[key] / max(sum(mention.fits[each] for each in keys), 0.5)
                facts = {
                    "": True,
                    ", after or": mention.role == "fallback",
                    ", with if": is_conditional,
                    ", if gone": is_conditional and any(each.has("gone") for each in sentence),
                    ", cued": is_cued,
                }
                yield Option(
                    FALLBACK,
                    key,
                    {f"option fallback{name}": fit for name, holds in facts.items() if holds},
                    self._spanned(mention),
                )

    def _spanned(self, mention: Mention) -> list[Word]:
        return list(self._passage.words[mention.first : mention.last + 1])
