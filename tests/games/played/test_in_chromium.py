"""The pages of a real site, used as players would."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.played.remote import wait_for
from tests.games.table import picture_file

PHONE = {"viewport": {"width": 390, "height": 800}}


def post_turn(poster, narration):
    poster.follow(re.compile("^(Desk|GM)$"))
    poster.press("Close the turn and draft it")
    poster.page.get_by_label("Narration of the turn").fill(narration)
    poster.press("Publish")


@pytest.mark.thorough
def test_the_worked_example_gives_its_exact_balances(visitor):
    a, b, c, d = visitor("A"), visitor("B"), visitor("C", **PHONE), visitor("D")
    url = a.start_campaign("Merit", "Karma")
    for player, name in ((b, "Bee"), (c, "Cee"), (d, "Dee")):
        player.join(url, name)
    turns = [((b, c, d), a, "1"), ((b, c), d, "1/3"), ((b,), a, "1/2")]
    for number, (actors, poster, price) in enumerate(turns, 1):
        for actor in actors:
            expect(actor.page.locator("#turn-line")).to_contain_text(f"An action costs {price} karma")
            actor.post("[action]Seek merit[/action]")
        post_turn(poster, f"Tale {number}.")
        # Nobody reloads: the turn arrives by itself.
        for each in (a, b, c, d):
            expect(each.page.locator(".turn-post").last).to_contain_text(f"Tale {number}.")

    def balances(where):
        rows = where.locator(".karma tbody tr").all()
        return {row.locator("th").inner_text(): row.locator("td").last.inner_text() for row in rows}

    exact = {a.name: "−999,999,999,998", b.name: "−1 5/6", c.name: "−1 1/3", d.name: "0"}
    c.page.get_by_role("textbox", name="Your post").click()
    sheets = c.page.get_by_role("button", name="Sheets")
    expect(sheets).to_be_in_viewport()
    sheets.click()
    expect(c.page.locator("#panel .karma")).to_be_in_viewport()
    assert balances(c.page.locator(".turn-post").last) == balances(c.page.locator("#panel")) == exact
    b.follow("History")
    b.follow("The turn before")
    expect(b.page.get_by_role("heading", name="Turn 2", exact=True)).to_be_visible()
    assert balances(b.page.locator(".turn-post"))[b.name] == "−1 1/3"


def test_a_writer_is_echoed_followed_across_tabs_and_warned_of_new_posts(visitor):
    gm, ash = visitor("gm"), visitor("ash")
    url = gm.start_campaign("Echoes", "Free-form")
    ash.join(url, "Ash")
    other_tab = ash.context.new_page()
    other_tab.goto(url)
    other_tab.wait_for_selector("html[data-live]")

    ash.page.get_by_label("Your post").fill("Softly. [action]open the door[/action] [[1d20]]")
    expect(ash.page.locator("#echo")).to_contain_text("understood as: open the door")
    expect(other_tab.get_by_label("Your post")).to_have_value(
        "Softly. [action]open the door[/action] [[1d20]]"
    )
    ash.page.get_by_role("button", name="Preview").click()
    expect(ash.page.locator("#echo")).to_contain_text("rolls when you post")

    gm.post("The door is a mimic.")
    expect(ash.page.locator("#arrived")).to_have_text(f"Posted while you were writing: {gm.name}")
    ash.page.get_by_role("link", name="Quote").click()
    expect(ash.page.locator("#echo blockquote")).to_contain_text("The door is a mimic.")
    file = {"name": "door.png", "mimeType": "image/png", "buffer": picture_file().read()}
    ash.page.locator(".editor-file").set_input_files(file)
    expect(ash.page.locator("#echo img")).to_have_js_property("naturalWidth", 40)
    ash.press("Post")
    expect(other_tab.get_by_label("Your post")).to_have_value("")
    expect(gm.page.locator(".post .chip")).to_have_count(1)

    expect(gm.page.locator(".seats")).to_contain_text("acted")
    ash.press("Withdraw action")
    ash.press("Pass")
    expect(gm.page.locator(".seats")).to_contain_text("passes")
    expect(gm.page.locator("[data-acts]")).to_have_count(0)


def test_a_writer_who_pauses_keeps_the_blank_line_just_typed(visitor):
    gm = visitor("gm", signs_up=True)
    gm.start_campaign("Pauses", "Free-form")
    box, typed = gm.page.get_by_label("Your post"), "The lamp gutters. \n\n"
    box.fill(typed)
    expect(gm.page.locator("#saved")).to_have_text("Saved")
    # The page looks at the server's copy again only when it has dealt with the last.
    for _ in range(2):
        with gm.page.expect_response("**/unsent/"):
            gm.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert box.input_value() == typed


def test_a_turn_can_be_played_without_javascript(visitor):
    gm, ash = (visitor(name, signs_up=True, java_script_enabled=False) for name in ("gm", "ash"))
    ash.join(gm.start_campaign("Plain", "Free-form"), "Ash")
    ash.post("[action]light a candle[/action]")
    gm.follow("GM")
    gm.press("Close the turn and draft it")
    wait_for(lambda: gm.page.reload() and "is ready" in gm.page.locator("#draft-state").inner_text())
    gm.press("Publish")
    wait_for(lambda: ash.page.reload() and ash.page.locator(".turn-post").count())
    told = ash.page.locator(".turn-post")
    assert "to light a candle" in told.inner_text()
    expect(told.locator(".deed-head")).to_be_hidden()
    told.locator(".dice > summary").click()
    expect(told.locator(".deed-head")).to_be_visible()
