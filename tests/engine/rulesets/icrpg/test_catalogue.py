"""Every entry of the catalogue does what it says, and is as automatic as the checklist has it."""

import re
from pathlib import Path

import pytest

from engine.commands.adjust import Adjust
from engine.consequence import ChangeItems, Remind, every
from engine.dice.limits import DiceError
from engine.moves.arguments import rule_named
from engine.reading.entries import read_entry, write_entry
from engine.refusal import Refusal
from engine.rulesets.icrpg import book_lists
from tests.engine.documented import DOCS
from tests.engine.rulesets.icrpg.fight import Fight
from tests.engine.table import GM

# From I56 to I361: all computed (A), partly judged (P), or wholly the GM's (G).
AUTOMATION = (
    "AAAAAAAPAPAPAGGPPAAAAAAAAAAAAAAAAAPAAPAPAAAAAGAAAAAGAAAGAPAAAAAAPAAAAAPAAPAAGPAAPAAPPAPPPA"
    "AAAAAAAAAAAAAAAAPPPPGAGPAAGPGGAAAAAAAAAAPAAAAAAPAAPPGPPAAGAPAPPAGAAPAAPAAAAAAAPAAAAAAAAPAP"
    "PPGPPPAAPAAAAAAGGGGGGAGAAAAAAPAAPAAAAAPPAGGGAAAAAAAAAAAAAAAAGAAAAAAPAPAPAPAAGPPPPAPGPPPGGA"
    "APAAAAGGPAPAPPAAAAAAAPAPAAAGGAAPGPGG"
)
PAGE = DOCS / "rulesets/icrpg.md"
CHECKLIST = {f"I{number}": letter for number, letter in enumerate(AUTOMATION, 56)}
LISTED = [each for each in book_lists.catalogue().values() if each.source in CHECKLIST]
LINES = (Path(__file__).parent / "entries.txt").read_text("utf-8").splitlines()
CASES = {line.split(" | ")[0].split(", ")[0]: line for line in LINES if line and not line.startswith("#")}


def is_judged(entry):
    effects = (*(entry.use.effects if entry.use else ()), *every((*entry.passives, *entry.lasting)))
    return any(isinstance(each, Remind) for each in effects)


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


def test_each_entry_with_anything_to_compute_has_a_case():
    assert [e.name for e in LISTED if CHECKLIST[e.source] != "G" and e.name not in CASES] == []


def test_each_entry_that_is_all_the_gms_reaches_the_desk_with_its_reminder():
    for entry in (each for each in LISTED if each.name not in CASES):
        fight = holding(entry.name)
        fight.act("Ash", f"use {entry.name}")
        move = fight.state.actions[fight["Ash"].id].move
        assert rule_named(fight.state, move.name).needs_gm(fight.state, fight["Ash"], move)
        fight.play(f"Ash use {entry.name}" + ": 10" * (entry.kind == "spell"))
        assert f"For the GM, on {entry.name}: {entry.text}" in fight.told("")


def test_the_catalogue_has_the_checklists_entries_and_its_split():
    assert {each.source for each in LISTED} == set(CHECKLIST)
    judged = {each.source for each in LISTED if is_judged(each)}
    assert judged ^ {key for key, letter in CHECKLIST.items() if letter != "A"} == set()
    lists = "INT spells", "WIS spells", "Alfheim loot", "Warp Shell loot"
    assert [len(book_lists.listed_in(each)) for each in lists] == [31, 31, 24, 24]


def test_the_manual_lists_each_entry_in_its_column():
    rows = re.findall(
        r"^\| .+? \| (.*) \| (.*) \| (.*) \|$",
        PAGE.read_text("utf-8").partition("## What is computed")[2],
        re.M,
    )
    told = {
        name: letter
        for row in rows[1:]
        for letter, cell in zip("APG", row, strict=True)
        for name in cell.split(", ")
        if name
    }
    assert told == {each.name: CHECKLIST[each.source] for each in LISTED}


def test_the_manual_counts_the_catalogue():
    judged = {each.source for each in LISTED if is_judged(each)}
    # A judged entry has nothing computed unless it has a case, which would fail without it.
    partly = {each.source for each in LISTED if each.name in CASES} & judged
    total = len({each.source for each in LISTED})
    counts = f"{total - len(judged)} computed, {len(partly)} partly judged and {len(judged - partly)} judged"
    assert f"{total} life forms, abilities, items and spells: {counts}." in PAGE.read_text("utf-8")


def test_an_entry_can_be_written_out_and_read_back():
    state = Fight().state
    for entry in book_lists.catalogue().values():
        assert read_entry(state, write_entry(state, entry)) == entry
