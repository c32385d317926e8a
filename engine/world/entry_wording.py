"""An entry's own sentences for the story, such as `failure: {user}'s bolt fizzles short of {target}.`"""

import re
from collections.abc import Iterable
from typing import Literal

from engine.names import did_you_mean
from engine.refusal import Refusal

Outcome = Literal["success", "failure", "critical"]
BLANKS = ("user", "target", "amount")
BLANK = re.compile(r"\{(\w+)\}")
_LINE = re.compile(r"(?:(?:on (?:an? )?)?(success|failure|critical) ?: ?)?(.*)", re.I | re.S)


def tidy_wording(line: str) -> str:
    """Refuses a sentence that is empty, or has a blank that the story could not fill."""
    outcome, sentence = _split(line)
    sentence = BLANK.sub(lambda blank: blank[0].lower(), sentence)
    if not sentence:
        raise Refusal(f"Write the sentence after “{outcome}:”.")
    for name in (each for each in BLANK.findall(sentence) if each not in BLANKS):
        hint = did_you_mean(name, BLANKS) or " There are {user}, {target} and {amount}."
        raise Refusal(f"There is no blank called “{name}”.{hint}")
    if re.search(r"[{}]", BLANK.sub("", sentence)):
        raise Refusal("Braces go round one word, as in {user}, {target} or {amount}.")
    return sentence if outcome == "success" else f"{outcome}: {sentence}"


def sentences_for(wording: Iterable[str], outcome: Outcome) -> list[str]:
    return [sentence for when, sentence in map(_split, wording) if when == outcome]


def _split(line: str) -> tuple[str, str]:
    found = _LINE.fullmatch(line.strip())
    assert found is not None
    return (found[1] or "success").lower(), found[2]
