"""Seeded faces depend on the seed and address alone; scripted ones follow the script."""

from collections import Counter, deque

import pytest

from engine.dice.faces import Address, ScriptedFaces, SeededFaces
from engine.dice.limits import DiceError

SEED = bytes(range(32))
ASH = Address("ash", "turn 4", "attack")


def draw(seed: bytes, address: Address, count: int = 8, sides: int = 1000) -> tuple[int, ...]:
    faces = SeededFaces(seed, address)
    return tuple(faces.face(sides) for _ in range(count))


def test_the_same_address_gives_the_same_faces() -> None:
    assert draw(SEED, ASH) == draw(SEED, Address("ash", "turn 4", "attack"))


def test_any_change_of_seed_or_address_gives_other_faces() -> None:
    addresses = [
        ASH,
        Address("bo", "turn 4", "attack"),
        Address("ash", "turn 5", "attack"),
        Address("ash", "turn 4", "damage"),
        Address("asht", "urn 4", "attack"),
        Address("ash", "turn 4attack", ""),
    ]
    assert len({draw(seed, address) for seed in (SEED, b"other") for address in addresses}) == 12


def test_every_face_comes_up_about_equally_often() -> None:
    counts = Counter(draw(SEED, ASH, count=6000, sides=6))
    assert sorted(counts) == [1, 2, 3, 4, 5, 6]
    assert all(900 < count < 1100 for count in counts.values())


def test_digests_that_would_favour_low_faces_are_rejected() -> None:
    # Only a die this large rejects often enough to see: without rejection, half would be in the lowest third.
    third = 2**254
    low = sum(face <= third for face in draw(SEED, ASH, count=3000, sides=3 * third))
    assert 900 < low < 1100


def test_a_script_is_shared_and_then_the_seed_takes_over() -> None:
    script = deque([7, 8])
    assert ScriptedFaces(script).face(20) == 7
    faces = ScriptedFaces(script, then=SeededFaces(SEED, ASH))
    assert [faces.face(1000), faces.face(1000)] == [8, draw(SEED, ASH)[0]]


@pytest.mark.parametrize(("script", "advice"), [([7], "no face 7"), ([0], "no face 0"), ([], "ran out")])
def test_a_script_that_does_not_fit_the_die_is_refused(script: list[int], advice: str) -> None:
    with pytest.raises(DiceError, match=advice):
        ScriptedFaces(deque(script)).face(6)
