"""The manual as a whole: its links lead somewhere, and its scenario files play."""

import re

import pytest

from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from tests.engine.documented import DOCS, blocks

PAGES = sorted(str(each.relative_to(DOCS)) for each in DOCS.rglob("*.md"))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


@pytest.mark.parametrize("name", ["../README.md", "../CHANGELOG.md", *PAGES])
def test_every_link_leads_to_a_file_and_a_heading(name):
    page = DOCS / name
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_index_lists_every_page():
    index = (DOCS / "README.md").read_text("utf-8")
    assert [each for each in PAGES if f"({each})" not in index] == ["README.md"]


@pytest.mark.parametrize(
    ("name", "number"),
    [("scenarios.md", 1), ("scenarios.md", 2), ("rules/creatures.md", 0), ("rulesets/icrpg.md", 0)],
)
def test_a_pages_scenario_holds(name, number):
    text = blocks(name, "toml")[number]
    checked = [each for turn in Rehearsal(read_scenario(text.encode())).play("1") for each in turn.checked]
    assert checked
    assert [each for each in checked if not each.held] == []
