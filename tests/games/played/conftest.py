import pytest

from tests.games.played.remote import Visitor


@pytest.fixture
def visitor(browser, site):
    """Makes people with a browser each. Their consoles must stay clean."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    made = []

    def make(name, **context):
        made.append(Visitor(browser, site, name, **context))
        return made[-1]

    yield make
    for each in made:
        each.context.close()
    assert [problem for each in made for problem in each.problems] == []
