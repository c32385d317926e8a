"""Pages that are open while the site is out of reach."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

OUTAGES = {
    "postgres": lambda route: route.fulfill(status=503, content_type="text/html", body="<h1>Back soon</h1>"),
    "web": lambda route: route.abort(),
}


@contextmanager
def down(visitor, outage):
    """Afterwards the page's clock jumps to its next try."""
    visitor.page.route("**/campaigns/**", OUTAGES[outage])
    yield
    visitor.page.unroute("**/campaigns/**")
    forgive(visitor)
    visitor.page.clock.fast_forward(8000)


def forgive(visitor):
    visitor.problems[:] = [each for each in visitor.problems if "Failed to load resource" not in each]


@pytest.mark.parametrize("outage", OUTAGES)
def test_a_writer_is_told_of_an_outage_and_is_saved_after_it(visitor, outage):
    gm = visitor("gm")
    gm.page.clock.install()
    gm.start_campaign("Outage", "Free-form")
    gm.post("The lamp gutters.")
    page, saved = gm.page, gm.page.locator("#saved")
    page.wait_for_selector("html[data-live]")
    with down(gm, outage):
        page.get_by_role("link", name="Quote").click()
        expect(saved).to_have_text("That did not get through. Try again.")
        page.get_by_label("Your post").fill("It goes [b]out[/b].")
        expect(saved).to_have_text("Not saved: keep this tab open")
        page.get_by_role("button", name="Preview").click()
        expect(page.locator("#echo")).to_contain_text("no preview yet")
    expect(saved).to_have_text("Saved")
    expect(page.locator("#echo")).to_contain_text("It goes out.")
    other_tab = gm.context.new_page()
    other_tab.goto(page.url)
    expect(other_tab.get_by_label("Your post")).to_have_value("It goes [b]out[/b].")


def test_a_save_that_is_tried_again_leaves_newer_text_from_elsewhere_alone(visitor):
    gm = visitor("gm")
    gm.page.clock.install()
    url, phone, longer = gm.start_campaign("Outage", "Free-form"), gm.context.new_page(), "語" * 4000
    phone.goto(url)
    with down(gm, "web"):
        gm.page.get_by_label("Your post").fill("A start.")
        expect(gm.page.locator("#saved")).to_contain_text("keep this tab open")
        phone.get_by_label("Your post").fill(longer)
        expect(phone.locator("#saved")).to_have_text("Saved")
        assert "out of reach" not in phone.locator("#echo").inner_text()
    expect(gm.page.locator("#saved")).to_contain_text("has newer text")
    expect(gm.page.get_by_label("Your post")).to_have_value("A start.")
    phone.reload()
    expect(phone.get_by_label("Your post")).to_have_value(longer)


def test_the_desk_goes_on_after_a_save_whose_answer_was_lost(visitor):
    gm = visitor("gm")
    gm.start_campaign("Outage", "Free-form")
    gm.follow("Desk")
    gm.press("Close the turn and draft it")
    page, narration = gm.page, gm.page.get_by_label("Narration of the turn")
    expect(page.locator("#draft-state")).to_contain_text("ready")
    page.route(page.url, lambda route: (route.fetch(), route.fulfill(status=504)))
    narration.fill("Dawn comes.")
    expect(page.locator("#desk-trouble")).to_contain_text("Not saved yet")
    page.unroute_all(behavior="wait")
    with page.expect_response(lambda answer: "Then+dusk" in (answer.request.post_data or "")) as saved:
        narration.fill("Dawn comes. Then dusk.")
    assert saved.value.status == 302
    forgive(gm)


def test_the_desk_is_saved_after_an_outage_and_says_when_no_draft_comes(visitor):
    gm = visitor("gm")
    gm.page.clock.install()
    gm.start_campaign("Outage", "Free-form")
    gm.follow("Desk")
    gm.press("Close the turn and draft it")
    page, trouble = gm.page, gm.page.locator("#desk-trouble")
    expect(page.locator("#draft-state")).to_contain_text("ready")
    with down(gm, "postgres"):
        page.get_by_label("Narration of the turn").fill("Dawn comes.")
        expect(trouble).to_contain_text("Not saved yet")
    expect(trouble).to_be_hidden()
    page.reload()
    expect(page.get_by_label("Narration of the turn")).to_have_value("Dawn comes.")

    def with_no_draft(route):
        awaited = 'data-awaited><input type="hidden" name="draft" value="">Drafting…</span>'
        text = re.sub('><input type="hidden" name="draft".*?</span>', f" {awaited}", route.fetch().text())
        route.fulfill(content_type="text/html", body=text)

    page.route(page.url, with_no_draft)
    page.get_by_label("Narration of the turn").fill("Dusk comes.")
    expect(page.locator("#draft-state")).to_have_text("Drafting…")
    expect(trouble).to_be_hidden()
    page.clock.fast_forward(16_000)
    expect(trouble).to_contain_text("no worker has drafted them yet")
    page.unroute_all(behavior="wait")
    expect(trouble).to_be_hidden()


def test_opening_a_thread_fetches_no_updates_until_there_are_some(visitor):
    gm, ash = visitor("gm"), visitor("ash")
    url = gm.start_campaign("Thrift", "Units")
    ash.join(url, "Ash")
    asked = []
    ash.page.on("request", lambda request: asked.append(request.url))
    ash.page.clock.set_fixed_time(0)
    ash.page.goto(url)
    ash.page.wait_for_selector("html[data-live]")
    expect(ash.page.locator("details.move", has_text="soul")).to_be_visible()
    assert not [each for each in asked if "/updates/" in each]
    gm.post("A hatch opens.")
    expect(ash.page.locator("#posts")).to_contain_text("A hatch opens.")


def test_a_thread_whose_socket_connects_late_fetches_its_updates(visitor):
    gm = visitor("gm")
    url, sockets = gm.start_campaign("Late", "Free-form"), []
    gm.page.route_web_socket("**/ws/campaigns/**", lambda socket: sockets.append(socket))
    gm.page.clock.install()
    gm.page.goto(url)
    cursor = gm.page.locator("#posts").get_attribute("data-cursor")
    gm.page.clock.fast_forward(5000)
    with gm.page.expect_response("**/updates/**") as updates:
        sockets[0].send(f'{{"kind": "log", "seq": {cursor}}}')
    assert updates.value.ok
