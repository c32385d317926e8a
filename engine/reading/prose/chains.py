"""Joins moves into one turn where the game allows several: “I mark the ogre and shoot it”."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from engine.consequence import TARGET, ApplyCondition, Do, Special
from engine.effects.budgets import ACTION, ALLOWS, budgets_of, named_in
from engine.moves.entry_move import LEVEL
from engine.reading.prose.evidence import Evidence
from engine.reading.prose.evidence.cases import Case
from engine.reading.prose.evidence.levels import LEVEL_WORDS
from engine.reading.prose.evidence.pack_deeds import harm_of
from engine.reading.prose.guess import Draft
from engine.reading.prose.text.passage import Passage
from engine.reading.prose.text.words import Word
from engine.world.entry import Use
from engine.world.state import State

# Only the likeliest turns are added to, by the likeliest moves, and so often.
MAX_TURNS, MAX_PARTS, MAX_ADDED = 4, 14, 2
_TELLING = (
    "title",
    "name",
    "name_alone",
    "topic",
    "topic_text",
    "thing_does",
    "sense_alone",
    "variant",
    "harm",
)


@dataclass(eq=False, slots=True)
class _Turn:
    """The first of `parts` is the likeliest."""

    parts: tuple[Draft, ...]
    evidence: Evidence


class Chainer:
    """A turn has the evidence of its likeliest move, and that of the words which only another explains."""

    def __init__(
        self, state: State, passage: Passage, score: Callable[[Evidence], float], nothing: float
    ) -> None:
        self._passage, self._score, self._nothing = passage, score, nothing
        self._budgets = budgets_of(state, passage.actor)

    def chains(self, drafts: Sequence[Draft]) -> Iterator[Draft]:
        """`drafts` are single moves, likeliest first."""
        scores = {e: self._score(e.evidence) for e in drafts if e.case.deed.entry and e.case.kinds}
        parts: list[Draft] = []
        best: dict[object, float] = {}
        for each in scores if self._budgets else ():
            best.setdefault(each.case.deed, scores[each])
            if sum(e.case.deed is each.case.deed for e in parts) < 2 and len(parts) < MAX_PARTS:
                parts.append(each)
        turns = [_Turn((each,), each.evidence) for each in parts[:MAX_TURNS]]
        for _ in range(MAX_ADDED):
            longer = [
                _Turn((*turn.parts, each), _summed(turn.evidence, more))
                for turn in turns
                for each in parts[parts.index(turn.parts[-1]) + 1 :]
                if self._fits([*turn.parts, each])
                and (more := self._added(turn, each, scores[each], best[each.case.deed]))
            ]
            turns = sorted(longer, key=lambda each: -self._score(each.evidence))[: 2 * MAX_TURNS]
            yield from map(self._drafted, turns)

    def _fits(self, parts: Sequence[Draft]) -> bool:
        left = dict(self._budgets)
        left[ACTION] = left.get(ACTION, 0) + sum(map(_adds_an_action, parts))
        for each in parts:
            for name, count in self._cost(each).items():
                left[name] -= count
        return min(left.values()) >= 0 and len({each.case.deed for each in parts}) == len(parts)

    def _cost(self, draft: Draft) -> dict[str, int]:
        return named_in(_use(draft), self._budgets) or {ACTION: 1}

    def _added(self, turn: _Turn, draft: Draft, score: float, best: float) -> Evidence:
        """Empty if it explains no word better than the rest do, or leaves one of them with none."""
        case, rest = draft.case, [each.case for each in turn.parts]
        level = draft.move.arguments.get(LEVEL.name)
        if level and any(each.move.arguments.get(LEVEL.name) == level for each in turn.parts):
            return {}
        own = [each for each in _own_words(case, rest) if each.title or each.text not in LEVEL_WORDS]
        wordless = [each for each in rest if not _own_words(each, [case])]
        if not own:
            wordless.append(case)
        # A smite needs a blow, though no other word tells one.
        is_implied = any(self._is_a_rider(each) for each in (*turn.parts, draft) if each.case not in wordless)
        if wordless and not (is_implied and all(each.deed.family == "weapon" for each in wordless)):
            return {}
        own = own or [*case.kinds]
        found = {kind: max(case.kinds[word].get(kind, 0) for word in own) for kind in _TELLING}
        clause = self._passage.clause(max(own, key=lambda word: _worth(case, word)))
        aims = {each.move.arguments.get(TARGET) for each in turn.parts if each.case.deed.aim == "foe"}
        said = {word.text for each in self._passage.around(case.sentence) for word in each.words}
        lead, is_a_blow = score - self._nothing, bool(case.deed.entry and harm_of(case.deed.entry))
        facts: dict[str, float] = {
            "": 1,
            case.deed.family: 1,
            "lead": max(min(lead, 4), -4) / 2,
            "far behind": max(min(lead + 4, 0), -8) / 4,
            "shortfall": best - score,
            "words": min(sum(_worth(case, word) for word in own), 6) / 3,
            "in its own clause": all(clause is not self._passage.clause(_anchor(each)) for each in rest),
            "in another sentence": all(each.sentence != case.sentence for each in rest),
            "with a rider": is_implied and "weapon" in (case.deed.family, rest[0].deed.family),
            "implied": bool(wordless),
            "a third": len(rest) > 1,
            "not now": self._passage.mood(_anchor(case)) != "now",
            "inside a name": any(abs(_anchor(case).place - _anchor(e).place) == 1 for e in rest),
            "with a bonus": "bonus" in said,
            "with then": "then" in said,
            "a whole action": self._cost(draft).get(ACTION, 0),
            "usual tool": case.deed.is_usual,
            "made by itself": bool(case.deed.entry and case.deed.entry.orders),
            "at another foe": case.deed.aim == "foe"
            and bool(aims)
            and draft.move.arguments.get(TARGET) not in aims,
            "healing twice": all(e.deed.entry and "healing" in e.deed.entry.tags for e in (case, rest[0])),
            f"{case.deed.family} beside {rest[0].deed.family}": 1,
            "a second blow, unnamed": is_a_blow and bool(aims) and not (found["name"] or found["variant"]),
            "a second blow at the same foe": is_a_blow
            and draft.move.arguments.get(TARGET) in aims
            and any(e.deed.entry and harm_of(e.deed.entry) for e in rest),
            "an unlikely weapon": any(_is_an_unlikely_weapon(e) for e in (case, *rest)),
            "a stray word": not (
                found["title"] or found["topic"] or found["name"] > 0.99 or case.deed.family == "weapon"
            ),
            "doubted": "denied" in {self._passage.mood(e) for e in clause.words},
        }
        return {f"then {name}".strip(): float(amount) for name, amount in (found | facts).items() if amount}

    def _is_a_rider(self, draft: Draft) -> bool:
        """Whether it takes no time, and only changes what its user does next."""
        return not any(self._cost(draft).values()) and bool(_conditions(_use(draft)))

    def _drafted(self, turn: _Turn) -> Draft:
        told = sorted(turn.parts, key=lambda each: _anchor(each.case).place)
        parts = sorted(told, key=lambda each: (not self._readies(each, told), bool(each.case.deed.variant)))
        actions = [each for each in parts if self._cost(each).get(ACTION)]
        for extra in [each for each in parts if _adds_an_action(each) and actions]:
            parts.remove(extra)
            if any(self._cost(extra).values()):
                parts.insert(0, extra)
            else:
                # It goes between two actions, and one that is told once is done twice.
                place = parts.index(actions[0]) + 1
                parts[place:place] = [extra] if actions[1:] else [extra, actions[0]]
        move = replace(parts[0].move, then=tuple(each.move for each in parts[1:]))
        return Draft(move, turn.evidence, [word for each in told for word in each.words], turn.parts[0].case)

    def _readies(self, draft: Draft, told: Sequence[Draft]) -> bool:
        """Whether it only makes its user ready for a blow, and so comes first wherever it is told."""
        use, entry = _use(draft), draft.case.deed.entry
        conditions = _conditions(use)
        if not (entry and conditions) or use.roll or harm_of(entry) or draft.case.deed.aim == "ally":
            return False
        between = self._passage.words[_anchor(told[0].case).place : _anchor(draft.case).place]
        is_later = any(each.text in ("then", "after", "afterwards") for each in between)
        is_lasting = any(each.amount for each in conditions) and ACTION not in self._cost(draft)
        return self._is_a_rider(draft) or (is_lasting and not is_later)


def _use(draft: Draft) -> Use:
    entry = draft.case.deed.entry
    return entry.use if entry and entry.use else Use()


def _conditions(use: Use) -> list[ApplyCondition]:
    """Those that it puts on its user."""
    done = (each.consequence for each in use.effects if isinstance(each, Do) and each.on != TARGET)
    return [each for each in done if isinstance(each, ApplyCondition)]


def _is_an_unlikely_weapon(case: Case) -> bool:
    return case.deed.family == "weapon" and not case.deed.is_usual and not case.evidence.get("name here")


def _adds_an_action(draft: Draft) -> bool:
    return any(isinstance(each, Special) and each.verb == ALLOWS for each in _use(draft).success)


def _worth(case: Case, word: Word) -> float:
    kinds = case.kinds.get(word, {})
    # A variant leaves its tool's own words to the tool.
    share = 0.9 if case.deed.variant else 1
    return share * sum(kinds.values()) + 3 * (kinds.get("title", 0) + kinds.get("variant", 0))


def _own_words(case: Case, others: Sequence[Case]) -> list[Word]:
    """Of those that tie, such as a plain “attack”, a weapon has the better claim."""
    edge = 0.8 if case.deed.family == "weapon" else 0
    return [
        word
        for word in case.kinds
        if all(_worth(case, word) + edge * (e.deed.family != "weapon") > _worth(e, word) for e in others)
    ]


def _anchor(case: Case) -> Word:
    return max(case.kinds, key=lambda word: (_worth(case, word), -word.place))


def _summed(first: Evidence, more: Evidence) -> Evidence:
    return first | {name: first.get(name, 0) + amount for name, amount in more.items()}
