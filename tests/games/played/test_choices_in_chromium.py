"""Choosing a post's action as it is typed."""

import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.games.played.remote import Remote
from tests.games.played.test_accessibility import SERIOUS

SWING = "Ash spits, and attacks the rat."


def faults_of_accessibility(page):
    page.evaluate(Axe().axe_script)
    return page.evaluate(SERIOUS, ["html", {}])


def test_the_composer_selects_what_it_is_sure_of_until_the_writer_chooses(visitor, site):
    gm, ash = Remote(site, "choices-gm"), visitor("ash", viewport={"width": 390, "height": 800})
    campaign = f"campaigns/{gm.post('campaigns/', title='Rats', ruleset='icrpg')['id']}/"
    gm.post(f"{campaign}characters/", name="Rat", npc=True)
    Remote(site, ash.name).post(f"{campaign}characters/", name="Ash")
    page = ash.page
    page.goto(f"/{campaign}")
    box, move = page.get_by_label("Your post"), page.get_by_role("radio", name="Rat").first
    foot = "document.querySelector('.composer-foot').getBoundingClientRect().top + scrollY"
    page.evaluate("document.fonts.ready")
    place = page.evaluate(foot)

    box.fill(f"  [ooc]🐀[/ooc] {SWING}")
    expect(move).to_be_checked()
    expect(page.locator(".text-marks mark").last).to_have_text(re.compile("rat$", re.I))
    assert page.evaluate(foot) == place
    assert faults_of_accessibility(page) == []

    # The answer to this typing is on its way when the writer chooses.
    held = []
    page.route("**/echo/", lambda route: held.append(route), times=1)
    with page.expect_request("**/echo/"):
        box.press_sequentially("!")
    page.get_by_label("Just talk").check()
    with page.expect_response(lambda response: "picked=talk" in (response.request.post_data or "")):
        held[0].continue_()
    expect(page.get_by_label("Just talk")).to_be_checked()
    expect(page.locator("#saved")).to_have_text("Saved")
    page.reload()
    expect(page.get_by_label("Just talk")).to_be_checked()
    ash.press("Post")
    assert gm.get(f"{campaign}posts/")["results"][-1]["acts_in_turn"] is None

    page.get_by_role("link", name="Make this Ash's action").click()
    expect(page.locator(".post-action button").first).to_be_focused()
    assert faults_of_accessibility(page) == []
    with page.expect_navigation():
        page.locator(".post-action").get_by_role("button", name="Rat").first.click()
    expect(page.locator(".post-action .action")).to_contain_text("Rat")
    expect(page.locator("#echo")).to_contain_text("action stays")
    gm.post(f"{campaign}turns/1/resolve/")
    expect(page.locator(".post-action a")).to_have_count(0)
    gm.post(f"{campaign}turns/1/resolve/", publish=True)
    expect(page.locator("#echo")).not_to_contain_text("action stays")
