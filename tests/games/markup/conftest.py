"""A page that holds one editor, served under a strict Content-Security-Policy with no site behind it."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from django.template import Context, Engine

ROOT = Path(__file__).parents[3]
PAGE = """<!doctype html><meta charset="utf-8"><link rel="icon" href="/favicon.svg">
<link rel="stylesheet" href="/css/base.css"><link rel="stylesheet" href="/css/prose.css">
<script type="module" src="/js/editor.js"></script>
<form action="/posted"><input type="hidden" name="csrfmiddlewaretoken" value="TOKEN">
<div class="editor" data-upload-url="/upload" data-names='["Ash", "Old Bo", "bob"]'>
{% include "games/toolbar.html" %}<textarea name="text"></textarea></div>
<button name="do" value="preview">Preview</button><button class="primary" name="do" value="post">Post</button>
</form>"""


def serve(route):
    path = urlsplit(route.request.url).path
    file = ROOT / "games/static" / path.lstrip("/")
    if file.is_file():
        route.fulfill(path=file)
    elif path.startswith("/fonts/"):
        route.fulfill(status=204)
    else:
        html = Engine(dirs=[ROOT / "templates"]).from_string(PAGE).render(Context())
        route.fulfill(
            body=html, content_type="text/html", headers={"Content-Security-Policy": "default-src 'self'"}
        )


@pytest.fixture
def editor(browser):
    page = browser.new_page()
    page.set_default_timeout(10_000)
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: "Security Policy" in message.text and problems.append(message.text))
    page.route("**/*", serve)
    page.goto("https://turnpost.test/")
    page.get_by_role("toolbar").wait_for()
    page.focus("textarea")
    yield page
    page.close()
    assert problems == []
