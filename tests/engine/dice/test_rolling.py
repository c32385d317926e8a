"""Given faces give exact totals, and a record of every die."""

from collections import deque

import msgspec
import pytest

from engine.dice.faces import ScriptedFaces
from engine.dice.limits import MAX_EXTRA_DICE, DiceError
from engine.dice.notation import parse
from engine.dice.outcome import Die, Modifier, Roll
from engine.dice.rolling import check, roll


def rolled(text: str, faces: list[int], **stats: int) -> Roll:
    script = deque(faces)
    (expression,) = parse(text)
    result = roll(expression, ScriptedFaces(script), stats)
    assert not script
    assert [die.face for die in result.dice] == faces
    return result


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("0d8", [], 0),
        ("3d6−4", [3, 5, 1], 5),
        ("d20-d4", [20, 3], 17),
        ("d%", [100], 100),
        ("4d6kh3", [3, 5, 1, 6], 14),
        ("4d6kl3", [3, 5, 1, 6], 9),
        ("4d6dh1", [3, 5, 1, 6], 9),
        ("4d6dl2", [3, 5, 1, 6], 11),
        ("2d6kh3", [3, 5], 8),
        ("2d6dl3", [3, 5], 0),
        ("2d6!", [6, 6, 1, 2], 15),
        ("1d6e5", [5, 6], 11),
        ("2d6!kh2", [6, 1, 4], 10),
        ("1d6r", [1, 1, 4], 4),
        ("2d6ro<3", [1, 2, 3], 5),
        ("1d6ro1!", [1, 6, 1, 1], 7),
        ("1d4ro<5", [4, 1], 1),
        ("4dF+1", [1, 2, 3, 3], 2),
        ("5d6>=4", [1, 3, 4, 5, 6], 3),
        ("3d20t12", [11, 12, 13], 2),
        ("3d6<3+1", [1, 2, 3], 3),
        ("2d10!t8", [10, 8, 7], 2),
        ("d20+3 adv", [4, 17], 20),
        ("dis", [4, 17], 4),
        ("2+d4*3", [2], 8),
        ("(2+d4)*3", [2], 12),
        ("d8/2", [7], 3),
        ("-d8/2", [7], -4),
    ],
)
def test_faces_are_used_left_to_right(text: str, faces: list[int], total: int) -> None:
    assert rolled(text, faces).total == total


def test_each_die_records_what_became_of_it() -> None:
    assert rolled("3d6r1!kh3>=5", [1, 6, 2, 5, 2]).dice == (
        Die(6, 1, kept=False, rerolled=True),
        Die(6, 6, exploded=True, success=True),
        Die(6, 2, success=False),
        Die(6, 5, success=True),
        Die(6, 2, kept=False),
    )


def test_fate_dice_show_their_signs() -> None:
    assert [(die.shown, die.value) for die in rolled("3dF+d3", [1, 2, 3, 3]).dice] == [
        ("−", -1),
        ("0", 0),
        ("+", 1),
        ("3", 3),
    ]


def test_the_stored_form_holds_no_label_and_no_defaults() -> None:
    result = rolled("d20+@dex adv a secret", [4, 17], dex=3)
    stored = msgspec.json.encode(result)
    assert stored == (
        b'{"notation":"2d20kh1+@dex","dice":[{"sides":20,"face":4,"kept":false},{"sides":20,"face":17}],'
        b'"total":20,"modifiers":[{"name":"dex","amount":3}]}'
    )
    assert msgspec.json.decode(stored, type=Roll) == result


def test_stats_are_read_in_any_case_and_itemised_once() -> None:
    result = rolled("d20+@DEX+@dex-@heavy_load", [10], **{"Dex": 3, "Heavy load": 2, "Str": 1})
    assert (result.total, result.modifiers) == (14, (Modifier("dex", 3), Modifier("heavy_load", 2)))


@pytest.mark.parametrize(
    ("text", "stats", "advice"),
    [
        ("d20+@dxe", {"Dex": 3, "str": 1}, "no stat called @dxe. Use one of @dex, @str."),
        ("d20+@dex", {}, "no stats"),
        ("d20/(@dex-3)", {"dex": 3}, "zero"),
        ("d20*@dex", {"dex": 10**12}, "could go past"),
    ],
)
def test_a_refusal_comes_before_any_face(text: str, stats: dict[str, int], advice: str) -> None:
    (expression,) = parse(text)
    script = deque([1])
    with pytest.raises(DiceError, match=advice):
        check(expression, stats)
    with pytest.raises(DiceError, match=advice):
        roll(expression, ScriptedFaces(script), stats)
    assert script == deque([1])


def test_explosions_stop_silently_at_the_cap() -> None:
    result = rolled("d2!+d2!", [2] * (MAX_EXTRA_DICE + 2))
    assert (result.total, result.dice[-2:]) == (2004, (Die(2, 2), Die(2, 2)))


def test_the_last_reroll_stands_at_the_cap() -> None:
    assert rolled("d2r1", [1] * (MAX_EXTRA_DICE + 1)).total == 1


@pytest.mark.parametrize(
    ("text", "total"), [("+".join("1" * 250), 250), ("-" * 499 + "1", -1)], ids=["sum", "signs"]
)
def test_the_longest_expressions_fit_on_the_stack(text: str, total: int) -> None:
    assert rolled(text, []).total == total
