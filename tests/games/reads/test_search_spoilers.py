"""Search finds what is inside a spoiler, and does not open it."""

import pytest
from selectolax.lexbor import LexborHTMLParser

FILLER = "and so on " * 1200


@pytest.mark.parametrize(
    "text",
    [
        "Who did it? [spoiler=Culprit]The but[b]ler[/b], with a candlestick.[/spoiler] Guess.",
        "Who did it? [sblock][spoiler]Not her.[/spoiler] The butler, \x0f with a candlestick.[/sblock]",
        "Who did it? [spoiler]Well. [private=Bo]The butler,[/private] with a candlestick.[/spoiler]",
        f"Who did it? [spoiler]{FILLER}[quote]The butler, with a candlestick.[/quote][/spoiler]",
    ],
    ids=["plain", "nested", "around a secret", "over two rows"],
)
def test_an_excerpt_keeps_a_spoiler_shut(table, text):
    def excerpt(word):
        return LexborHTMLParser(table.bo.open("search/", q=word).text).css_first("main .prose").text()

    post = table.ash.post(text)
    assert table.bo.finds("butler") == [post["id"]]
    assert "spoiler" in excerpt("butler")
    assert "Who did it" in excerpt("who")
    for shown in excerpt("butler"), excerpt("who"):
        assert "butler" not in shown
        assert "candlestick" not in shown
