"""Spans of game time, as people type and read them. They are kept in rounds."""

import re
from fractions import Fraction
from math import ceil

from engine.english import plural
from engine.names import name_key
from engine.refusal import Refusal

# The rounds in a minute, unless the ruleset has another number. A `minute` below is that number.
MINUTE = 10
HOUR = 60 * MINUTE
DAY = 24 * HOUR
WEEK = 7 * DAY
# Up to here, a count of rounds is easier to play by than the time that it takes.
MOST_TOLD_IN_ROUNDS = 100

_UNITS = {
    name: rounds
    for names, rounds in (
        ("s sec secs second seconds", Fraction(MINUTE, 60)),
        ("m min mins minute minutes", Fraction(MINUTE)),
        ("h hr hrs hour hours", Fraction(HOUR)),
        ("d day days", Fraction(DAY)),
        ("w wk wks week weeks", Fraction(WEEK)),
        ("fortnight fortnights", Fraction(2 * WEEK)),
        ("month months", Fraction(30 * DAY)),
        ("year years", Fraction(365 * DAY)),
    )
    for name in names.split()
}
_ROUNDS = ("round", "rounds", "turn", "turns")
_ONES = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {word: number for number, word in enumerate(_ONES.split())} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
_WORDS = "|".join(sorted(_NUMBERS, key=len, reverse=True))
_COUNT = (
    rf"[0-9]{{1,3}}(?:,[0-9]{{3}}){{1,2}}|[0-9]{{1,9}}(?:\.[0-9]{{1,6}})?|(?:{_WORDS})(?:[- ](?:{_WORDS}))?"
    r"|(?:an? )?(?:half|quarter)(?: of)?(?: an?)?|an?"
)
_UNIT = "|".join(sorted([*_UNITS, *_ROUNDS], key=len, reverse=True))
# The d of “1d4 rounds” is a die, and not a day.
_PART = re.compile(
    rf"({_COUNT})( and a half)?(?:(?<=[0-9])| |-)(?!d[0-9])({_UNIT})(?![a-z])( and a half(?! ?\w))?"
)
_SEPARATOR = re.compile(r",? ?(?:and )?")
_MOST_WORDS = 12


def duration_in(text: str, minute: int = MINUTE) -> int | None:
    """The rounds in “an hour and a half” or “2h 30m”, a part of one counting whole. None for other text."""
    text, total, place = name_key(text), Fraction(0), 0
    while part := _PART.match(text, place):
        unit = 1 if part[3] in _ROUNDS else _UNITS[part[3]] * minute / MINUTE
        total += (_count(part[1]) + Fraction(bool(part[2] or part[4]), 2)) * unit
        if part.end() == len(text):
            return ceil(total)
        place = (_SEPARATOR.match(text, part.end()) or part).end()
    return None


def read_duration(text: str, minute: int = MINUTE) -> int:
    """A bare number is a number of rounds."""
    text = text.strip().rstrip(".")
    rounds = int(text) if re.fullmatch("[0-9]{1,9}", text) else duration_in(text, minute)
    if rounds is None:
        raise Refusal(f"“{text[:80]}” is not a length of time. Write one like “3 rounds” or “two hours”.")
    return rounds


def clock_time(rounds: int, units: int = 5, minute: int = MINUTE) -> str:
    """In its largest `units`, as in `1 hour 30 minutes`."""
    parts = []
    rounds = rounds * MINUTE // minute
    for name, size in ("week", WEEK), ("day", DAY), ("hour", HOUR), ("minute", MINUTE), ("round", 1):
        count, rounds = divmod(rounds, size)
        if count:
            parts.append(plural(count, name))
    return " ".join(parts[:units])


def describe_rounds(rounds: int, minute: int = MINUTE) -> str:
    return clock_time(rounds, 2, minute) if rounds > MOST_TOLD_IN_ROUNDS else plural(rounds, "round")


def _count(text: str) -> Fraction:
    if text[0].isdigit():
        return Fraction(text.replace(",", ""))
    if "half" in text or "quarter" in text:
        return Fraction(1, 2 if "half" in text else 4)
    return Fraction(sum(_NUMBERS.get(word, 1) for word in re.split("[- ]", text)))


def in_rounds(line: str, minute: int) -> str:
    """With the length of a condition or a timer as a number: “for an hour” becomes “for 600”."""
    for lead in reversed(list(re.finditer(r"\b(?:for|starts(?: at| in)?) ", line, re.I))):
        words = line[lead.end() :].split(" ")
        for end in range(min(len(words), _MOST_WORDS), 0, -1):
            span = " ".join(words[:end])
            # Rounds and turns are read further on, where a timer tells them apart.
            if not re.fullmatch(r"[0-9]+ (rounds?|turns?)", span, re.I) and (
                rounds := duration_in(span, minute)
            ):
                line = " ".join([line[: lead.end()] + str(rounds), *words[end:]])
                break
    return line
