"""Picks a phrase, fills its blanks, and joins what is said into sentences."""

import re
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from engine.english import in_a_list
from engine.play.story.phrasebook import Phrases
from engine.world.entry_wording import BLANK

Blanks = Mapping[str, str]
NO_BLANKS: Blanks = {}
_SUBJECT = "{who} "
# The verb for one subject and for several, as in "[is|are]".
_AGREEING = re.compile(r"\[([^|\]]*)\|([^|\]]*)\]")
MOST_CLAUSES = 3
_SHARED_VERBS = ("is", "are", "gains", "loses")


@dataclass
class Saying:
    """One thing said. `place` is that of the line that it comes from, and `victim` is whom it hurt."""

    place: int
    who: list[str]
    phrase: str
    blanks: Blanks
    among: Phrases = ()
    victim: int | None = None
    ending: str = ""
    # It is one of several saves against one thing. Those who fare alike are told together, in any order.
    opens_a_fate: bool = False
    is_a_use: bool = False
    # It does not run on from the clause before it.
    stands_alone: bool = False

    @property
    def is_clause(self) -> bool:
        """Whether it opens with its subject, so that it can share that with another."""
        return self.phrase.startswith(_SUBJECT) and bool(self.who)

    def is_clause_about(self, name: str) -> bool:
        return self.is_clause and self.who == [name]

    def uses(self, blank: str) -> bool:
        return f"{{{blank}}}" in self.phrase

    def text(self, *, with_subject: bool = True) -> str:
        phrase = self.phrase if with_subject else self.phrase.removeprefix(_SUBJECT)
        phrase = _AGREEING.sub(r"\2" if self.who[1:] else r"\1", phrase)
        text = fill(phrase, {**self.blanks, "who": in_a_list(self.who)})
        return text.removesuffix(".") + self.ending if self.ending else text


@dataclass
class Voice:
    """The choices of one audience. They hang only on the turn's number and on what it is told."""

    turn: int
    _turns: dict[Phrases, int] = field(default_factory=dict)

    def pick(self, phrases: Phrases, blanks: Blanks, *, fullest: bool = True) -> str:
        """One whose blanks can all be filled, and with `fullest` as many as may be. They take turns."""
        needs = {each: set(BLANK.findall(each)) - {"who"} for each in phrases}
        usable = [each for each in phrases if all(blanks.get(name) for name in needs[each])]
        most = max((len(needs[each]) for each in usable), default=0)
        choices = tuple(each for each in usable if len(needs[each]) == most or not fullest)
        if not choices:
            return ""
        first = zlib.crc32(ascii((self.turn, sorted(blanks.items()))).encode())
        self._turns[choices] = self._turns.get(choices, first) + 1
        return choices[self._turns[choices] % len(choices)]


def fill(phrase: str, blanks: Blanks) -> str:
    def article(found: re.Match[str]) -> str:
        return "an " if re.match(r"(?i)[aeio]|un", blanks.get(found[1], "")) else "a "

    phrase = re.sub(r"\ba (?=\{(\w+)\})", article, phrase)
    return BLANK.sub(lambda blank: blanks.get(blank[1], ""), phrase)


def is_for_several(phrases: Phrases) -> bool:
    return all(_AGREEING.search(each) for each in phrases)


def sentences(sayings: Sequence[Saying]) -> list[tuple[int, str]]:
    """Each with its place. Short clauses about the same subject run on, which spares the story a pronoun."""
    runs: list[list[Saying]] = []
    for saying in sayings:
        if runs and not saying.stands_alone and _runs_on(runs[-1], saying):
            runs[-1].append(saying)
        else:
            runs.append([saying])
    told: list[list[Saying]] = []
    for run in runs:
        if (alike := _told_alike(told, run)) is None:
            told.append(run)
        else:
            told[alike] = [replace(each, who=[*each.who, *run[0].who]) for each in told[alike]]
    return _linked(told)


def _told_alike(told: list[list[Saying]], run: list[Saying]) -> int | None:
    """The last sentence if it says the same of others, or any that does among the saves against one thing."""
    for number in range(len(told) - 1, -1, -1):
        if _is_the_same_of_others(told[number], run):
            return number
        if not (run[0].opens_a_fate and told[number][0].opens_a_fate):
            break
    return None


def _linked(runs: list[list[Saying]]) -> list[tuple[int, str]]:
    """What befalls a use's target hangs on it with "who", and a further use by one subject has "Then"."""
    told: list[tuple[int, str]] = []
    last: Saying | None = None
    for run in runs:
        text, first = _joined(run), run[0]
        is_of_its_target = last and last.is_a_use and not last.ending and last.phrase.endswith(" {target}")
        if last and is_of_its_target and first.is_clause_about(last.blanks["target"]) and not first.is_a_use:
            place, opening = told.pop()
            told.append((place, f"{opening.removesuffix('.')}, who{text.removeprefix(first.who[0])}"))
        elif last and first.is_a_use and first.is_clause and last.is_a_use and last.who == first.who:
            told.append((first.place, text if told[-1][1].startswith("Then ") else f"Then {text}"))
        else:
            told.append((first.place, text))
        last = run[-1]
    return told


def _is_the_same_of_others(last: list[Saying], run: list[Saying]) -> bool:
    """Whether both can be said at once, as of all whom one blast hits and kills."""
    return (
        [(each.among, each.blanks) for each in last] == [(each.among, each.blanks) for each in run]
        and all(each.among and is_for_several(each.among) and not each.ending for each in (*last, *run))
        and all(each.who for each in (*last, *run))
        and not set(last[0].who) & set(run[0].who)
    )


def _runs_on(run: list[Saying], saying: Saying) -> bool:
    last = run[-1]
    if not (last.is_clause and saying.is_clause and last.who == saying.who and len(run) < MOST_CLAUSES):
        return False
    is_quoting = bool(re.search(r"[:“]", saying.text(with_subject=False)))
    return _is_simple(last) and not is_quoting and (_is_simple(saying) or len(run) == 1)


def _is_simple(saying: Saying) -> bool:
    return not re.search(r"[,.:;“]| and | but ", saying.text(with_subject=False).removesuffix("."))


def _joined(run: list[Saying]) -> str:
    if not run[1:]:
        text = run[0].text()
    else:
        parts = _clauses(run)
        is_sequel = len(parts) == 2 and (
            " and " in parts[1] or all(each.uses("amount") and each.uses("target") for each in run)
        )
        then = ", and " if parts[-1].split(" ")[0] in _SHARED_VERBS else ", then "
        text = f"{in_a_list(run[0].who)} {then.join(parts) if is_sequel else in_a_list(parts)}"
    return text if text.rstrip("”\"’')").endswith((".", "!", "?", "…")) else f"{text}."


def _clauses(run: list[Saying]) -> list[str]:
    """With no subject, and with no verb or weapon named twice running."""
    parts: list[str] = []
    for number, saying in enumerate(run):
        last = run[number - 1] if number else None
        part = saying.text(with_subject=False).removesuffix(".")
        verb, _, rest = part.partition(" ")
        weapon = saying.blanks.get("weapon")
        if last and part == last.text(with_subject=False).removesuffix("."):
            parts.append(f"{part} again" if verb == "is" else "does so again")
        elif last and verb in _SHARED_VERBS and parts[-1].startswith(f"{verb} "):
            parts[-1] = f"{parts[-1].replace(' and ', ', ')} and {rest}"
        elif last and weapon and parts[-1].endswith(f" the {weapon}"):
            parts.append(part.replace(f"the {weapon}", "it", 1))
        else:
            parts.append(part)
    return parts
