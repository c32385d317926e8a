"""An adventure that plays itself, on a real site's workers."""

from playwright.sync_api import expect

from tests.engine.documented import blocks


def start(player, party='{ name = "Ash" }'):
    file = "".join(blocks("gms/stages.md", "toml")).replace('{ name = "Ash" }', party)
    page = player.page
    player.follow("Start a campaign")
    page.get_by_text("Start from a prepared adventure").click()
    page.get_by_label("Scenario file", exact=True).set_input_files(
        {"name": "bell.toml", "mimeType": "text/plain", "buffer": file.encode()}
    )
    player.press("Play it alone")
    return page


def test_the_box_follows_the_next_character_unless_it_has_words_in_it(visitor):
    page = start(visitor("party"), '{ name = "Ash" }, { name = "Bo" }, { name = "Cy" }')
    ring, speaker = page.get_by_role("button", name="Ring the bell"), page.locator("[name=speaker] :checked")
    ring.dblclick()
    expect(speaker).to_have_text("Bo")
    page.get_by_label("Your post").fill("Bo hums.")
    ring.click()
    expect(page.locator(".own-character[open] b")).to_have_text("Cy")
    expect(speaker).to_have_text("Bo")
    expect(page.locator(".post.own")).to_have_count(2)


def test_the_manuals_adventure_plays_to_its_ending_at_the_press_of_a_button(visitor):
    page = start(visitor("alone"))
    for turn in 1, 2:
        expect(page.locator("#turn-line")).to_contain_text(f"Turn {turn} waits for Ash")
        page.get_by_role("button", name="Ring the bell").click()
    expect(page.locator("#posts")).to_contain_text("Someone draws the bolt.")
    expect(page.get_by_role("heading", name="The end")).to_be_visible()
