"""An icon is made, and fights, on a real site."""

import pytest
from playwright.sync_api import expect


@pytest.mark.thorough
def test_a_player_makes_an_icon_and_attacks(visitor):
    gm, ash = visitor("gm"), visitor("ash")
    url = gm.start_campaign("Last call", "Iconoclast")
    gm.page.goto(f"{url}join/?npc")
    gm.page.get_by_label("Character's name").fill("Doorman")
    gm.press("Add")

    page = ash.page
    page.goto(f"{url}join/")
    page.get_by_label("Character's name").fill("Ash")
    page.get_by_label("Genotype").select_option("Goth")
    expect(page.locator("#budgets")).to_contain_text("Meta100")
    page.locator("[name=stat-melee]").fill("16")
    expect(page.locator("#budgets")).to_contain_text("Melee cannot be 16 while Combat")
    page.locator("[name=stat-melee]").fill("15")
    ash.press("Join the game")

    ash.post("[action]attack Doorman in the head, still[/action]")
    gm.follow("GM")
    gm.press("Close the turn and draft it")
    gm.press("Publish")
    chip = page.locator(".turn-post .chip", has_text="attack")
    expect(chip).to_contain_text("needs 65 or less")
    expect(chip).to_contain_text("aiming at the head −20")
