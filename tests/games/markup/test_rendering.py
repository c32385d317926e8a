"""What each tag looks like, and what happens to tags that are wrong."""

import pytest

from games.markup import MAX_NESTING, MarkupError, parse, render, tidy

REL = 'rel="nofollow noopener ugc"'


def html(text: str, **options) -> str:
    return "".join(fragment.html for fragment in render(parse(text), **options))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[i]Go [it's dark][/i] now", "<em>Go [it's dark]</em> now"),
        ("[B]a[/b][u]b[/U][s]c[/s][strike]d[/strike]", "<strong>a</strong><u>b</u><s>c</s><s>d</s>"),
        ("it's -- “so” --- (c)...\n\n\nnext", "it's -- “so” --- (c)...<br><br><br>next"),
        ("[sub]a[/sub][sup]b[/sup][font=Comic Sans]c[/font]", "<sub>a</sub><sup>b</sup>c"),
        ("a\n[hr]\n[h1]b[/h1]\n[center]c[/center]", 'a<hr><h3>b</h3><div class="align-center">c</div>'),
        ("[ooc]a[/ooc] ((b (c)))", '<span class="ooc">a</span> <span class="ooc">((b (c)))</span>'),
        ("[code]\n[b]<a>\n [[1d6]]\n[/code]", "<pre><code>[b]&lt;a&gt;\n [[1d6]]</code></pre>"),
        ("[spoiler=It's Bo]a[/spoiler]", "<details><summary>It's Bo</summary><div>a</div></details>"),
        ("[list]\n[*]a\n[*]b\n[/list]", "<ul><li>a</li><li>b</li></ul>"),
        ("[list=1][li]a[list][*]b[/list][/li][/list]", '<ol type="1"><li>a<ul><li>b</li></ul></li></ol>'),
        (
            "[table]\n[tr][th]a[/th][/tr]\n[tr][td]b[td]c[/table]",
            '<div class="scrolls"><table><tbody><tr><th>a</th></tr><tr><td>b</td><td>c</td></tr>'
            "</tbody></table></div>",
        ),
        ("[url=example.org/a?b=1&c=2]a[/url]", f'<a href="https://example.org/a?b=1&amp;c=2" {REL}>a</a>'),
        ("[url]/c/1/[/url]", f'<a href="/c/1/" {REL}>/c/1/</a>'),
        ("[email]bo@example.org[/email]", f'<a href="mailto:bo@example.org" {REL}>bo@example.org</a>'),
        (
            "(www.example.org/a_(b)).",
            f'(<a href="https://www.example.org/a_(b)" {REL}>www.example.org/a_(b)</a>).',
        ),
        ("[img width=200]/p/a.png[/img]", '<img src="/p/a.png" alt="" width="200" loading="lazy">'),
        ("[img=/p/a.png]A map[/img]", '<img src="/p/a.png" alt="A map" loading="lazy">'),
    ],
)
def test_tags_render(text, expected):
    assert html(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[b]a[i]b[/b]c[/i]", "<strong>a<em>b</em></strong><em>c</em>"),
        ("[quote][b]a[/quote]b[/b]", "<blockquote><strong>a</strong></blockquote><strong>b</strong>"),
        ("[b]a[quote]b[/b][/quote]c", "<strong>a<blockquote>b</blockquote></strong>c"),
        ("[list][b][*]a[*]b[/b][/list]", "<ul><li><strong>a</strong></li><li><strong>b</strong></li></ul>"),
        ("[list]a[*]b[/list]", "<ul><li>a</li><li>b</li></ul>"),
    ],
)
def test_overlapping_tags_are_mended(text, expected):
    assert html(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "[b]never closed",
        "never opened[/i]",
        "[blink]a[/blink] [4] [[some words]] [[R2D2]] [i think] [*] [td]a[/td] f((a)",
        "[url=javascript:alert(1)]a[/url]",
        "[url=//example.org]a[/url]",
        "[url=/\\example.org]a[/url]",
        "[img]data:image/png;base64,AA[/img]",
        "[img]mailto:bo@example.org[/img]",
    ],
)
def test_unknown_unmatched_and_unsafe_tags_stay_as_text(text):
    assert html(text) == text


def test_a_spoiler_in_a_quote_in_a_spoiler_renders():
    spoiler = "<details><summary>Spoiler</summary><div>{}</div></details>".format
    text = "[spoiler][quote][spoiler]a[/spoiler][/quote][/spoiler]"
    assert html(text) == spoiler(f"<blockquote>{spoiler('a')}</blockquote>")


@pytest.mark.parametrize(
    "argument",
    [
        "=Old Ash",
        " author=Old Ash link=topic=1.msg2 date=1500000000",
        '="Old Ash" post_id=4 time=1500000000 user_id=2',
        "=Old Ash;12345",
        '="Old Ash, post: 12, member: 3"',
        " name='Old Ash' timestamp='1500000000'",
    ],
)
def test_a_quote_from_any_forum_names_its_author(argument):
    assert html(f"[quote{argument}]a[/quote]") == "<blockquote><cite>Old Ash</cite>a</blockquote>"


@pytest.mark.parametrize(
    ("tag", "value", "expected"),
    [
        ("color", "DarkRed", "color-red"),
        ("color", '"#00f"', "color-blue"),
        ("color", "008000", "color-green"),
        ("color", "rgb(255, 215, 0)", "color-yellow"),
        ("color", "silver", "color-grey"),
        ("color", "white", None),
        ("color", "chip", None),
        ("size", "14pt", "size-large"),
        ("size", "150", "size-large"),
        ("size", "85", "size-small"),
        ("size", "7", "size-huge"),
        ("size", "3", None),
    ],
)
def test_colours_and_sizes_become_the_nearest_class(tag, value, expected):
    assert html(f"[{tag}={value}]a[/{tag}]") == (f'<span class="{expected}">a</span>' if expected else "a")


def test_chips_go_in_as_given_and_cannot_be_typed():
    chip = '<span class="chip" tabindex="0">4</span>'
    assert html('[[1d6]] <span class="chip">', chips=[chip]) == chip + ' &lt;span class="chip"&gt;'


def test_only_known_names_become_links():
    expected = f'<a class="mention" href="/u/bo" {REL}>@Old BO</a> @Cy'
    assert html('@"Old BO" @Cy', mentions={"old bo": "/u/bo"}) == expected


def test_search_text_keeps_words_in_neighbouring_blocks_apart():
    (fragment,) = render(parse("[list][*]a[*][b]b[/b]c[/list][roll=Aim]1d6[/roll]"), chips=["<span></span>"])
    assert fragment.text.split() == ["a", "bc", "Aim", "1d6"]


@pytest.mark.parametrize("tag", ["b", "quote", "note"])
def test_nesting_has_a_limit(tag):
    def nested(depth: int) -> str:
        return f"[{tag}]" * depth + "a" + f"[/{tag}]" * depth

    assert "a" in html(nested(MAX_NESTING))
    with pytest.raises(MarkupError, match="nested"):
        parse(nested(MAX_NESTING + 1))


def test_tidying_changes_only_line_ends_and_what_cannot_be_stored():
    assert tidy("\ufeff it's\r\n\r— a\0\ud800  b \n") == "it's\n\n— a  b"


def test_styles_carried_across_items_cannot_multiply_the_page():
    text = "[list]" + "[b]" * 30 + "[*]a" * 3000 + "[/b]" * 30 + "[/list]"
    assert len(html(text)) < 10 * len(text)
