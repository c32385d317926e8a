"""Every entry of the catalogue does what it says, and the manual says truly how much of it is computed."""

import re
from collections import Counter
from pathlib import Path

import pytest

from engine.commands.adjust import Adjust
from engine.consequence import ChangeItems, Remind, every
from engine.dice.limits import DiceError
from engine.moves.arguments import rule_named
from engine.reading.entries import read_entry, write_entry
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.rulesets.icrpg import book_lists
from engine.rulesets.icrpg.verbs.asking import Asking
from tests.engine.documented import DOCS
from tests.engine.rulesets.icrpg.fight import Fight
from tests.engine.table import GM

PAGE = DOCS / "rulesets/icrpg.md"
# The checklist numbers the book's life forms, abilities, items and spells from I56 to I361.
SOURCES = {f"I{number}" for number in range(56, 362)}
LISTED = [each for each in book_lists.catalogue().values() if each.source in SOURCES]
LINES = (Path(__file__).parent / "entries.txt").read_text("utf-8").splitlines()
CASES = {line.split(" | ")[0].split(", ")[0]: line for line in LINES if line and not line.startswith("#")}


def is_judged(entry):
    effects = (*(entry.use.effects if entry.use else ()), *every((*entry.passives, *entry.lasting)))
    return any(isinstance(each, Remind) for each in effects)


def column_of(source):
    """0 if nothing in it is handed to the GM, 1 if a case shows that some of it is computed, and else 2."""
    versions = [each for each in LISTED if each.source == source]
    if not any(map(is_judged, versions)):
        return 0
    return 1 if any(each.name in CASES for each in versions) else 2


def holding(*names):
    fight = Fight()
    for name in names:
        fight.give(Adjust(GM, (ChangeItems(fight["Ash"].id, name),), source=fight))
    return fight


@pytest.mark.parametrize("name", CASES)
def test_an_entry_has_its_effect_and_nothing_else_gives_it(name):
    names, steps = CASES[name].split(" | ", 1)
    holding(*names.split(", ")).play(steps)
    with pytest.raises((AssertionError, DiceError, Refusal)):
        holding(*(each for each in names.split(", ") if each != name)).play(steps)


def test_each_computed_entry_has_a_case():
    assert [e.name for e in LISTED if not is_judged(e) and e.name not in CASES] == []


def test_each_entry_that_is_all_the_gms_reaches_the_desk_with_its_reminder():
    for entry in (each for each in LISTED if each.name not in CASES):
        fight = holding(entry.name)
        fight.act("Ash", f"use {entry.name}")
        move = fight.state.actions[fight["Ash"].id].move
        assert rule_named(fight.state, move.name).needs_gm(fight.state, fight["Ash"], move)
        fight.play(f"Ash use {entry.name}" + ": 10" * (entry.kind == "spell"))
        assert f"For the GM, on {entry.name}: {entry.text}" in fight.told("")


def test_the_catalogue_has_the_checklists_entries():
    assert {each.source for each in LISTED} == SOURCES
    lists = "INT spells", "WIS spells", "Alfheim loot", "Warp Shell loot"
    assert [len(book_lists.listed_in(each)) for each in lists] == [31, 31, 24, 24]


def test_the_manual_lists_each_entry_in_its_column():
    rows = re.findall(
        r"^\| .+? \| (.*) \| (.*) \| (.*) \|$",
        PAGE.read_text("utf-8").partition("## What is computed")[2],
        re.M,
    )
    told = {
        name: column
        for row in rows[1:]
        for column, cell in enumerate(row)
        for name in cell.split(", ")
        if name
    }
    assert told == {each.name: column_of(each.source) for each in LISTED}


def test_the_manual_counts_the_catalogue():
    counts = Counter(map(column_of, SOURCES))
    split = f"{counts[0]} computed, {counts[1]} partly judged and {counts[2]} judged"
    assert f"{len(SOURCES)} life forms, abilities, items and spells: {split}." in PAGE.read_text("utf-8")


def test_the_manual_names_each_computed_entry_that_may_still_go_to_the_desk():
    verbs = ruleset_named("icrpg").verbs
    asking = {
        each.name
        for each in LISTED
        if each.use and any(isinstance(verbs.get(getattr(e, "verb", "")), Asking) for e in each.use.effects)
    }
    named = re.search(r"^These ask about .*?: (.*?)\.", PAGE.read_text("utf-8"), re.M | re.S)[1]
    assert set(re.split(r",\s|\sand\s", named)) == asking


def test_an_entry_can_be_written_out_and_read_back():
    state = Fight().state
    for entry in book_lists.catalogue().values():
        assert read_entry(state, write_entry(state, entry)) == entry
