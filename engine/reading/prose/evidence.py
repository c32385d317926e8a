"""What a passage says for and against a deed, and for each whom it might be done to."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import takewhile

from engine.mechanics.sides import are_foes
from engine.reading.prose.deeds import SOMEBODY, Deed
from engine.reading.prose.lexicon import DETERMINERS, group, kinds_of, stem, with_wider
from engine.reading.prose.passage import Clause, Passage
from engine.reading.prose.people import Figure, Mention
from engine.reading.prose.words import PREPOSITIONS, SMALL_WORDS, Word
from engine.world.character import Character

Evidence = dict[str, float]

_LIVE = ("now", "aside", "hedged")
_VERBS = frozenset({"verb", "verb_named", "verb_kind", "verb_wide", "thing_does", "name_act"})
_NAMES = frozenset({"name", "name_or_sense", "name_alone", "sense_alone", "thing_wide", "thing_like"})
_PRONOUNS = frozenset({"him", "her", "it", "them", "his", "its", "their"})
_TO_ROOM = frozenset(
    [
        "to",
        "into",
        "for",
        "toward",
        "towards",
        "through",
        "in",
        "inside",
        "onto",
        "up",
        "down",
        "out",
        "across",
    ]
)
# Of the sentences that hint at a deed, only the most telling are weighed in full.
MAX_ANCHORS = 3


@dataclass(eq=False, slots=True)
class Case:
    """The evidence for a deed, if `sentence` is the one that tells it. `words` are those that gave it."""

    deed: Deed
    sentence: int
    evidence: Evidence
    words: list[Word] = field(default_factory=list)
    verbs: list[Word] = field(default_factory=list)
    # The clauses in which it is done.
    clauses: set[Clause] = field(default_factory=set)


class Witness:
    """Looks a passage's words up by sense and by stem."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self._found: dict[str, list[Word]] = defaultdict(list)
        for word in passage.words:
            for sense in word.senses:
                self._found[sense].append(word)
            if word.text not in SMALL_WORDS and "idiom" not in word.senses:
                for form in word.forms:
                    self._found[f"={form}"].append(word)
                if (rest := passage.after(word.place)) and rest.text not in SMALL_WORDS:
                    for form in rest.forms:
                        self._found[f"={word.text}{form}"] += word, rest
        self._in_mentions = {
            place
            for each in passage.mentions
            if not each.is_reflexive
            for place in range(each.first, each.last + 1)
        }
        self._mentions_of: dict[int, list[Mention]] = defaultdict(list)
        for mention in passage.mentions:
            for key in mention.fits:
                self._mentions_of[key].append(mention)
            if mention.role != "subject":
                self._found[SOMEBODY].append(mention.head)
        self._told = [each[0].sentence for each in passage.sentences if each[0].mood != "speech"]
        self._order = {sentence: order for order, sentence in enumerate(self._told)}

    def cases(self, deed: Deed) -> Iterator[Case]:
        hits = [(clue, word) for clue in deed.clues for word in self._found.get(clue.key, ())]
        hints: dict[int, dict[str, float]] = defaultdict(dict)
        for clue, word in hits:
            worth = (0.3 if clue.kind == "somebody" else clue.strength) * (
                1 if self.passage.moods[word.place] in _LIVE else 0.1
            )
            kinds = hints[self.passage.clauses[word.place].sentence]
            kinds[clue.kind] = max(kinds.get(clue.kind, 0), worth)
        for sentence in sorted(hints, key=lambda each: (-sum(hints[each].values()), -each))[:MAX_ANCHORS]:
            case = Case(deed, sentence, {})
            parts: dict[str, dict[str, float]] = defaultdict(dict)
            for clue, word in hits:
                where, kind = self._where(word.place, sentence), clue.kind
                if kind == "somebody":
                    continue
                if word.place in self._in_mentions and word.is_taken:
                    where = "describing"
                if where == "here" and kind in _VERBS and self._is_noun(word):
                    where = "noun"
                strength = clue.strength * (0.7 if word.is_mended else 1)
                if kind in _VERBS - {"verb_named"}:
                    strength *= 0.5 + 0.5 / max(len(word.senses & group("acts")), 1)
                if where in ("here", "noun", "near", "aside", "hedged"):
                    case.words.append(word)
                if where in ("here", "noun", "hedged"):
                    case.clauses.add(self.passage.clauses[word.place])
                if where == "here" and kind in _VERBS:
                    case.verbs.append(word)
                if where not in ("here", "noun", "near"):
                    kind = "verbs" if kind in _VERBS else "names" if kind in _NAMES else "hints"
                found = parts[f"{kind} {where}"]
                found[clue.part] = max(found.get(clue.part, 0), strength)
            case.evidence = {name: min(sum(each.values()), 1) for name, each in parts.items()}
            case.evidence |= self._setting(
                case, [word for clue, word in hits if clue.kind in _NAMES and word in case.words]
            )
            yield case

    def for_target(
        self, case: Case, target: Character, others: list[Character]
    ) -> tuple[Evidence, Mention | None]:
        """`others` are all whom the deed could be done to."""
        passage, deed, actor = self.passage, case.deed, self.passage.actor
        side = "self" if target.id == actor.id else "foe" if are_foes(actor, target) else "ally"
        evidence: Evidence = {f"{deed.aim} aim, {side} target": 1}
        best, best_worth = None, 0.0
        has_pronoun = any(word.text in _PRONOUNS for each in case.clauses for word in each.words)
        for mention in self._mentions_of[target.id]:
            fit, where = mention.fits[target.id], self._where(mention.head.place, case.sentence)
            if side == "self" and mention.role in ("subject", "alone"):
                continue
            if where in ("here", "hedged"):
                is_close = passage.clauses[mention.first] in case.clauses or not case.clauses
                name = f"target {mention.role}, {'same clause' if is_close else 'same sentence'}"
                names = [
                    name,
                    *(
                        [f"target {mention.role} of {deed.sense}"]
                        if deed.sense in ("retreat", "advance")
                        else []
                    ),
                ]
                worth = fit * (3 if is_close and mention.role in ("object", "towards") else 2)
            else:
                distance = abs(passage.clauses[mention.first].sentence - case.sentence)
                names = [f"target {where}", *([f"target {mention.role} near"] if where == "near" else [])]
                if has_pronoun and distance <= 2 and passage.clauses[mention.first].sentence <= case.sentence:
                    names.append("target of a pronoun")
                if distance <= 1:
                    names.append("target nearby")
                worth = fit / (1 + distance)
            for name in names:
                evidence[name] = max(evidence.get(name, 0), fit)
            if worth > best_worth:
                best, best_worth = mention, worth
        if latest := self._latest_before(case, deed.aim):
            evidence["target spoken of last" + ", with a pronoun" * has_pronoun] = latest.fits.get(
                target.id, 0
            )
        if best is None:
            evidence[f"target unnamed, {deed.aim} aim, {side}"] = 1
            if deed.aim == "foe" and sum(are_foes(actor, each) for each in others) == 1:
                evidence["only foe"] = 1
        elif best.is_vague:
            evidence["target vague"] = 1
        if deed.aim == "ally":
            evidence["ally's wounds"] = Figure(target).wounds
        return evidence, best

    def _latest_before(self, case: Case, aim: str) -> Mention | None:
        """Whom a deed that names nobody is likeliest to mean."""
        passage = self.passage
        for mention in reversed(passage.mentions):
            sentence = passage.clauses[mention.first].sentence
            is_suited = any(
                passage.is_foe[key] == (aim == "foe") and key != passage.actor.id for key in mention.fits
            )
            if sentence == case.sentence and is_suited and passage.clauses[mention.first] in case.clauses:
                return None
            if sentence <= case.sentence and is_suited:
                return mention
        return None

    def for_nothing(self) -> Evidence:
        """For the reading that no move is meant."""
        words, moods = self.passage.words, self.passage.moods
        evidence: Evidence = {"nothing": 1}
        for word in words:
            for sense in word.senses & {"table_talk", "idiom", "later", "maybe", "now"}:
                evidence[f"nothing, with {sense}"] = moods[word.place] != "speech"
        evidence |= {f"nothing, with {mood}": 1 for mood in set(moods)}
        evidence["nothing, in a long post"] = min(len(self._told) - 1, 6) / 6
        return evidence

    def _where(self, place: int, sentence: int) -> str:
        mood, own = self.passage.moods[place], self.passage.clauses[place].sentence
        if mood not in _LIVE:
            return mood
        if own == sentence:
            return "here" if mood == "now" else mood
        return "near" if abs(self._order[own] - self._order.get(sentence, -9)) == 1 else "far"

    def _is_noun(self, word: Word) -> bool:
        before = self.passage.before(word)
        return bool(before and (before.text in DETERMINERS or before.is_possessive))

    def _setting(self, case: Case, names: list[Word]) -> Evidence:
        """What else the deed's own sentence says."""
        passage, deed, found = self.passage, case.deed, case.evidence
        verb = max((found.get(f"{each} here", 0) for each in _VERBS), default=0)
        name = max(
            (
                found.get(f"{each} {where}", 0)
                for each in _NAMES - {"thing_like"}
                for where in ("here", "near")
            ),
            default=0,
        )
        evidence: Evidence = {
            "deed": 1,
            "verb and name": verb * name,
            "any verb": verb,
            "usual tool": deed.is_usual,
        }
        if deed.sense:
            evidence[f"deed of {deed.sense}"] = 1
            evidence[f"verb of {deed.sense}"] = found.get("verb here", 0)
            evidence[f"tool of {deed.sense}"] = name
        evidence["in no live clause"] = not case.clauses
        evidence["verbs"] = min(len(set(case.verbs)), 3) / 3
        evidence["whole name"] = found.get("name here", 0) > 0.99 and len(set(names)) > 1
        evidence["name in capitals"] = any(each.is_capital and passage.before(each) for each in names)
        evidence["phrase"] = any(each.last > each.place for each in case.verbs)
        evidence["plain verb"] = any(len(each.senses & group("acts")) == 1 for each in case.verbs)
        evidence["last sentence"] = bool(self._told[1:]) and case.sentence == self._told[-1]
        spoken = [
            word
            for clause in passage.sentences[case.sentence]
            for word in clause.words
            if passage.moods[word.place] == "now"
        ]
        own = [word for word in spoken if passage.clauses[word.place] in case.clauses]
        for word in own:
            for sense in word.senses & {"other", "talk", "muse", "idiom", "now"}:
                evidence[f"clause has {sense}{' too' if word in case.verbs else ''}"] = (
                    not self._is_noun(word) or sense == "now"
                )
        rest = [word for word in spoken if word not in case.words and not self._is_noun(word)]
        attacks = {sense for word in rest for sense in word.senses} & kinds_of("attack") - {"attack"}
        evidence["another attack"] = bool(attacks)
        weapons = [word for word in own if word not in case.words and word.senses & kinds_of("weapon")]
        evidence["another weapon"] = bool(weapons)
        if deed.sense in kinds_of("attack") and deed.acts and deed.family == "weapon":
            evidence["tool unfit"] = deed.sense not in with_wider(deed.acts)
        aimed = [
            each
            for each in passage.mentions
            if passage.clauses[each.first] in case.clauses and each.role in ("object", "towards")
        ]
        if deed.target is None and any(passage.actor.id not in each.fits for each in aimed):
            evidence["somebody left over"] = 1
        if deed.family == "room":
            first = min(names, key=lambda each: each.place, default=None)
            lead = first and passage.lead_of(first.place)
            evidence["into the room"] = bool(lead and (lead.text in _TO_ROOM or lead in case.verbs))
        for verb_word in case.verbs:
            evidence[f"object {self._object_of(verb_word, case)}"] = 1
            evidence[f"word {stem(verb_word.text)} as {deed.sense or deed.family}"] = 1
            if (before := passage.before(verb_word)) and before.text in PREPOSITIONS:
                evidence["verb after to" if before.text == "to" else "verb after a preposition"] = 1
        for clause in case.clauses:
            evidence[f"subject {self._subject_of(clause, case)}"] = 1
        evidence["clause with is"] = any(each.text in ("is", "was", "are", "were") for each in own)
        evidence["unknown words"] = (
            min(sum(not (each.senses or each.is_taken or each.text in SMALL_WORDS) for each in own), 4) / 4
        )
        paragraph = passage.text.count("\n", passage.sentences[case.sentence][0].words[0].start)
        evidence["last paragraph"] = (
            "\n" in passage.text
            and not passage.text.count(
                "\n",
                passage.sentences[case.sentence][0].words[0].start,
                passage.sentences[self._told[-1]][0].words[0].start,
            )
            if self._told
            else 0
        )
        evidence["first paragraph"] = bool(paragraph) and paragraph == passage.text.count("\n")
        evidence["sentences after"] = min(sum(each > case.sentence for each in self._told), 4) / 4
        evidence["short"] = len(spoken) < 7
        evidence["first word"] = any(self._opens(each) for each in case.verbs)
        return {key: float(value) for key, value in evidence.items() if value}

    def _object_of(self, verb: Word, case: Case) -> str:
        """What comes after a verb: “tosses the hound a sandwich” is no attack."""
        passage = self.passage
        rest = [each for each in passage.clauses[verb.place].words if each.place > verb.last][:7]
        is_person = bool(rest) and (
            rest[0].text in ("him", "them") or any(each.place in self._in_mentions for each in rest[:2])
        )
        if is_person and rest[0].text not in PREPOSITIONS:
            after = next((each for each in rest[1:] if each.place not in self._in_mentions), None)
            return (
                "somebody and a thing"
                if after and after.text in ("a", "an", "half", "my", "some", "one")
                else "somebody"
            )
        if not rest or rest[0].text in PREPOSITIONS:
            return "none"
        phrase = list(takewhile(lambda each: each.text not in PREPOSITIONS - {"of"}, rest[:4]))
        if any(each in case.words for each in phrase):
            return "the tool"
        return "another thing" if rest[0].text in DETERMINERS else "unclear"

    def _subject_of(self, clause: Clause, case: Case) -> str:
        words = [each for each in clause.words if "joining" not in each.senses] or clause.words
        if clause.subject or words[0].text in ("i", "he", "she"):
            return "the actor"
        if words[0].text not in DETERMINERS:
            return "unsaid"
        return "the tool" if any(each in case.words for each in words[:4]) else "another thing"

    def _opens(self, word: Word) -> bool:
        """Whether it stands where a clause's own verb would."""
        clause = self.passage.clauses[word.place]
        ahead = (
            each for each in clause.words if each.place < word.place and each.place not in self._in_mentions
        )
        return all(each.text in SMALL_WORDS | {"just", "now"} or each.text.endswith("ly") for each in ahead)
