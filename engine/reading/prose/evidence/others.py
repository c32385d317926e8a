"""The options that name somebody else: a further target, one to fall back on, or an ally to act with."""

from collections.abc import Iterator

from engine.moves.rule import MoveRule, Parameter
from engine.reading.move_reader import FALLBACK
from engine.reading.prose.evidence.cases import Case
from engine.reading.prose.evidence.option import Option, signs_of
from engine.reading.prose.text.mentions import Mention
from engine.reading.prose.text.passage import Passage
from engine.reading.prose.text.small_words import word_set
from engine.reading.prose.text.words import Word

_SHARING = word_set("both each split between another too also apiece")


class OthersFinder:
    """`named` is the mention of the target, if it has one."""

    def __init__(self, passage: Passage, case: Case, target: int | None, named: Mention | None) -> None:
        self._passage, self._case, self._target, self._named = passage, case, target, named
        self._clauses = passage.around(case.sentence)
        self._mentions = [mention for each in self._clauses for mention in each.mentions]

    def options(self, rule: MoveRule) -> Iterator[Option]:
        characters = [each for each in rule.parameters if each.kind == "character"]
        spares = [each for each in characters if each.word == "and"]
        # A pack's entries are aimed at whole groups instead.
        if not self._case.deed.is_from_pack:
            yield from self._further_targets(spares)
        yield from self._fallbacks()
        for parameter in characters:
            if parameter.role == "ally" and parameter.word == "with":
                yield from self._allies(parameter)

    def _beside_the_target(self, mention: Mention) -> list[int]:
        """Those of the target's side whom the mention may mean, likeliest first."""
        foes, target = self._passage.foes, self._target
        keys = (key for key in mention.fits if key != target and (key in foes) == (target in foes))
        return [] if target is None else sorted(keys, key=lambda key: -mention.fits[key])

    def _further_targets(self, spares: list[Parameter]) -> Iterator[Option]:
        passage, named = self._passage, self._named
        if named is None or self._target is None:
            return
        is_shared = any(word.text in _SHARING for each in self._clauses for word in each.words)
        found: dict[int, Mention] = {}
        for mention in self._mentions:
            is_meant = passage.mood(mention.head) in ("now", "hedged") and mention.role not in (
                "subject",
                "fallback",
            )
            keys = self._beside_the_target(mention)
            # "The zombies" are not also the ghoul, though it is a little like one.
            keys = [
                key
                for key in keys
                if mention.fits[key] > 0.7 * mention.fits[mention.likeliest] or not mention.is_plural
            ]
            if mention is named:
                found |= {key: mention for key in sorted(keys) if key > self._target and mention.is_plural}
            elif mention.first > named.first and is_meant:
                found |= {
                    key: mention for key in (keys if mention.is_plural else keys[:1]) if key not in found
                }
        for parameter, (key, mention) in zip(spares, found.items(), strict=False):
            fit = 1 if mention.is_plural else mention.fits[key]
            is_next = passage.clause(mention.head).sentence == passage.clause(named.head).sentence
            role = "plural" if mention is named else mention.role
            signs = {role: fit, "shared": fit * is_shared, "same sentence": fit * is_next, "fit": fit}
            evidence = {"option other": 1.0} | {f"option other, {name}": each for name, each in signs.items()}
            yield Option(parameter.name, key, evidence, self._words_of(mention), is_character=True)

    def _fallbacks(self) -> Iterator[Option]:
        for mention in self._mentions:
            keys, clause = self._beside_the_target(mention), self._passage.clause(mention.head)
            sentence = self._passage.sentences[clause.sentence]
            is_conditional = any(each.has("condition") or each.words[0].text == "should" for each in sentence)
            is_cued = any(each.has("fallback") for each in sentence)
            if (
                not (keys and (is_conditional or is_cued))
                or mention.role == "subject"
                or clause.sentence < self._case.sentence
            ):
                continue
            fit = mention.fits[keys[0]] / max(sum(mention.fits[each] for each in keys), 0.5)
            signs = {
                "": True,
                ", after or": mention.role == "fallback",
                ", with if": is_conditional,
                ", if gone": is_conditional and any(each.has("gone") for each in sentence),
                ", cued": is_cued,
                ", named first": bool(self._named and mention.first <= self._named.first),
            }
            evidence = {f"option fallback{name}": fit for name, holds in signs.items() if holds}
            yield Option(FALLBACK, keys[0], evidence, self._words_of(mention), is_character=True)

    def _allies(self, parameter: Parameter) -> Iterator[Option]:
        passage = self._passage
        for mention in self._mentions:
            ally, clause = mention.likeliest, passage.clause(mention.head)
            if ally == passage.actor.id or ally in passage.foes or mention.is_vague:
                continue
            cues = [
                e for each in passage.sentences[clause.sentence] for e in each.words if "together" in e.senses
            ]
            is_led = any(0 < mention.first - each.place < 5 for each in cues)
            lead = clause.lead_of(mention.first)
            if cues or (lead and lead.text == "with"):
                evidence = signs_of(passage, self._case, "ally", mention.head, led=is_led, cued=cues)
                yield Option(parameter.name, ally, evidence, self._words_of(mention), is_character=True)

    def _words_of(self, mention: Mention) -> list[Word]:
        return self._passage.words[mention.first : mention.last + 1]
