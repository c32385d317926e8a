"""Each ruleset declares its house rules once, and its page and its marks agree with them."""

import inspect
import re
from pathlib import Path

import pytest

from engine.ruleset.house_rule import HouseRule
from engine.ruleset.lookup import installed
from engine.rulesets.skirmish import house_rules as skirmish_rules
from engine.rulesets.units import house_rules as units_rules
from tests.engine.house_rule_tables import table_of, written_table

DECLARING = {name: each for name, each in installed().items() if each.house_rules}


def test_a_mark_goes_before_the_full_stop():
    rule = HouseRule("Ties", "A tie fails.")
    assert rule.mark("Ash misses.") == "Ash misses (house rule: Ties)."
    assert rule.mark("fist") == "fist (house rule: Ties)"


@pytest.mark.parametrize("name", DECLARING)
def test_the_page_lists_every_house_rule(name):
    assert written_table(name) == table_of(name), f"Run: python -m tests.engine.house_rule_tables {name}"


@pytest.mark.parametrize("name", DECLARING)
def test_topics_are_unique_and_options_exist(name):
    rules = DECLARING[name].house_rules
    assert len({each.topic for each in rules}) == len(rules)
    assert {each.option for each in rules} <= {"", *(each.name for each in DECLARING[name].options)}


def test_a_mark_written_in_a_catalogue_names_a_declared_rule():
    for ruleset in installed().values():
        topics = {each.topic for each in ruleset.house_rules}
        for file in Path(inspect.getfile(type(ruleset))).parent.rglob("*.toml"):
            assert set(re.findall(r"\(house rule: ([^)]*)\)", file.read_text("utf-8"))) <= topics, file


@pytest.mark.parametrize("module", [skirmish_rules, units_rules])
def test_each_house_rule_is_marked_somewhere_that_a_player_reads(module):
    files = [each for each in Path(module.__file__).parent.iterdir() if each.suffix in (".py", ".toml")]
    source = "".join(each.read_text("utf-8") for each in files)
    rules = {name: each for name, each in vars(module).items() if isinstance(each, HouseRule)}
    marks = {name: (f"house.{name}.mark(", each.mark("")) for name, each in rules.items()}
    assert [name for name, ways in marks.items() if not any(each in source for each in ways)] == []
