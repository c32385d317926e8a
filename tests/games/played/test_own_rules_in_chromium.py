"""docs/rules/a-d20-game.md, followed in the browser."""

import pytest
from playwright.sync_api import expect


def fill_in(person, title, button, **answers):
    """Opens one of the World's forms, and answers its fields by name."""
    form = person.page.locator("details.tool", has=person.page.locator("> summary", has_text=title)).last
    if form.get_attribute("open") is None:
        form.locator("> summary").click()
    for name, answer in answers.items():
        field = form.locator(f"[name$='-{name}']")
        if answer is True:
            field.check()
        elif field.evaluate("each => each.tagName") == "SELECT":
            field.select_option(label=answer)
        else:
            if not field.is_visible():
                field.locator("xpath=ancestor::details[1]/summary").click()
            field.fill(answer)
    with person.page.expect_navigation():
        form.get_by_role("button", name=button).click()
    expect(person.page.get_by_role("alert")).to_have_count(0)


@pytest.mark.thorough
def test_a_gm_sets_up_a_d20_game_and_runs_a_fight_with_no_arithmetic(visitor):
    gm = visitor("gm")
    url = gm.start_campaign("The goblin at the ford", "Free-form")
    gm.page.goto(f"{url}world/sheets/")
    for stat in "str", "dex", "con", "wis":
        fill_in(gm, "Add a stat", "Add the stat", name=stat)
    fill_in(gm, "Add a meter", "Save", name="hp", maximum="7", at0="0", condition0="unconscious")
    fill_in(gm, "Add a meter", "Save", name="slots", maximum="2")
    fill_in(gm, "Add a formula", "Save", name="ac", formula="12 + dex")
    fill_in(gm, "Add a formula", "Save", name="max hp", formula="10 + con")
    gm.follow("Moves")
    blow = {"success": "target hp -1d8+str", "critical_on": "20", "critical": "target hp -1d8"}
    fill_in(
        gm, "Add a move", "Save", name="Attack", aim="A foe", roll="1d20+str+2", against="target's ac", **blow
    )
    cure = {"aim": "An ally, or oneself", "cost": "1 slots", "success": "target hp +1d8+wis"}
    fill_in(gm, "Add a move", "Save", name="Heal", kind="Spell", **cure)
    fill_in(gm, "Set the initiative", "Save", roll="1d20+dex")

    player = visitor("mira")
    player.page.goto(url)
    player.follow("Join with a character")
    player.page.get_by_label("Character's name").fill("Mira")
    player.page.get_by_label("Stats").fill("str 3, dex 1, con 40, wis 3")
    player.press("Join the game")
    gm.page.reload()
    fill_in(gm, "Give one", "Give it", characters=True)
    gm.follow("NPCs")
    fill_in(gm, "Add an NPC", "Add the NPC", name="Goblin", stats="ac 13, hp 7, str 1, dex 2")
    fill_in(gm, "Tactic", "Save", tactic="attack weakest")

    def play_round(move, echo):
        player.page.goto(url)
        player.page.get_by_text("Pick a move from a list").click()
        picker = player.page.locator("details.move", has=player.page.locator("summary", has_text=move))
        picker.locator("summary").click()
        picker.get_by_role("button", name="Use this move").click()
        expect(player.page.locator("#echo")).to_contain_text(echo)
        player.press("Post")
        gm.page.goto(f"{url}desk/")
        gm.press("Close the turn and draft it")
        expect(gm.page.locator("#draft-state")).to_contain_text("ready")
        posts = player.page.locator(".turn-post")
        count = posts.count()
        gm.press("Publish")
        expect(posts).to_have_count(count + 1)
        return posts.last

    first = play_round("attack", "65%")
    expect(first).to_contain_text("initiative")
    expect(first).to_contain_text("needs 13 or more")
    expect(play_round("heal", "heal Mira")).to_contain_text("Mira: slots −1, now 1/2.")
