"""Filler for posts. The peers use it too, so it imports only the standard library."""

from random import Random

FILLER = (
    "sleet drives over the wall while she counts rounds and he watches a door that nobody has opened "
    "since dusk so they crawl past crates toward some shouting behind an old truck with its lamps out"
)
WORDS = FILLER.split()


def sentences(choices: Random, length: int = 300) -> str:
    return " ".join(choices.choices(WORDS, k=length // 3))[: length - 1].capitalize() + "."
