"""The demo plays a split party, through Back, a second tab, a dropped connection and a retcon."""

import re

import pytest
from playwright.sync_api import expect

from tests.fixtures.site import Site

PARTS = ("the GM", "Linnet", "Osric", "Tallow")


class Seat:
    """One of the demo's accounts, in a browser of its own."""

    def __init__(self, browser, link):
        self.context = browser.new_context()
        self.context.set_default_timeout(30_000)
        self.problems = []
        self.context.on("weberror", lambda error: self.problems.append(str(error.error)))
        self.page = self.context.new_page()
        self.page.goto(link)
        self.home = self.page.url.partition("#")[0]

    def open(self, path=""):
        self.page.goto(self.home + path)
        return self.page

    def press(self, name, within=None):
        with self.page.expect_navigation():
            (within or self.page).get_by_role("button", name=name, exact=True).first.click()

    def post(self, text):
        self.open().get_by_label("Your post").fill(text)
        self.press("Post")

    def reads(self, paths=("", "cast/", "search/?q=idol")):
        pages = [self.open(path).locator("main").inner_text() for path in paths]
        self.page.goto(self.home.partition("/campaigns/")[0] + "/notices/")
        return " ".join([*pages, self.page.locator("main").inner_text()])


@pytest.fixture
def seats(browser, tmp_path):
    expect.set_options(timeout=30_000)
    with Site(tmp_path / "data", "--demo") as site:
        links = dict(re.findall(r"  as (.+?): (\S+)", site.output.partition("(karma)")[2].split("\n\n")[0]))
        made = [Seat(browser, links[part]) for part in PARTS]
        yield made
        for each in made:
            each.context.close()
    assert [problem for each in made for problem in each.problems] == []
    assert "Traceback" not in site.output


def publish(gm, narration, name="", consequences=""):
    page = gm.open("desk/")
    gm.press("Close the turn and draft it")
    page.get_by_label("Narration of the turn").fill(narration)
    if name:
        page.get_by_role("region", name=name).get_by_label("Consequences").fill(consequences)
        expect(page.get_by_role("region", name=name)).to_contain_text(f"{name} gains")
    gm.press("Publish")
    expect(page.locator(".turn-post:not(.undone)").last).to_contain_text(narration)
    return int(page.locator(".turn-post h2").last.inner_text().split()[-1])


def split_off(gm, name):
    gm.open("settings/").get_by_label("Keep split groups apart").check()
    gm.press("Save the settings")
    form = gm.open("world/scenes/?open=split").locator("#split")
    form.get_by_label("Name").fill("The hold")
    form.get_by_label(name).check()
    gm.press("Split", form)


def whisper_through_back_and_a_second_tab(seat, to, text):
    page = seat.open()
    page.get_by_text("Whisper", exact=True).click()
    page.locator("[name=to]").fill(to)
    page.get_by_label("Your post").fill(text)
    expect(page.locator("#saved")).to_have_text("Saved")
    seat.open("cast/").go_back()
    expect(page.locator("[name=to]")).to_have_value(to)
    seat.page = seat.context.new_page()
    expect(seat.open().get_by_label("Your post")).to_have_value(text)
    seat.press("Post")
    expect(page.get_by_label("Your post")).to_have_value("")
    page.close()


def post_through_an_outage(seat, text):
    page = seat.open()
    seat.context.set_offline(True)
    page.get_by_label("Your post").fill(text)
    expect(page.locator("#saved")).to_contain_text("Not saved")
    seat.context.set_offline(False)
    page.reload()
    expect(page.get_by_label("Your post")).to_have_value(text)
    with page.expect_navigation():
        page.get_by_role("button", name="Post", exact=True).dblclick()


@pytest.mark.thorough
def test_nothing_leaks_and_nothing_is_lost(seats):
    gm, linnet, osric, tallow = seats
    split_off(gm, "Linnet")

    linnet.post("Down the ladder. [action]Lift the idol[/action]")
    whisper_through_back_and_a_second_tab(osric, "gm", "I have the ferryman's key.")
    post_through_an_outage(tallow, "Rain on deck. [action]Keep watch[/action]")
    first = publish(gm, "The bell rings once.", "Linnet", "gains Idol; is poisoned for 3")

    linnet.post("[action]Drink the bilge[/action]")
    osric.post("[action]Haul the rope[/action]")
    publish(gm, "The bell rings twice.", "Linnet", "gains Fever")
    form = gm.open("world/npcs/").locator("#npc")
    form.get_by_label("Name").fill("The Drowned Mate")
    form.get_by_label("Hidden").check()
    gm.press("Add the NPC", form)

    page = gm.open(f"retcons/?turn={first}")
    page.get_by_label("Reason").fill("I misread a rule.")
    page.get_by_label("Put the next turn's actions back in").check()
    gm.press("See what would change")
    expect(page.locator("main")).to_contain_text("The Drowned Mate")
    with page.expect_navigation():
        page.locator("main button.danger").click()
    assert publish(gm, "The bell rings twice, truly.") == first + 1

    tallow.post("[action]Sound the depth[/action]")
    publish(gm, "The bell rings three times.")

    hers = ("Down the ladder", "Lift the idol", "Idol", "poisoned", "Drink the bilge")
    theirs = ("Rain on deck", "Haul the rope", "Sound the depth")
    key, mate = "ferryman's key", "Drowned Mate"
    everything = (*hers, *theirs, key, mate)
    known = {gm: everything, linnet: hers, osric: (*theirs, key), tallow: theirs}
    for seat, expected in known.items():
        read = seat.reads()
        assert tuple(each for each in everything if each in read) == expected
    assert tallow.open().get_by_text("Rain on deck").count() == 1

    form = gm.open("world/scenes/?open=merge").locator("#merge")
    gm.press("Merge", form)
    met = osric.reads()
    assert ("Idol" in met, "Fever" in met, "Drink the bilge" in met) == (True, False, False)
