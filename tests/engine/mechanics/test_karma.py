"""Writing and reading karma."""

from fractions import Fraction

import pytest

from engine.mechanics.karma import mixed_number, read_karma
from engine.refusal import Refusal


@pytest.mark.parametrize(
    ("karma", "text"),
    [
        (Fraction(-11, 6), "−1 5/6"),
        (Fraction(0), "0"),
        (Fraction(1, 3), "1/3"),
        (Fraction(2 - 10**12), "−999,999,999,998"),
    ],
)
def test_karma_is_written_as_a_mixed_number_and_read_back(karma, text):
    assert (mixed_number(karma), read_karma(text)) == (text, karma)


@pytest.mark.parametrize("text", ["1½", "1.5", "+3/2", " 1 1/2 "])
def test_karma_is_read_as_people_type_it(text):
    assert read_karma(text) == Fraction(3, 2)


@pytest.mark.parametrize("text", ["", "1/0", "1e99", "1,5", "lots", "9" * 61])
def test_what_is_not_a_number_is_refused(text):
    with pytest.raises(Refusal, match="Karma is a number"):
        read_karma(text)
