"""An adventure that plays itself, on a real site's workers."""

from playwright.sync_api import expect

from tests.engine.documented import blocks


def test_the_manuals_adventure_plays_to_its_ending_at_the_press_of_a_button(visitor):
    player, [file] = visitor("alone"), blocks("gms/stages.md", "toml")
    page = player.page
    player.follow("Start a campaign")
    page.get_by_text("Start from a prepared adventure").click()
    page.get_by_label("Scenario file", exact=True).set_input_files(
        {"name": "bell.toml", "mimeType": "text/plain", "buffer": file.encode()}
    )
    player.press("Play it alone")
    for turn in 1, 2:
        expect(page.locator("#turn-line")).to_contain_text(f"Turn {turn} waits for Ash")
        page.get_by_role("button", name="Ring the bell").click()
    expect(page.locator("#posts")).to_contain_text("Someone draws the bolt.")
    expect(page.get_by_role("heading", name="The end")).to_be_visible()
