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


@pytest.mark.parametrize("name", ["../README.md", *PAGES])
def test_every_link_leads_to_a_file_and_a_heading(name):
    page = DOCS / name
    text = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    readme = (DOCS.parent / "README.md").read_text("utf-8")
    assert [each for each in PAGES if f"(docs/{each})" not in readme] == []


@pytest.mark.parametrize("name", ["gms/moving-in.md", "rulesets/icrpg.md"])
def test_a_pages_scenario_holds(name):
    (text,) = blocks(name, "toml")
    checked = [each for turn in Rehearsal(read_scenario(text.encode())).play("1") for each in turn.checked]
    assert checked
    assert [each for each in checked if not each.held] == []
