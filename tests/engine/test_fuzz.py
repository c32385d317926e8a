"""Whatever is done to a good file or line, it is read or refused, and nothing else is raised.

The seeds are fixed. Set FUZZ_TRIES for a longer search.
"""

import json
import os
import re
import tomllib
from contextlib import suppress
from copy import deepcopy
from io import BytesIO
from pathlib import Path
from random import Random

import tomli_w

from engine.archive.lines import _check
from engine.archive.verifying import verify
from engine.commands.entries import DefineEntry
from engine.commands.pasted_sheets import MoveIn
from engine.commands.sheets import DefineMeter
from engine.events import log
from engine.packs.installed import shipped
from engine.packs.opening import checked_pack
from engine.reading.own_entries import TypedEntry
from engine.reading.pasted.actions import read_pasted_actions
from engine.reading.pasted.fitting import fitted
from engine.reading.pasted.sheets import read_pasted_sheets
from engine.refusal import Refusal
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from engine.world.meter import MeterRule
from tests.engine.reading.test_pasted import moved_in
from tests.engine.table import GM, Table

TRIES = int(os.environ.get("FUZZ_TRIES", 40))
TESTS = Path(__file__).parents[1]
ODD_WORDS = [
    *(
        "",
        " ",
        "0",
        "-1",
        "9" * 30,
        "9" * 5000,
        "1/0",
        "²",
        "٣",
        "\0",
        "é",
        "🎲",
        "1d0",
        "d",
        "@",
        "@hp",
        "%",
    ),
    *("(", ")", "(" * 200, ",", ":", ";", "->", "\n", "if", "not", "self", "target", "for", "to", "{", "{0}"),
]
ODD_VALUES = [0, -1, 7, 2**31, 2**62, 10**30, 1.5, True, "", "x", [], [[]], [""], [0], {}, {"": 0}, {"x": {}}]


def garbled(text, dice, words=()):
    parts = re.findall(r"\w+|\W", text) or [""]
    for _ in range(dice.randint(1, 3)):
        place = dice.randrange(len(parts))
        parts[place : place + dice.randint(0, 2)] = [dice.choice(dice.choice([ODD_WORDS, words or parts]))]
    return "".join(parts)


def changed(document, dice):
    """A copy with one value dropped, garbled, or replaced by one of any type."""
    document = deepcopy(document)
    holder, key = dice.choice(list(places_in(document)))
    if dice.random() < 0.15:
        del holder[key]
    elif isinstance(holder[key], str) and dice.random() < 0.7:
        holder[key] = garbled(holder[key], dice)
    else:
        holder[key] = deepcopy(dice.choice(ODD_VALUES))
    return document


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key
        yield from places_in(value[key])


def outcomes(try_one, tries):
    """Counts the refusals, and fails with a seed for each place that raised anything else."""
    refused, crashes = 0, {}
    for seed in range(tries):
        try:
            try_one(Random(seed))
        except Refusal:
            refused += 1
        except Exception as error:
            last = error.__traceback__
            while last.tb_next:
                last = last.tb_next
            crashes[f"{last.tb_frame.f_code.co_filename}:{last.tb_lineno}"] = seed, repr(error)[:150]
    assert not crashes, "\n".join(f"{place}: seed {seed}: {what}" for place, (seed, what) in crashes.items())
    return refused


def test_scenarios():
    texts = (each.read_text() for each in sorted((TESTS / "engine/rules").rglob("*.toml")))
    files = [each for each in texts if "Fifth Edition" not in each]

    def try_one(dice):
        text = dice.choice(files)
        text = (
            garbled(text, dice) if dice.random() < 0.2 else tomli_w.dumps(changed(tomllib.loads(text), dice))
        )
        next(Rehearsal(read_scenario(text.encode())).play("a"), None)

    assert 0 < outcomes(try_one, TRIES) < TRIES


def test_packs():
    packs = [tomllib.loads(each.text) for each in shipped().values() if len(each.text) < 100_000]
    for each in packs:
        each["group"] = [dict(list(group.items())[:3]) for group in each.get("group", [])]

    def try_one(dice):
        checked_pack(tomli_w.dumps(changed(dice.choice(packs), dice)))

    assert 0 < outcomes(try_one, TRIES // 2) < TRIES // 2


def test_the_rules_language():
    manual = (TESTS.parent / "docs/rules/effects.md").read_text()
    lines = [each for each in re.findall(r"`([^`\n]+)`", manual) if " " in each]
    words, table = " ".join(lines).split(), Table()
    table.give(DefineMeter(GM, MeterRule("hp", 10)))
    start = table.state

    def try_one(dice):
        line, table.state = garbled(dice.choice(lines), dice, words), start
        part = dice.choice(["ruling", "success", "passives", "lasting", "roll", "cost", "only_if"])
        if part == "ruling":
            table.adjust(line.replace("target", "Bo").replace("self", "Ash"))
            return
        typed = line if part in ("roll", "cost", "only_if") else [line]
        table.give(DefineEntry(GM, TypedEntry("Trick", aim="anyone", **{part: typed})))

    assert 0 < outcomes(try_one, 10 * TRIES) < 10 * TRIES


def test_pastes():
    pages = [each.read_text("utf-8") for each in sorted((TESTS / "engine/reading/pages").iterdir())]
    sheets = "Name: Ash\nHP: 7/10\nSTR 14 (+2) | DEX 9\nItems: rope x2, 3 gold\n\n[b]Bo[/b] (NPC)\n- hp: 4"
    rows = "Name\tHP\tItems\nAsh\t7/10\trope, torch\nBo\t4\t\n"
    state, words = moved_in("Name: Brannock\n\nName: Pip"), "\n".join([*pages, sheets]).splitlines(True)

    def try_one(dice):
        text = garbled(dice.choice([sheets, sheets, rows, dice.choice(pages)]), dice, words)
        with suppress(Refusal):
            read_pasted_actions(state, text, {1: "gm"})
        MoveIn(GM, tuple(fitted(state, each) for each in read_pasted_sheets(text, [])), 0).decide(state)

    assert 0 < outcomes(try_one, 2 * TRIES) < 2 * TRIES


def sealed(records):
    """With every hash made to agree, as a forger would, so that the change gets past them."""
    head, check = log.FIRST_HASH, ""
    for record in records:
        with suppress(KeyError, TypeError, ValueError, AttributeError, OverflowError):
            inner = log.salted(bytes.fromhex(record["salt"]), record["body"])
            head = log.chain_hash(head, record["seq"], inner)
            record = record | {"hash": head.hex()}
        if record.get("kind") == "end":
            record = record | {"head": head.hex()}
        check = _check(check, record)
        yield json.dumps(record | {"check": check}).encode()


def test_archives():
    files = sorted((TESTS / "kept").glob("*/*.jsonl"))
    archives = [[json.loads(line) for line in each.read_bytes().splitlines()] for each in files]
    for record in (each for archive in archives for each in archive):
        del record["check"]
    assert verify(BytesIO(b"\n".join(sealed(archives[0])))).events

    def try_one(dice):
        records = list(dice.choice(archives))
        record = records[place := dice.randrange(len(records))]
        if "body" in record and dice.random() < 0.8:
            records[place] = record | {"body": json.dumps(changed(json.loads(record["body"]), dice))}
        else:
            records[place] = changed(record, dice)
        verify(BytesIO(b"\n".join(sealed(records))))

    assert outcomes(try_one, TRIES)
