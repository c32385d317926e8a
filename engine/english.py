"""Numbers, lists and plurals as an English sentence has them."""

from collections.abc import Sequence

CARDINALS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth")


def plural(count: int, noun: str) -> str:
    """Returns “1 turn” or “2 turns”, whether `noun` is “turn” or “turns”."""
    return f"{count:,} {noun.removesuffix('s')}{'' if count == 1 else 's'}"


def in_a_list(parts: Sequence[str]) -> str:
    """Returns “Ash, Bo and Cy”."""
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if parts[1:] else "".join(parts)


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves every letter after the first as it is."""
    return text[:1].upper() + text[1:]


def number_text(number: int) -> str:
    return f"{number:,}".replace("-", "−")


def signed(number: int) -> str:
    return f"{number:+,}".replace("-", "−")


def number_in_words(number: int) -> str:
    """Spells out a number up to ten, with “no” for 0. Any other stays in digits."""
    return ("no", *CARDINALS)[number] if 0 <= number <= len(CARDINALS) else f"{number:,}"


def how_often(number: int) -> str:
    return {1: "once", 2: "twice"}.get(number, f"{number_in_words(number)} times")
