"""A GM at the desk of a real site."""

import pytest
from playwright.sync_api import expect

from tests.games.played.remote import Remote

ACTIONS = {
    "Ash": "task force the hatch",
    "Bo": "soul 4 melt the lock",
    "Cy": "creep to the door; soul 2, otherwise search",
    "Dee": "open the door",
    "Eli": "purpose scan the room",
    "Fay": "sing to the machines",
}


@pytest.mark.thorough
def test_a_gm_resolves_a_six_player_turn(visitor):
    gm = visitor("gm")
    url = gm.start_campaign("Six units", "Units")
    players = {name: visitor(name) for name in ACTIONS}
    for name, player in players.items():
        player.join(url, name)
        if name != "Bo":
            player.post(f"[action]{ACTIONS[name]}[/action]")
    gm.follow("GM")
    expect(gm.page.locator("#missing")).to_have_text("Missing: Bo")

    bo = players["Bo"].page
    bo.get_by_text("Pick a move from a list").click()
    bo.locator("details.move", has_text="soul").locator("summary").click()
    bo.locator("[name=move-soul-strength]").select_option("4")
    bo.locator("[name=move-soul-text]").fill("melt the lock")
    bo.get_by_role("button", name="Use this move").click()
    expect(bo.locator("#echo")).to_contain_text("understood as: soul 4")
    players["Bo"].press("Post")
    expect(gm.page.locator("#missing")).to_have_text("Nobody is missing.")

    gm.press("Close the turn and draft it")
    row = {name: gm.page.get_by_role("region", name=name, exact=True) for name in ACTIONS}
    fays_roll = row["Fay"].locator(".chip-total").inner_text()
    row["Ash"].get_by_role("radio", name="Fails").check()
    row["Ash"].get_by_label("Consequences").fill("as")
    expect(gm.page.get_by_role("listbox").get_by_role("option")).to_have_text("Ash character")
    for key in "ArrowDown", "Enter":
        gm.page.keyboard.press(key)
    gm.page.keyboard.insert_text(" is dented")
    expect(row["Ash"].locator(".rules-read")).to_have_text("Ash is dented a condition, until it is lifted")
    row["Ash"].get_by_label("Narration of Ash").fill("The hatch wins.")
    expect(row["Ash"].locator(".desk-outcome")).to_contain_text("Ash is dented.")
    row["Bo"].get_by_placeholder("change").fill("5")
    expect(gm.page.locator("#upkeep")).to_contain_text("strain 0/10 → 5/10")
    with gm.page.expect_navigation():
        row["Cy"].get_by_role("button", name="Split into steps").click()
    expect(row["Cy"].get_by_role("radiogroup")).to_have_count(3)

    row["Dee"].get_by_text("Ask the player").click()
    row["Dee"].get_by_label("Your question").fill("Which door?")
    with gm.page.expect_navigation():
        row["Dee"].get_by_label("Your question").press("Enter")
    expect(players["Dee"].page.locator("#turn-line")).to_contain_text("The GM has a question")
    players["Dee"].post("[action]soul 1 open the red door[/action]")
    expect(row["Dee"]).to_contain_text("Dee: strain +1")

    gm.page.reload()
    expect(row["Ash"].get_by_label("Narration of Ash")).to_have_value("The hatch wins.")
    expect(row["Fay"].locator(".chip-total")).to_have_text(fays_roll)
    gm.press("Publish")
    post = players["Eli"].page.locator(".turn-post")
    for told in (
        "Ash fails. GM's ruling",
        "The hatch wins.",
        "Bo: strain +5",
        "open the red door",
        "Unit Data",
    ):
        expect(post).to_contain_text(told)
    expect(post.locator(".deed", has_text="Fay").locator(".chip-total")).to_have_text(fays_roll)


@pytest.fixture
def two_tabs(visitor, site):
    """Both on the drafted desk of a turn in which Ash, Bo and Cy act."""
    gm = visitor("gm")
    gm.loads_may_fail = True
    api = Remote(site, gm.name)
    campaign = api.post("campaigns/", title="Two tabs", ruleset="units")["id"]
    for name in "Ash", "Bo", "Cy":
        key = api.post(f"campaigns/{campaign}/characters/", name=name)["id"]
        api.post(f"campaigns/{campaign}/posts/", text="[action]soul 1 glow[/action]", character=key)
    api.post(f"campaigns/{campaign}/characters/", name="Drone", npc=True)
    api.post(f"campaigns/{campaign}/turns/1/resolve/")
    tabs = gm.page, gm.context.new_page()
    for tab in tabs:
        tab.goto(f"/campaigns/{campaign}/desk/")
        expect(tab.locator("#draft-state")).to_contain_text("ready")
    return tabs


def test_an_open_desk_follows_the_order_and_keeps_what_is_being_typed(two_tabs):
    one, two = two_tabs
    one.get_by_text("Give one NPC an exact move").click()
    one.get_by_label("The NPC's action").fill("task hum")
    box = one.get_by_label("Narration of Ash")
    with one.expect_response(lambda answer: answer.request.method == "POST"):
        box.press_sequentially("It glows ")
    expect(two.get_by_label("Narration of Ash")).to_have_value("It glows")
    two.get_by_role("button", name="Move Ash later").click()
    expect(one.locator("#rows .speaker")).to_have_text(["Bo", "Ash", "Cy"])
    two.get_by_role("region", name="Ash", exact=True).get_by_role("button", name="Split into steps").click()
    expect(one.get_by_role("region", name="Ash", exact=True).get_by_role("radiogroup")).to_have_count(2)
    one.keyboard.type("red.")
    expect(two.get_by_label("Narration of Ash")).to_have_value("It glows red.")
    with one.expect_navigation():
        one.get_by_label("The NPC's action").press("Enter")
    expect(two.locator("#rows .speaker")).to_have_text(["Bo", "Ash", "Cy", "Drone"])
    for verdict in "Fails", "Skip", "Fails":
        two.get_by_role("region", name="Cy", exact=True).get_by_role("radio", name=verdict).check()
        expect(
            one.get_by_role("region", name="Cy", exact=True).get_by_role("radio", name=verdict)
        ).to_be_checked()
    expect(two.locator("#desk:not(.drafting)")).to_be_visible()
    two.get_by_role("button", name="Publish").dblclick()
    expect(two.locator(".turn-post .deed-head b")).to_have_text(["Bo", "Ash", "Cy", "Drone"])
    expect(one.locator(".desk-head h2")).to_contain_text("Turn 2")


def test_a_clash_between_two_tabs_keeps_both_texts(two_tabs):
    one, two = two_tabs
    two.route(two.url, lambda route: route.fulfill(status=504))
    two.get_by_label("Narration of the turn").fill("Dawn.")
    expect(two.locator("#desk-trouble")).to_contain_text("Not saved yet")
    with one.expect_response(lambda answer: answer.request.method == "POST"):
        one.get_by_label("Narration of the turn").fill("Dusk.")
    two.keyboard.type(" Birds")
    two.unroute_all(behavior="wait")
    expect(two.locator("#desk-kept")).to_contain_text("Its box has both texts")
    two.keyboard.type(" sing.")
    for tab in two_tabs:
        expect(tab.get_by_label("Narration of the turn")).to_have_value("Dusk.\n\nDawn. Birds sing.")
