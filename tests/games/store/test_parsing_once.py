"""A write parses its text once, for its checks, its rendering and its notices."""

import pytest

from games import markup

TEXT = "She runs [[3d6]], @bo-player. [private=Bo]Psst.[/private]"


@pytest.fixture
def parsed(table, monkeypatch):
    texts, parse = [], markup.parse

    def noting(text, **options):
        texts.append(text)
        return parse(text, **options)

    monkeypatch.setattr(markup, "parse", noting)
    return texts


def test_a_post_is_parsed_once(table, parsed):
    table.ash.post(f"{TEXT} [action]Jump[/action]")
    assert parsed == [f"{TEXT} [action]Jump[/action]"]


def test_an_edit_parses_each_version_once(table, parsed):
    post = table.ash.post(TEXT)
    parsed.clear()
    table.ash.edit(post, f"{TEXT} More.")
    assert parsed == [TEXT, f"{TEXT} More."]


def test_publishing_parses_the_narration_once(table, parsed):
    table.gm.resolve(publish=True, narration=TEXT)
    parsed.clear()
    table.work()
    assert parsed.count(TEXT) == 1
