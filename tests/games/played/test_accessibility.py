"""Follows every kind of link as a GM, a player and a passer-by, and asks axe-core about each page."""

import re
from urllib.parse import urlsplit

import pytest

from tests.games.played.remote import wait_for

SERIOUS = """async ([where, rules]) => (await axe.run(where, {resultTypes: ["violations"], ...rules}))
    .violations
    .filter(each => ["serious", "critical"].includes(each.impact))
    .map(each => `${each.id}: ${each.nodes[0].html.slice(0, 200)}`)"""
# Contrast is by far the slowest rule, and text of one colour and size on the same grounds needs it only once.
MARK_NEW_LOOKS = """known => {
    const seen = new Set(known), grounds = new Map();
    for (const each of document.querySelectorAll("*")) {
        const style = getComputedStyle(each), own = `${style.backgroundColor}${style.opacity}`;
        const behind = (grounds.get(each.parentElement) ?? "") + (own === "rgba(0, 0, 0, 0)1" ? "" : own);
        grounds.set(each, behind);
        const look = [behind, style.color, style.fontSize, style.fontWeight, each.className].join();
        const hasText = each.value || [...each.childNodes].some(e => e instanceof Text && e.data.trim());
        each.toggleAttribute("data-new-look", Boolean(hasText) && each.checkVisibility() && !seen.has(look));
        if (each.hasAttribute("data-new-look")) seen.add(look);
    }
    return [...seen];
}"""
# Each rule has one impact, so those below "serious" could only find what is then thrown away.
SKIP_MILD_RULES = """axe.configure({rules: axe._audit.rules
    .filter(each => ["minor", "moderate"].includes(each.impact))
    .map(each => ({id: each.id, enabled: false}))})"""
OPEN_ALL = "document.querySelectorAll('details:not(.menu)').forEach(each => each.open = true)"


def pages(page, starts, seen):
    """Opens one page of each kind that can be reached, keeping to the campaigns of `starts`."""
    waiting, campaigns = (
        list(starts),
        {each for start in starts for each in re.findall(r"/campaigns/\d+/", start)},
    )
    while waiting:
        path = waiting.pop(0)
        kind = re.sub(r"\d+|(?<=/figures/)[^/]+|(?<=/users/).*|(?<=/help/).+", "N", path)
        if kind in seen or not set(re.findall(r"/campaigns/\d+/", path)) <= campaigns:
            continue
        seen.add(kind)
        answer = page.request.get(path, max_redirects=0)
        assert answer.status < 400, path
        is_download = "attachment" in answer.headers.get("content-disposition", "")
        if answer.status == 200 and "text/html" in answer.headers["content-type"] and not is_download:
            page.goto(path)
            yield path
            links = page.eval_on_selector_all(
                "a[href^='/']", "links => links.map(each => each.getAttribute('href'))"
            )
            waiting += [urlsplit(each).path for each in links]


@pytest.mark.thorough
@pytest.mark.long
def test_no_page_has_a_serious_fault_of_accessibility(visitor, browser, site):
    from axe_playwright_python.sync_playwright import Axe

    gm, player = visitor("gm", viewport={"width": 390, "height": 800}), visitor("ash")
    gm.follow("Start a campaign")
    gm.page.get_by_text("Start from a prepared adventure").click()
    gm.page.get_by_role("radio", name="Kestrel Relay").check()
    gm.press("Start the adventure")
    thread = re.search(r"/campaigns/\d+/", gm.page.url)[0]
    player.page.goto(f"{thread}cast/")
    with player.page.expect_navigation():
        player.page.get_by_role("button", name=re.compile("^Play ")).first.click()
    for button in "Publish", None:
        player.page.goto(thread)
        player.post(
            "[spoiler]Hm.[/spoiler] [private]Psst.[/private] [[2d6]] [action]check agility[/action]\n"
            "[X] Wait\n[poll=When?]Now\nLater[/poll]"
        )
        gm.page.goto(f"{thread}desk/")
        gm.press("Close the turn and draft it")
        gm.page.get_by_text("The draft is ready").wait_for()
        if button:
            gm.press(button)
            wait_for(lambda: site.get(f"/api/v1{thread}").json()["turn"] == 2)

    axe, faults, seen, looks = Axe().axe_script, {}, set(), []
    with browser.new_context(base_url=site.url) as passer_by:
        walks = {gm.page: ["/", thread], player.page: [thread], passer_by.new_page(): [thread, "/"]}
        for page, starts in walks.items():
            seen -= {"/", "/campaigns/N/"}
            page.add_init_script(f"{axe};{SKIP_MILD_RULES}")
            for path in pages(page, starts, seen):
                page.evaluate(OPEN_ALL)
                all_but_contrast = {"rules": {"color-contrast": {"enabled": False}}}
                faults |= dict.fromkeys(page.evaluate(SERIOUS, ["html", all_but_contrast]), path)
                for scheme in "dark", "light":
                    page.emulate_media(color_scheme=scheme)
                    known, looks = looks, page.evaluate(MARK_NEW_LOOKS, looks)
                    if looks != known:
                        found = page.evaluate(SERIOUS, ["[data-new-look]", {"runOnly": ["color-contrast"]}])
                        faults |= dict.fromkeys(found, f"{path}, {scheme}")
                assert not page.evaluate("document.documentElement.scrollWidth > innerWidth"), path
    assert not faults, "\n".join(f"{where}: {fault}" for fault, where in faults.items())
    assert {"/campaigns/N/desk/", "/campaigns/N/map/", "/accounts/signup/"} <= seen
