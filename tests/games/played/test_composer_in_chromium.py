"""What a browser keeps of unsent text, and for whom."""

import pytest
from playwright.sync_api import expect

from tests.games.table import picture_file

STORED = "JSON.stringify([{...sessionStorage}, {...localStorage}])"


@pytest.fixture
def gm(visitor):
    gm = visitor("gm")
    gm.loads_may_fail = True
    gm.url = gm.start_campaign("Drafts", "Free-form")
    return gm


def whisper(page, text):
    page.get_by_label("Your post").fill(text)
    page.get_by_text("Whisper", exact=True).click()
    page.locator("[name=to]").fill("GM")


def expect_whisper(page, text):
    expect(page.get_by_label("Your post")).to_have_value(text)
    expect(page.locator("[name=to]")).to_have_value("GM")
    expect(page.locator("[name=to]")).to_be_visible()


def cut_off(page):
    page.route("**/unsent/**", lambda route: route.abort())


def sign_in(visitor, name):
    visitor.page.get_by_label("Username").fill(name)
    visitor.page.get_by_label("Password").fill(visitor.PASSWORD)
    visitor.press("Sign in")


def test_a_whisper_keeps_its_recipient_through_back_a_second_tab_and_an_outage(gm):
    page, other_tab = gm.page, gm.context.new_page()
    other_tab.goto(gm.url)
    whisper(page, "The key.")
    expect_whisper(other_tab, "The key.")
    gm.follow("Cast")
    page.go_back()
    expect_whisper(page, "The key.")
    gm.press("Post")
    expect(other_tab.get_by_label("Your post")).to_have_value("")

    cut_off(page)
    whisper(page, "The lock.")
    # Until a save has failed, a page sends its text as it closes, and Playwright cannot stop that request.
    expect(page.locator("#saved")).to_contain_text("Not saved")
    page.reload()
    expect_whisper(page, "The lock.")
    other_tab.get_by_label("Your post").fill("Aloud.")
    expect(other_tab.locator("#saved")).to_have_text("Saved")
    page.unroute_all(behavior="wait")
    page.reload()
    for text, to in (("Aloud.", ""), ("The lock.", "GM")):
        page.get_by_role("button", name="Use this one instead").click()
        expect(page.get_by_label("Your post")).to_have_value(text)
        expect(page.locator("[name=to]")).to_have_value(to)
    expect_whisper(other_tab, "The lock.")


def test_nothing_typed_outlasts_a_sign_out_in_any_tab(gm):
    tabs = [gm.page, gm.context.new_page()]
    for tab in tabs:
        tab.goto(gm.url)
        cut_off(tab)
        tab.get_by_label("Your post").fill("The vizier.")
        assert "vizier" in tab.evaluate(STORED)
    gm.press("Sign out")
    expect(tabs[1].get_by_role("link", name="Sign up")).to_be_visible()
    gm.page.go_back()
    for tab in tabs:
        assert "vizier" not in tab.evaluate(STORED) + tab.content()


def test_text_typed_as_the_session_ended_leaves_the_browser_and_waits_for_its_writer(gm, visitor):
    other, page = visitor("other"), gm.page
    other.join(gm.url, "Ash")
    for name in (other.name, gm.name):
        cut_off(page)
        whisper(page, "The vizier.")
        gm.context.clear_cookies(name="sessionid")
        page.goto("about:blank")
        page.unroute_all(behavior="wait")
        with page.expect_response("**/unsent/"):
            page.goto(f"/accounts/login/?next={gm.url}")
        assert "vizier" not in page.evaluate(STORED)
        sign_in(gm, name)
        if name == other.name:
            expect(page.get_by_label("Your post")).to_have_value("")
            gm.context.clear_cookies(name="sessionid")
            page.goto(f"/accounts/login/?next={gm.url}")
            sign_in(gm, gm.name)
    expect_whisper(page, "The vizier.")


def test_an_edit_outlasts_a_reload_and_meets_that_of_another_tab(gm):
    gm.post("First.")
    gm.follow("Edit")
    page, other_tab = gm.page, gm.context.new_page()
    other_tab.goto(page.url)
    box = page.get_by_label("Text", exact=True)
    box.fill("[b]Mine[/b].")
    page.reload()
    expect(page.get_by_text("Kept as a draft")).to_be_visible()
    page.get_by_role("button", name="Preview").click()
    expect(page.locator(".preview .prose")).to_have_text("Mine.")
    other_tab.get_by_label("Text", exact=True).fill("Theirs.")
    with other_tab.expect_navigation():
        other_tab.get_by_role("button", name="Save").click()

    page.reload()
    expect(page.locator(".restored")).to_contain_text("Theirs.")
    gm.press("Save")
    expect(box).to_have_value("[b]Mine[/b].")
    expect(page.get_by_label("The text that is saved now")).to_have_value("Theirs.")
    box.fill("Ours.")
    gm.press("Save")
    expect(page.locator(".post .prose")).to_have_text("Ours.")
    assert "Ours" not in page.evaluate(STORED)


def test_post_waits_for_an_upload_and_a_quote_is_added_once(gm):
    gm.post("The lamp.")
    page, box, held = gm.page, gm.page.get_by_label("Your post"), []
    quote = f'[quote="{gm.name}"]The lamp.[/quote]'
    page.goto(page.get_by_role("link", name="Quote").evaluate("link => link.href"))
    box.fill(f"{quote.replace('The ', '')} So.")
    page.reload()
    expect(page.locator("#saved")).to_have_text("Saved")
    assert box.input_value().count("[quote") == 1

    page.goto(gm.url)
    box.fill("Keep me.")
    box.select_text()
    page.get_by_role("link", name="Quote").click()
    expect(box).to_have_value(f"Keep me.\n\n{quote}\n")
    page.route("**/pictures/", lambda route: held.append(route))
    file = {"name": "door.png", "mimeType": "image/png", "buffer": picture_file().read()}
    page.locator(".editor-file").set_input_files(file)
    page.get_by_role("button", name="Post", exact=True).dblclick()
    expect(page.locator(".editor-status")).to_contain_text("Waiting")
    with page.expect_navigation():
        held[0].continue_()
    expect(page.locator(".post")).to_have_count(2)
    expect(page.locator(".post .prose img")).to_have_count(1)
