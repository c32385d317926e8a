"""The book's lists: the worlds, their types and life forms, and the catalogue file of each list."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from engine.names import figure_key
from engine.reading.entries import read_catalogue
from engine.world.entry import Entry

TYPES = {
    "Alfheim": ("Warrior", "Hunter", "Shadow", "Bard", "Mage", "Priest"),
    "Warp Shell": ("Pilot", "Gunner", "Mechanic", "Navigator", "Scientist", "Echo"),
}
LIFE_FORMS = {
    "Alfheim": ("Human", "Dwarf", "Elf", "Torton", "Gerblin"),
    "Warp Shell": ("Geno", "Xill", "Reptoid", "Kitt", "Mecha", "Ghost Armor"),
}


def world_of(name: str) -> str:
    """Of a type or a life form."""
    return next((world for world in TYPES if name in TYPES[world] + LIFE_FORMS[world]), "")


@cache
def _files() -> Mapping[str, Mapping[str, Entry]]:
    files = sorted(Path(__file__).parent.glob("catalogue/*.toml"))
    return {file.stem: read_catalogue("icrpg", file) for file in files}


@cache
def catalogue() -> Mapping[str, Entry]:
    return {key: entry for entries in _files().values() for key, entry in entries.items()}


def listed_in(name: str) -> list[Entry]:
    """Returns the entries of one list, such as "Warrior", "Alfheim loot" or "INT spells"."""
    return list(_files().get(figure_key(name), {}).values())


def is_mastery(entry: Entry) -> bool:
    return "mastery" in entry.tags
