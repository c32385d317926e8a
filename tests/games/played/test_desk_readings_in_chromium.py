"""A GM runs a turn of prose from a phone, typing no move."""

from playwright.sync_api import expect

from tests.games.played.remote import Remote


def test_a_gm_accepts_readings_and_gives_npcs_their_moves_in_prose(visitor, site):
    gm = visitor("gm", viewport={"width": 390, "height": 844})
    api, page = Remote(site, gm.name), gm.page
    at = f"campaigns/{api.post('campaigns/', title='Prose', ruleset='icrpg')['id']}"
    for name in "Troll", "Skeleton 1":
        api.post(f"{at}/characters/", name=name, npc=True)
    api.post(f"{at}/pasted-sheets/", text="Name: Hrolf\n\nName: Sefa\n\nName: Odo")
    api.post(f"{at}/pasted-actions/", text="Hrolf: Hrolf swings at the troll.\nSefa: I stab the skeleton.")
    page.goto(f"/{at}/desk/")
    page.get_by_label("What the NPCs do").fill("The troll swings at Hrolf while Skeleton 1 stabs Sefa.")
    with page.expect_navigation():
        page.get_by_role("button", name="Give the 2 sure moves").click()
    expect(page.locator("#npc-readings")).to_contain_text("Given")

    # The press comes before the page has heard of Odo's action, so it must not accept that.
    page.evaluate("""() => {
        const shown = document.querySelector("[value^=accept_all]");
        window.pressAsShown = () => document.getElementById("accept-all").appendChild(shown).click();
    }""")
    api.post(f"{at}/pasted-actions/", text="Odo: Odo swings at the troll.")
    expect(page.get_by_role("button", name="Accept the 3 sure readings")).to_be_visible()
    with page.expect_navigation():
        page.evaluate("pressAsShown()")
    expect(page.locator("#rows .desk-accepted")).to_have_count(2)

    gm.press("Close the turn and draft it")
    odo = page.get_by_role("region", name="Odo", exact=True)
    odo.get_by_label("Narration of Odo").fill("He means it.")
    with page.expect_navigation():
        page.get_by_role("button", name="Accept the sure reading").dblclick()
    expect(odo.locator(".desk-accepted")).to_contain_text("Troll")
    expect(odo.get_by_label("Narration of Odo")).to_have_value("He means it.")
    expect(page.locator(".notice.warning:visible")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
