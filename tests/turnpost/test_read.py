"""`turnpost read`."""

import json

from click.testing import CliRunner

from benchmarks.readings.lines import TUNING
from turnpost.cli import main

SCENE = str(TUNING / "practice-skirmish.toml")


def read(lines, *options):
    return CliRunner().invoke(main, ["read", SCENE, *options], input=lines)


def test_it_prints_a_line_of_json_for_each_line_even_an_empty_one():
    result = read("\ufeffshoot Raider 2 auto with N13\r\n\r\n“Drop it!”".encode(), "--as", "ilse", "--json")
    first, empty, talk = map(json.loads, result.stdout.splitlines())
    assert first == {"readings": ["shoot Raider 2 auto"], "sure": True}
    assert empty == {"readings": [""], "sure": False}
    assert (talk["readings"][0], talk["sure"]) == ("", False)


def test_it_prints_plain_words_and_odds():
    result = read("strike Teague\n", "--as", "Hound")
    assert result.stdout.splitlines()[1].startswith("  * Strike Teague with the Teeth (")


def test_an_unknown_character_is_one_clear_message():
    result = read("pass\n", "--as", "Ilsa", "--json")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "Did you mean “Ilse”?" in result.stderr
