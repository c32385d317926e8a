"""The examples, limits and test vectors in the manual are true."""

import hmac
import re
from collections import deque

import pytest

from engine.dice import limits
from engine.dice.faces import Address, ScriptedFaces, SeededFaces, commitment
from engine.dice.limits import DiceError
from engine.dice.notation import parse
from engine.dice.rolling import roll
from tests.engine.documented import DOCS

MANUAL = "\n".join((DOCS / each).read_text("utf-8") for each in ("players/dice.md", "archive-format.md"))
SEED = bytes(range(32))


def table(first_heading: str) -> list[list[str]]:
    (found,) = (block for block in MANUAL.split("\n\n") if block.startswith(f"| {first_heading} |"))
    return [[cell.strip(" `") for cell in row.split("|")[1:-1]] for row in found.splitlines()[2:]]


def numbers(cell: str) -> list[int]:
    return [int(number) for number in cell.split(",")]


@pytest.mark.parametrize(("text", "faces", "totals"), [row[:3] for row in table("Roll")])
def test_each_example_gives_its_total(text: str, faces: str, totals: str) -> None:
    script = deque(numbers(faces))
    rolls = [roll(found, ScriptedFaces(script), {"dex": 3}) for found in parse(text, typed=True)]
    assert ([rolled.total for rolled in rolls], list(script)) == (numbers(totals), [])


@pytest.mark.parametrize("text", [text for row in table("Refused") for text in row[0].split("`, `")])
def test_each_refused_example_is_refused(text: str) -> None:
    with pytest.raises(DiceError):
        parse(text, typed=True)


@pytest.mark.parametrize(("typed", "notation"), [row[1:3] for row in table("From")])
def test_each_roll_from_another_roller_is_read_as_stated(typed: str, notation: str) -> None:
    assert [each.notation for each in parse(typed, typed=True)] == [notation]


def test_every_limit_is_stated() -> None:
    stated = {name: f"{value:,}" for name, value in vars(limits).items() if name.startswith("MAX_")}
    assert {name: value for name, value, _ in table("Limit")} == stated


@pytest.mark.parametrize(("actor", "cause", "purpose", "sides", "expected"), table("Actor"))
def test_the_test_vectors_hold(actor: str, cause: str, purpose: str, sides: str, expected: str) -> None:
    faces = SeededFaces(SEED, Address(actor, cause, purpose))
    assert [faces.face(int(sides)) for _ in range(6)] == numbers(expected)


def test_the_worked_example_leads_to_the_first_vector() -> None:
    printed, message, digest = re.findall(r"[0-9a-f]{64,}", MANUAL)
    assert printed == commitment(SEED)
    assert digest == hmac.digest(SEED, bytes.fromhex(message), "sha256").hex()
    assert int(digest, 16) % 20 + 1 == numbers(table("Actor")[0][-1])[0]
