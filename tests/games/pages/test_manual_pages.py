"""The manual as the site serves it, and the links that lead to it."""

import re
from functools import cache
from pathlib import Path

import pytest
from django.test import Client
from django.urls import get_resolver
from selectolax.lexbor import LexborHTMLParser

from games.rendering.manual import address_in_manual, page_names
from games.templatetags.manual import EXPLAINS

TEMPLATES = Path(__file__).parents[3] / "templates"


@cache
def served(address):
    answer = Client().get(address)
    assert answer.status_code == 200, address
    return LexborHTMLParser(answer.text)


def leads_somewhere(address):
    path, _, anchor = address.partition("#")
    found = [each.id for each in served(path).css("[id]")]
    return not anchor or found.count(anchor) == 1


def test_every_link_on_every_page_leads_to_a_page_and_one_heading():
    links = set()
    for address in map(address_in_manual, page_names()):
        for link in served(address).css("main a"):
            target = link.attrs["href"]
            links.add(address + target if target.startswith("#") else target)
    within = {each for each in links if not re.match("https?://", each)}
    assert "/help/players/markup/#secrets" in within
    assert [each for each in within if not (each.startswith("/help/") and leads_somewhere(each))] == []


def test_every_help_link_on_the_site_leads_to_a_page_and_one_heading():
    texts = [each.read_text("utf-8") for each in TEMPLATES.rglob("*.html")]
    places = [place for text in texts for place in re.findall(r"{% help_link (\S+)", text)]
    assert '"players/dice"' in places
    addresses = [address_in_manual(each.strip("\"'")) for each in [*places, *EXPLAINS]]
    assert [each for each in addresses if not leads_somewhere(each)] == []


def test_help_is_offered_only_for_routes_that_exist_and_once_for_each():
    routes = " ".join(EXPLAINS.values()).split()
    assert [
        each for each in routes if each not in get_resolver().reverse_dict or routes.count(each) > 1
    ] == []


def test_help_leads_to_what_explains_the_page_or_else_to_the_index(table):
    def help_on(address):
        page = LexborHTMLParser(table.gm.browser.get(address).text)
        return [each.attrs["href"] for each in page.css(".masthead a") if each.text() == "Help"]

    assert help_on(f"/campaigns/{table.id}/world/timers/") == ["/help/rules/rules-core/#timers"]
    assert help_on("/") == help_on("/nothing/here/") == ["/help/"]


def test_examples_stay_text_and_a_file_outside_the_manual_is_not_linked():
    assert "<private>" in served("/help/players/markup/").css_first("article").text()
    credits = served("/help/credits/").css_first("article p")
    assert ("MIT licence" in credits.text(), credits.css("a")) == (True, [])


def test_a_wordy_table_names_its_columns_in_each_cell_and_a_table_of_figures_does_not():
    page = served("/help/players/dice/")
    first_row = page.css_first("table.stacks tbody tr").css("td")
    assert [each.attrs["data-label"] for each in first_row] == ["Roll", "Faces", "Total", "Meaning"]
    assert "Roller" in [each.css_first("th").text() for each in page.css("table:not(.stacks)")]


@pytest.mark.parametrize("name", ["nothing", "players", "../README", "players/../api", "api.md"])
def test_only_the_manuals_pages_are_served(name):
    assert Client().get(f"/help/{name}/").status_code == 404
