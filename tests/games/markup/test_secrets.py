"""Secrets reach only their own fragments, and fail closed."""

import pytest

from games.markup import MarkupError, Part, RollTag, Secret, parse, render


def seen(text: str, *secrets: int) -> str:
    return "".join(f.html for f in render(parse(text)) if f.secret is None or f.secret in secrets)


def test_two_secrets_side_by_side_keep_their_own_audiences():
    text = "[private=Bo]one[/private] [private=Cy]two[/private]"
    assert parse(text).secrets == (Secret(("Bo",), None), Secret(("Cy",), None))
    assert seen(text) == ""
    assert seen(text, 0) == '<div class="secret"><div class="secret-label">Private to Bo</div>one</div>'
    assert seen(text, 1) == '<div class="secret"><div class="secret-label">Private to Cy</div>two</div>'


@pytest.mark.parametrize(
    ("opener", "names"),
    [
        ("[private=Ash, Old Bo]", ("Ash", "Old Bo")),
        ('[private="Ash", "Bo"]', ("Ash", "Bo")),
        ('[private="Ash,Bo"]', ("Ash", "Bo")),
        ("[private=“Ash”; ‘Bo’]", ("Ash", "Bo")),
        ("[private='Ash', 'Bo']", ("Ash", "Bo")),
        ('[private=@Ash, @"Old Bo"]', ("Ash", "Old Bo")),
        ("[private=O'Neil, D'Arcy]", ("O'Neil", "D'Arcy")),
        ("[ PRIVATE = a ]", ("a",)),
        ("[private to=Tom]", ("Tom",)),
        ("[private to Tom]", ("Tom",)),
        ("[private Tom]", ("Tom",)),
        ("[private=]", ()),
        ("[private]", ()),
    ],
)
def test_names_are_read_however_they_are_spelt(opener, names):
    assert parse(f"{opener}x[/private]").secrets == (Secret(names, None),)


@pytest.mark.parametrize("tag", ["whisper", "note", "gm", "secret"])
def test_other_forums_secret_tags_are_secret(tag):
    assert seen(f"[{tag}]x[/{tag}][{tag}=Bo]y[/{tag}]") == ""


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("[private=Bo]the key is under the mat", r"\[private=Bo\] is never closed"),
        ("[private=Bo]key[/privte]", "never closed"),
        ("[private to Bo: the key]", "never closed"),
        ("the key[/private]", "never opened"),
        ("[privte=Bo]the key[/private]", "never opened"),
        ("[note Bo]the key[/note]", "never opened"),
        ("[private=Bo the key[/private]", "missing its"),
        ("[private=Bo]the key[/private", "missing its"),
        ("[private=Bo]the key[/note]", "is closed by"),
        ("[code]a [private]key[/private] [code]b[/code]", "still open"),
        ("[code][private][/code]key[/private]", "never opened"),
        ("[table][private][tr][td]key[/td][/tr][/private][/table]", "inside one"),
        ("[gmroll]1d20[note]+5[/note][/gmroll]", "one roll"),
    ],
)
def test_a_doubtful_secret_is_refused_with_the_reason(text, reason):
    with pytest.raises(MarkupError, match=reason):
        parse(text)


@pytest.mark.parametrize(
    "frame",
    [
        "[quote]{}[/quote]",
        '[quote="{}"]a[/quote]',
        "[spoiler={}]a[/spoiler]",
        "[url]https://example.org/{}[/url]",
        "[url=https://example.org/{}]a[/url]",
        "[img]https://example.org/{}.png[/img]",
        "https://example.org/{}",
        "[roll]1d20{}[/roll]",
        "[roll={}]1d20[/roll]",
        "[[1d20 {}]]",
        "[table][tr][td]{}[/td][/tr][/table]",
        "[list]{}[*]a[/list]",
        '@"{}"',
        "[code]{}",
    ],
)
def test_a_secret_inside_any_other_tag_stays_secret(frame):
    text = frame.format("[private=Bo]KEY[/private]")
    assert "KEY" not in seen(text)
    assert "KEY" in seen(text, 0)
    assert not parse(text).rolls


def test_a_secret_tag_in_closed_code_is_text():
    assert seen("[code][private=Bo]x[/code]") == "<pre><code>[private=Bo]x</code></pre>"


def test_everyday_words_in_brackets_are_prose():
    text = "[Note: away on Monday] [secret door] [notes]"
    assert seen(text) == text


def test_a_closing_tag_in_a_secret_closes_nothing_outside_it():
    text = "[quote]a[private][/quote]b[/private]c[/quote]"
    assert seen(text) == "<blockquote>ac</blockquote>"


def test_parts_are_cut_at_each_secrets_own_tags():
    document = parse("a[note=Bo]b[gm]c[/gm][/note]d")
    assert document.secrets == (Secret(("Bo",), None), Secret((), 0))
    assert document.parts == (
        Part("a", None),
        Part("[note=Bo]b", 0),
        Part("[gm]c[/gm]", 1),
        Part("[/note]", 0),
        Part("d", None),
    )


@pytest.mark.parametrize(
    ("text", "without"),
    [
        ("A\n\n{0}\n\nB", "A\n\nB"),
        ("A\n{0}\n\n{0}\nB", "A\n\nB"),
        ("A {0} B", "A B"),
        ("{0}\n\nA\n\n{0}", "A"),
        ("A\n\n[b]{0}[/b]\n\nB", "A\n\nB"),
        ("A\n\n{0}\n\n[quote]B[/quote]", "A\n\n[quote]B[/quote]"),
        ("[quote]B\n{0}[/quote]\n{0}\nA", "[quote]B[/quote]\nA"),
    ],
)
def test_a_hidden_secret_leaves_no_gap(text, without):
    assert seen(text.format("[note]x[/note]")) == seen(without)


def test_a_gm_roll_is_a_nameless_secret_holding_one_roll():
    document = parse(
        "[gmroll=Spot, again]1d20[/gmroll][secret]2d6 + 1[/secret][secret]3d6 rats wait[/secret]"
    )
    assert document.secrets == (Secret((), None),) * 3
    assert document.rolls == (RollTag("1d20", "Spot, again", 0), RollTag("2d6 + 1", "", 1))


def test_a_secrets_label_is_plain_text():
    (fragment,) = render(parse("[note]x[/note]"), secret_labels=["<b>Bo"])
    assert "&lt;b&gt;Bo" in fragment.html
    assert fragment.text.strip() == "x"
