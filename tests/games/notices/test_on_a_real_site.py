"""The courier, the worker and the masthead's count, on a site run by `turnpost up`."""

import time

import httpx
import pytest
from playwright.sync_api import expect

from tests.fixtures.site import Site
from tests.games.notices.post_office import Discord, MailServer

PEOPLE = """
from allauth.account.models import EmailAddress
from accounts.sign_in_links import sign_in_link
from accounts.tokens import token_for_name
print(token_for_name("gm"), token_for_name("bo"))
bo = User.objects.get(username="bo")
EmailAddress.objects.create(user=bo, email="bo@example.org", verified=True, primary=True)
print(sign_in_link(bo))
"""
# More than the courier has threads.
STALLED_WEBHOOKS = 7


def soon(condition):
    """Well inside the ten seconds for which a stalled webhook holds its thread."""
    deadline = time.monotonic() + 7
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.thorough
def test_stalled_webhooks_hold_up_neither_turns_nor_mail_nor_the_live_count(tmp_path, browser):
    with (
        MailServer() as smtp,
        Discord() as discord,
        Site(
            tmp_path / "data", EMAIL_URL=f"smtp://127.0.0.1:{smtp.port}", TURNPOST_WEBHOOK_HOSTS=discord.host
        ) as site,
        httpx.Client(base_url=f"{site.url}/api/v1/campaigns/", trust_env=False, timeout=30) as api,
        browser.new_context() as context,
    ):
        gm, bo, link = site.run("manage", "shell", "-v", "0", "-c", PEOPLE, check=True).stdout.split()

        def call(token, method, path, **body):
            headers = {"Authorization": f"Token {token}"}
            return api.request(method, path, json=body, headers=headers).raise_for_status()

        page = context.new_page()
        page.goto(link)
        page.goto(f"{site.url}/notices/")
        expect(page.locator("#unread-count")).to_be_hidden()

        discord.awake.clear()
        for _ in range(STALLED_WEBHOOKS):
            campaign = call(gm, "POST", "", title="Salt", ruleset="freeform").json()["id"]
            call(gm, "PUT", f"{campaign}/discord/", url=discord.url)
            call(gm, "POST", f"{campaign}/discord/test/")
        call(bo, "POST", f"{campaign}/characters/", name="Bo")
        call(gm, "POST", f"{campaign}/turns/1/resolve/", publish=True, narration="Dusk.")

        soon(lambda: smtp.received)
        assert smtp.to("bo")[0]["Subject"] == "[Salt] Turn 1 is out"
        expect(page.locator("#unread-count")).to_have_text("1 unread")
        expect(page.locator(".notices")).to_contain_text("Dusk.")
        discord.awake.set()
        soon(lambda: any("Dusk." in each for each in discord.contents))
        assert "Traceback" not in site.output
