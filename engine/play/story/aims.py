"""Fits what a player wrote into a sentence, where that is safe. Whatever is not is quoted instead."""

import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

from engine.english import capitalised

LONGEST_AIM, LONGEST_QUOTE = 120, 280
_PERSONAL = re.compile(r"\b(i|me|my|mine|myself|we|us|our|ours|you|your|yours|yourself)\b", re.I)
_TRYING = re.compile(r"(?:(?:try|tries|attempts?) )?to ", re.I)
_SEVERAL = re.compile(r",| (and|then|or|but) ")
# Nobody "tries to" do these.
_EFFORTLESS = re.compile(
    "ask|listen|look|ponder|pray|rest|say|shout|sing|sit|stay|wait|watch|wave|whisper|yell"
)


@cache
def verbs() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("verbs.txt").read_text(encoding="utf-8").split())


def conjugated(verb: str) -> str:
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb + ("es" if re.search(r"(s|sh|ch|x|z|[^o]o)$", verb) else "s")


@cache
def _plain_forms() -> dict[str, str]:
    return {conjugated(each): each for each in verbs()}


def aim_of(words: str, name: str) -> str:
    """What would follow "tries to": "I pick the lock." and "Ash picks the lock" give "pick the lock"."""
    text = " ".join(words.split()).rstrip(".!")
    text = re.sub(rf"^(?:{re.escape(name)}|I will|I['’]ll|I) ", "", text, flags=re.I)
    if trying := _TRYING.match(text):
        text = text[trying.end() :]
    if len(text) > LONGEST_AIM or _PERSONAL.search(text) or re.search(r"[.!?:;“”\"\[\]()…—]", text):
        return ""
    first, _, rest = text.partition(" ")
    if first.lower() in verbs():
        first = first.lower()
    else:
        # Of "ducks and runs", only the first verb would be put right. A capital spares "Guards approach".
        first = "" if _SEVERAL.search(text) else _plain_forms().get(first, "")
    # In "Fire is spreading", the first word is no verb.
    is_subject = rest.split(" ")[0] in ("is", "are", "was", "were", "has", "have", "will", "of")
    return f"{first} {rest}".strip() if first and not is_subject else ""


def as_done(aim: str) -> str:
    """Gives "picks the lock" for "pick the lock", or nothing if it may hold a second verb."""
    first, _, rest = aim.partition(" ")
    return f"{conjugated(first)} {rest}".strip() if first in verbs() and not _SEVERAL.search(aim) else ""


def is_personal(text: str) -> bool:
    return bool(_PERSONAL.search(text))


def is_effortless(aim: str) -> bool:
    return bool(_EFFORTLESS.fullmatch(aim.split(" ")[0]) and as_done(aim))


def quoted(words: str) -> str:
    text = " ".join(words.split())
    text = capitalised(text) if text.split(" ")[0].islower() else text
    if len(text) > LONGEST_QUOTE:
        return text[:LONGEST_QUOTE].rsplit(" ", 1)[0].rstrip(",;:.") + "…"
    return f"{text}." if text and text[-1].isalnum() else text


def beyond_the_move(typed: str, move_words: Collection[str]) -> str:
    """What a typed move says that it is for: "climb the mast", of "task climb the mast"."""
    words = typed.split()
    known = {each.casefold() for each in move_words}
    if not words or words[0].casefold() not in known:
        return typed
    if "to" in words[:-1] and all(_is_among(each, known) for each in words[: words.index("to")]):
        return " ".join(words[words.index("to") :])
    while words and _is_among(words[0], known):
        del words[0]
    return " ".join(words)


def _is_among(word: str, known: Collection[str]) -> bool:
    """An argument may have been typed in full or in part, as "strength" is for "str"."""
    word = word.casefold().strip(",:")
    if word in known or word in verbs():
        return word in known
    return any(
        min(len(word), len(each)) > 2 and (word.startswith(each) or each.startswith(word)) for each in known
    )
