"""Walks every route that writes: each acts once, and each form that edits knows its version."""

import re
from pathlib import Path

import pytest
from django import forms
from django.conf import settings
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import URLResolver, get_resolver

from accounts.forms.editing import EditForm
from games.api.endpoint import idempotent
from tests.games.browser_form import forms_on
from tests.games.planted import plant, values_in
from tests.games.routes import addresses, routes
from tests.games.table import Table

# They start from something that is given, and change nothing that is there.
ONLY_SUGGEST = {
    "ActionsForm",
    "CharacterForm",
    "ComposerForm",
    "ForkForm",
    "NameForm",
    "RetconForm",
    "TrialForm",
}
BOOKKEEPING = ("games_receipt", "django_session", "games_unsent", "django_cache")
A_WRITE = re.compile(r'\b(?:INSERT INTO|DELETE FROM|(?<!KEY )(?<!DO )(?<!FOR )UPDATE) "?(\w+)')


def tables_written(person, url, fields):
    with CaptureQueriesContext(connection) as queries:
        response = person.browser.post(url, fields)
    assert response.status_code < 500, url
    written = {table for query in queries for table in A_WRITE.findall(query["sql"])}
    return response, {table for table in written if not table.startswith(BOOKKEEPING)}


def acts_once(person, form):
    """Sends the form twice, agreeing if it asks, and takes it all back. Gives whether it wrote at all."""
    with transaction.atomic():
        response, written = tables_written(person, form.url, form.fields)
        if response.status_code == 200 and 'name="agreed"' in response.text:
            [form] = (each for each in forms_on(person, response) if "agreed" in each.fields)
            _, written = tables_written(person, form.url, form.fields)
        assert tables_written(person, form.url, form.fields)[1] == set(), f"{form.label} at {form.url}"
        transaction.set_rollback(True)
    return bool(written)


def django_forms_of(page):
    for context in page.context if isinstance(page.context, list) else [page.context] if page.context else []:
        yield from (each for each in context.flatten().values() if isinstance(each, forms.BaseForm))


@pytest.mark.django_db
@pytest.mark.parametrize("who", ["gm", "ash"])
def test_every_form_on_every_page_acts_once_and_an_edit_form_knows_its_version(who):
    table = Table("karma")
    plant(table)
    person, values = getattr(table, who), values_in(table.id, table.gm)
    person.user.is_staff = who == "gm"
    person.user.save()
    values["post_id"] = values["post_id"][:2]
    tried, wrote, versioned = set(), set(), set()
    pages = [route for route in routes(get_resolver().url_patterns) if not route.startswith("api/")]
    for path in (path for route in pages for path in addresses(route, values)):
        page = person.browser.get(path)
        if page.status_code != 200 or not page["Content-Type"].startswith("text/html") or page.streaming:
            continue
        for form in django_forms_of(page):
            if form.initial and type(form).__name__ not in ONLY_SUGGEST:
                assert isinstance(form, EditForm), f"{type(form).__name__} at {path} has no version."
                assert f'name="{form.version_name}"' in page.text, f"{path} does not send the version."
                versioned.add(type(form).__name__)
        for form in forms_on(person, page):
            assert "once" in form.fields, f"{form.label} at {path} has no key."
            kind = re.sub(r"\d+", "N", f"{form.url} {form.label} {form.fields.get('form')}")
            if kind not in tried and "logout" not in form.url:
                tried.add(kind)
                if acts_once(person, form):
                    wrote.add(form.label)
    # The walk does reach forms that write and forms that edit, so it would find one that acted twice.
    assert ({"Clone", "Hasten", "Make an invitation link"} if who == "gm" else {"Pass"}) <= wrote
    assert {"SettingsForm", "PaceForm"} <= versioned if who == "gm" else "AbsenceForm" in versioned


def test_every_template_gives_its_forms_their_tokens():
    """The walk cannot reach a form that shows only in some state of a campaign."""
    posting = re.compile(r'<form\b[^>]*method="post".*?</form>', re.DOTALL)
    found = [
        (path.name, form)
        for path in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.*")
        for form in posting.findall(path.read_text(encoding="utf-8"))
    ]
    assert len(found) > 60
    # The page of an outage sends a form again under the tokens that it came with. Unsubscribing needs no
    # account, and comes to the same however often it is done.
    without = {name for name, form in found if "{% form_tokens %}" not in form}
    assert without == {"error.html", "unsubscribe.html"}


def views(patterns):
    for each in patterns:
        yield from views(each.url_patterns) if isinstance(each, URLResolver) else [each.callback]


def test_every_post_of_the_api_takes_an_idempotency_key():
    endpoints = {getattr(view, "cls", None) for view in views(get_resolver().url_patterns)}
    posts = {each.__name__: each.post for each in endpoints if hasattr(each, "post")}
    wrapper = idempotent(lambda: None).__code__
    assert len(posts) > 50
    # These only work something out, and write nothing.
    assert {name for name, post in posts.items() if post.__code__ is not wrapper} == {
        "Moves",
        "NpcReadings",
        "PreviewPost",
        "Readings",
    }
