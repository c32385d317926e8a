"""Stat blocks for the GM: finding them, and reading the one that an NPC has."""

import re

from msgspec import Struct

from engine.effects.creatures import creature_of
from engine.effects.holdings import holdings
from engine.effects.standing import HAS
from engine.names import did_you_mean, name_key
from engine.reading.consequences.writing import write_effect
from engine.world.character import Character
from engine.world.entry import CORE_KINDS, CREATURE, Entry
from engine.world.entry_layers import EntryLayers
from games.reads.catalogue import MAX_SEARCH, Catalogue, Found
from games.reads.own_rules import Rulebook, ShownEntry
from games.reads.reader import Reader

MOST_SHOWN = 8
# The tag of an entry that the rules work out only in part, so that the GM is still reminded of its text.
REMINDER = "reminder"


class FoundCreature(Struct, frozen=True):
    """Enough to choose by: its first two figures, and the first sentence of its text."""

    name: str
    tags: tuple[str, ...]
    figures: list[tuple[str, int]]
    summary: str


class CreatureSearch(Struct, frozen=True):
    """`total` is how many creatures the game has, and `more` how many that match are not shown."""

    words: str
    total: int
    found: list[FoundCreature] = []
    more: int = 0
    hint: str = ""
    # How many were asked for, as by “3 goblins”.
    count: int = 1


class StatBlock(Struct, frozen=True):
    creature: Entry
    # Its own standing effects, such as resistances, as they are typed.
    standing: list[str]
    actions: list[tuple[str, ShownEntry]]
    traits: list[Entry]
    spells: list[str]
    reminders: list[Entry]


def search_creatures(reader: Reader, typed: str) -> CreatureSearch:
    reader.require_gm("search the creatures")
    words, keys = typed.strip()[:MAX_SEARCH], EntryLayers(reader.state).keys_of(CREATURE)
    if not (words and keys):
        return CreatureSearch(words, len(keys))
    catalogue = Catalogue(reader)
    counted = re.fullmatch(r"([1-9][0-9]?) ?[x×]? (.+)", words)
    count, name = (int(counted[1]), counted[2]) if counted else (1, words)
    singular = re.sub(r"(?<=[lr])ves$|ies$", lambda end: "f" if end[0] == "ves" else "", name).removesuffix(
        "s"
    )
    matches = catalogue.search(singular, CREATURE)
    found = [_in_brief(each) for each in matches if each.origin != "off"]
    hint = "" if found else did_you_mean(name, keys)
    return CreatureSearch(words, len(keys), found[:MOST_SHOWN], len(found[MOST_SHOWN:]), hint, count)


def reminders_on(reader: Reader, character: Character) -> list[Entry]:
    """What a creature has that the rules leave to the GM. Nobody else is told."""
    if not (reader.viewer.is_gm and creature_of(reader.state, character)):
        return []
    return [each for each in _had(reader, character) if _is_a_reminder(each)]


def stat_block_of(reader: Reader, character: Character) -> StatBlock | None:
    state = reader.state
    if not (reader.viewer.is_gm and (creature := creature_of(state, character))):
        return None
    had, rulebook = _had(reader, character), Rulebook(state)
    spells = [each for each in had if each.is_spell]
    rest = [each for each in had if each not in spells]
    return StatBlock(
        creature,
        [write_effect(state, each) for each in creature.passives if each.verb != HAS],
        [(each.called, rulebook.entry(name_key(each.name), each)) for each in rest if each.use],
        [each for each in rest if not (each.use or _is_a_reminder(each))],
        [each.called + (f" ({each.limit} a day)" if each.limit else "") for each in spells],
        reminders_on(reader, character),
    )


def _in_brief(found: Found) -> FoundCreature:
    listed = found.listed
    return FoundCreature(listed.name, listed.tags, found.figures[:2], listed.text.partition(". ")[0][:80])


def _had(reader: Reader, character: Character) -> list[Entry]:
    return [
        each for each in holdings(reader.state, character).entries.values() if each.kind not in CORE_KINDS
    ]


def _is_a_reminder(entry: Entry) -> bool:
    return bool(entry.text) and (REMINDER in entry.tags or not (entry.use or entry.passives))
