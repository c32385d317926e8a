"""A quote shows nobody more than the original did, and cannot reach into the reply."""

import pytest

from games.markup import MAX_NESTING, literal, parse, quotable, quote, render


def words(text: str) -> str:
    return "".join(fragment.text for fragment in render(parse(text))).strip()


def test_a_quote_drops_secrets_and_shows_rolls_as_text():
    source = "[b]Hi[/b]\n\n[private=Bo]key[/private]\n\n[gmroll]1d6[/gmroll] [[1d20]]"
    assert quotable(source, ["1d6 = 2", "1d20 [14] = 14"]) == "[b]Hi[/b]\n\n1d20 [14] = 14"


def test_an_open_action_is_closed():
    assert quotable("[action]run", []) == "[action]run[/action]"


@pytest.mark.parametrize(
    "source", ["a[/quote] [[1d6]]", "[/qu[note]x[/note]ote]", "[quote]a", "[code]a", "((a"]
)
def test_a_quoted_post_cannot_reach_into_the_reply(source):
    reply = parse(quote("Ash", quotable(source, ["[[1d6]]"])) + "[[1d4]] [code]x[/code] :))")
    assert [roll.notation for roll in reply.rolls] == ["1d4"]
    assert render(reply)[0].html.count("<blockquote>") == 1


def test_replies_to_replies_never_reach_the_nesting_limit():
    source = "[spoiler]" * MAX_NESTING + "deep" + "[/spoiler]" * MAX_NESTING
    assert "deep" in words(quote("Ash", quotable(source, [])))
    for turn in range(MAX_NESTING + 1):
        source = quote("Ash", quotable(source, [])) + f"reply {turn}"
    assert source.count("[/quote]") == 3


@pytest.mark.parametrize("name", ['Ash [GM] "the" Bold', "[/quote]", "a;1", "R&amp;D", "'Bo'", "a date=1"])
def test_any_author_can_be_quoted(name):
    assert words(quote(name, "hi")) == f"{name}\nhi"


def test_literal_text_shows_as_it_is():
    text = "[b]a[/b] [[1d6]] [private] ((b)) @Bo"
    document = parse(literal(text))
    assert words(literal(text)) == text
    assert (document.rolls, document.mentions) == ((), ())


def test_a_rolls_faces_need_no_escaping():
    assert literal("3d6 [6 5 4]") == "3d6 [6 5 4]"
