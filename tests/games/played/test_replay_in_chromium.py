"""The replay's controls on a real site."""

import re

from playwright.sync_api import expect

from tests.games.played.remote import Remote, wait_for


def test_the_replay_steps_slides_and_plays_without_leaving_the_page(site, visitor):
    gm = Remote(site, "replay-gm")
    campaign = gm.post("campaigns/", title="Three days", ruleset="freeform")
    game = f"campaigns/{campaign['id']}/"
    for turn in 1, 2, 3:
        gm.post(f"{game}turns/{turn}/resolve/", publish=True, narration=f"Day {turn} dawns.")
        wait_for(lambda turn=turn: gm.get(game)["turn"] > turn)
    page = visitor("reader").page
    page.goto(f"/{game}turns/")
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    page.evaluate("window.hasStayed = true")

    def shows(turn):
        expect(page.locator("#moment")).to_contain_text(f"Day {turn} dawns.")
        expect(page).to_have_url(re.compile(f"/turns/{turn}/$"))

    page.keyboard.press("ArrowLeft")
    shows(2)
    page.get_by_role("slider").fill("1")
    shows(1)
    page.get_by_label("Each turn for").select_option("1")
    page.get_by_role("button", name="Play").click()
    shows(3)
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert page.evaluate("window.hasStayed")
