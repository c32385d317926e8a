"""Search and mentions in scripts other than English's."""

from selectolax.lexbor import LexborHTMLParser

from games.reads.excerpt import excerpt
from games.store.search_words import chunks

# A post, a search that finds it, and what is marked.
FOUND = [
    ("東京の地図がある", "東京", "東京"),
    ("我们去北京看长城。", "长", "长"),
    ("ﾄﾞﾗｺﾞﾝとOrcが来た", "ドラゴン orc", "ﾄﾞﾗｺﾞﾝ Orc"),
    ("서울에서 만나자", "서울", "서울"),
    ("Он убил Дракона ёлкой", "драконы елка", "Дракона ёлкой"),
    ("قرأ الْكِتَابَ أحمد", "كتاب احمد", "الْكِتَابَ أحمد"),
    ("ראיתי את הַדְּרָקוֹן", "דרקון", "הַדְּרָקוֹן"),
    ("Søren met Łucja at the cafe\u0301", "soren lucja café", "Søren Łucja cafe\u0301"),
    ("“It’s−2—Ugluk’s…”", "ugluk", "Ugluk"),
    ("a sabre/buckler", "buckler", "buckler"),
    ("he fell.Gorbag ran", "Gorbag", "Gorbag"),
    ("<whistles softly> & goes", '"whistle softly"', "whistles softly"),
    ("a **mith**ril [coat](/armour)", "mithril -armour", "mithril"),
]


def test_a_word_in_any_script_is_found_and_marked(table):
    posts = [table.ash.post(text, thread="ooc")["id"] for text, _, _ in FOUND]
    table.ash.post("関東。京都の地図 [private]東京[/private]")
    for post, (_, words, marked) in zip(posts, FOUND, strict=True):
        assert table.bo.finds(words) == [post], words
        marks = LexborHTMLParser(table.bo.open("search/", q=words).text).css("main mark")
        assert " ".join(each.text() for each in marks) == marked


def test_a_phrase_has_its_small_words_and_any_form_of_the_others(table):
    king, other = (table.ash.post(each)["id"] for each in ("Kings of the hills", "A king in a hill"))
    assert table.bo.finds('"king of the hill"') == table.bo.finds("of") == [king]
    assert sorted(table.bo.finds("hill")) == [king, other]


def test_the_end_of_a_long_post_without_spaces_is_found(table):
    post = table.ash.post("他的书和她的笔。" * 1500 + "龙的宝藏")
    assert table.bo.finds("龙的宝藏") == [post["id"]]
    assert all(each.endswith("。") for each in chunks(["他的书和她的笔。" * 1500]))


def test_an_excerpt_is_the_escaped_words_around_the_first_find():
    shown = excerpt("so " * 100 + "<b>key</b> " + "on " * 100, ["keys"])
    assert "&lt;b&gt;<mark>key</mark>&lt;/b&gt;" in shown
    assert (shown[0], shown[-1], len(shown) < 200) == ("…", "…", True)
    assert excerpt("Ash שלום", ["שלום"]).startswith("\N{RIGHT-TO-LEFT MARK}")


def test_a_name_in_any_script_is_a_mention(table):
    for name in ("Ярослав", "美咲", "美咲子", "Søren", "민수", "שרה"):
        table.person(f"p{len(name)}{ord(name[0])}").join(name)
    text = "@ярослав, こんにちは@美咲さん、＠美咲子は @Ashさん @soren @민수님 @שָׂרָה @Ashes @誰かさん a@Bo"
    post = table.bo.post(text)
    page = LexborHTMLParser(table.cy.see(post)["html"])
    links = page.css("a.mention")
    assert [each.text() for each in links] == [
        f"@{name}" for name in ("ярослав", "美咲", "美咲子", "Ash", "soren", "민수", "שָׂרָה")
    ]
    assert len({each.attrs["href"] for each in links}) == 7
    assert page.body.text() == text.replace("＠", "@")
