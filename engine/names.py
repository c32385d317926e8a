"""Names as people type them."""

import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches

from engine.refusal import Refusal

MAX_NAME = 80
_STRAIGHT = str.maketrans("‘’“”–—", "''\"\"--")


def name_key(name: str) -> str:
    """Equal for names that differ only in case, spacing, quotes, dashes or how an accent is encoded."""
    return " ".join(unicodedata.normalize("NFKC", name).translate(_STRAIGHT).casefold().split())


def tidy_name(name: str, what: str = "name", limit: int = MAX_NAME) -> str:
    tidied = " ".join(unicodedata.normalize("NFC", name).split())
    if not tidied:
        raise Refusal(f"The {what} is empty. Type one.")
    if len(tidied) > limit:
        raise Refusal(f"The {what} is too long: it may have {limit} characters.")
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in tidied):
        raise Refusal(f"The {what} holds a control character. Type it again.")
    return tidied


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A sentence, with its leading space, that offers the nearest name; or nothing."""
    by_key = {name_key(each): each for each in known}
    nearest = get_close_matches(name_key(name[: MAX_NAME * 2]), by_key, n=1, cutoff=0.5)
    return f" Did you mean “{by_key[nearest[0]]}”?" if nearest else ""
