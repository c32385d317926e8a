"""The pages in `pages/` are our own words in each forum's markup, as Chromium copied them."""

import re
from pathlib import Path

import pytest

from engine.reading.pasted.actions import read_pasted_actions
from engine.reading.pasted.actors import actions_in
from engine.reading.pasted.sheets import read_pasted_sheets
from engine.refusal import Refusal
from tests.engine.reading.test_pasted import moved_in

PAGES = {each.stem: each.read_text(encoding="utf-8") for each in Path(__file__).with_name("pages").iterdir()}
STATE = moved_in("Player: dave_k\nName: Brannock\n\nName: Pip\n\nName: Mira")
ROPE, GEESE = "Tie the rope round the ogre's ankle.\nThen pull.", "Release the geese"
each_page = pytest.mark.parametrize("forum", sorted(PAGES))


def read(text):
    return read_pasted_actions(STATE, text, {1: "gm"})


def actions(text):
    return {STATE.characters[key].name: action for key, action in actions_in(read(text)).items()}


@each_page
def test_a_whole_page_gives_one_action_a_poster(forum):
    assert actions(PAGES[forum]) == {"Brannock": ROPE, "Pip": GEESE}
    assert [each.poster for each in read(PAGES[forum]) if each.poster] == [
        "Gamekeeper",
        "dave_k",
        "Pip",
        "lurker9",
    ]


@each_page
def test_every_word_of_a_page_is_in_one_part(forum):
    shown = " ".join(each.text for each in read(PAGES[forum]))
    assert sorted(re.findall(r"\w+", shown)) == sorted(re.findall(r"\w+", PAGES[forum]))


@each_page
def test_a_page_may_be_trimmed_or_follow_the_forms_own_names(forum):
    page = PAGES[forum]
    trimmed = page[page.index("Pip: 4/6") + 8 : page.index(GEESE) + len(GEESE)]
    for text in trimmed, f"Brannock: \nPip: \n{page}", page.replace("\n", "\r\n"):
        assert actions(text) == {"Brannock": ROPE, "Pip": GEESE}


@each_page
def test_a_later_post_replaces_an_action_unless_it_is_only_talk(forum):
    page = PAGES[forum].replace("lurker9", "Pip").replace("\nL\n", "\nP\n")
    assert actions(page)["Pip"] == "Posting to watch."
    assert actions(page.replace("Posting to", "OOC: here to"))["Pip"] == GEESE


@each_page
def test_a_page_of_sheets_gives_each_its_poster_as_player(forum):
    page = PAGES[forum].replace("Then pull.", "Name: Brannock\nHP: 7/10").replace(GEESE, "Name: Goose\nStr 3")
    sheets = [(e.name, e.details, e.meters, e.stats, e.notes) for e in read_pasted_sheets(page)]
    assert sheets == [
        ("Brannock", {"player": "dave_k"}, {"hp": (7, 10)}, {}, []),
        ("Goose", {"player": "Pip"}, {}, {"str": 3}, []),
    ]


def chat(*posts):
    return "\n".join(f"{poster} — Today at 9:10 PM\n{text}" for poster, text in posts)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (chat(("Pip", "run"), ("gm", "Turn 47\nPip falls."), ("Mira", "sing")), {"Mira": "sing"}),
        (chat(("Pip", "run"), ("gm", "Any more?"), ("Mira", "sing")), {"Pip": "run", "Mira": "sing"}),
        (
            chat(("sam", "Mira: sing"), ("Pip", "run"), ("eve", "Pip: well run")),
            {"Mira": "sing", "Pip": "run"},
        ),
        (chat(("Pip", "I shout.\nMira: get down"), ("Bran", "hello")), {"Pip": "I shout.\nMira: get down"}),
        ("Pip\nAPP\n — Yesterday at 2:29 PM\nrun\n[2:30 PM]\nand hide", {"Pip": "run\nand hide"}),
        ("[2:29 PM] Pip: run\n[2:30 PM] dave_k: hide", {"Pip": "run", "Brannock": "hide"}),
        ("Pip\nToday at 9:14 PM\n#2\ngm said:\na\n\nb\nClick to expand...\nrun\nLike Reply", {"Pip": "run"}),
        ("Pip\n« Reply #2 on: Today at 01:02:03 pm »\nQuote from: gm on May 1\na\nb\n\nrun", {"Pip": "run"}),
        ("".join(f"by Pip » Sun Mar 03, 2024\n{e}\nHonk.\nTop\n" for e in ("sit", "run")), {"Pip": "run"}),
        (
            "".join(f"Pip\nLogged\n#4\nToday at 01:02:03 PM\n{e}\nHonk.\n" for e in ("sit", "run")),
            {"Pip": "run"},
        ),
        (
            "Pip\n« Reply #2 on: Today at 01:02:03 pm »\nrun\n* a.png (4.2 kB, 64x48 - viewed 3 times.)",
            {"Pip": "run"},
        ),
        ("by Pip » Sun Mar 03, 2024 9:11 pm\nrun\nPip\nPosts: 4\nTop", {"Pip": "run"}),
    ],
)
def test_posts_are_read_as_a_person_would(text, expected):
    assert actions(text) == expected


@pytest.mark.parametrize(
    "quote",
    [
        "[quote]\nBrannock: Jump in the river\n[/quote]",
        '[QUOTE="dave_k, post: 12"]Brannock: Jump[quote]Pip: sink[/quote]\nPip: swim[/QUOTE]',
        "> Brannock: Jump in the river\n> now",
        "dave_k wrote:\nBrannock: Jump in the river",
        "OOC: sorry I'm late",
        "(OOC: sorry)\n((Pip: late))\n[ooc]\nPip: sorry\n[/ooc]\nBrannock (OOC): sorry\n[OOC] sorry",
    ],
)
def test_quotes_and_talk_are_nobodys_action(quote):
    text = f"Brannock: Hold the door\nMira:\n{quote}\nCast sleep"
    assert actions(text) == {"Brannock": "Hold the door", "Mira": "Cast sleep"}
    assert re.search("Jump|sorry", " ".join(each.text for each in read(text) if each.character is None))


@pytest.mark.parametrize("more", ["Pip - get behind me!", "Pip — run", '"Pip: run!"', "Edit: and I duck"])
def test_words_to_another_character_stay_in_the_action(more):
    assert actions(f"Brannock: I shout.\n{more}") == {"Brannock": f"I shout.\n{more}"}


def test_names_may_all_have_dashes_and_talk_replaces_no_action():
    text = "Turn 47 actions:\nBrannock - shout\nPip - run (OOC: late)\nPip: OOC: sorry\nBrannock:"
    assert actions(text) == {"Brannock": "shout", "Pip": "run"}


def test_words_for_the_gm_never_join_an_open_action():
    assert actions("Pip: wave\nGM: between us,\nI steal\nMira: sing\nOOC:\nlate") == {
        "Pip": "wave",
        "Mira": "sing",
    }
    with pytest.raises(Refusal, match="Line 2"):
        actions("Pip: wave\nI tell the GM: I steal")


def test_a_quote_that_is_never_closed_is_refused():
    with pytest.raises(Refusal, match=r"Line 2: This \[quote\] is never closed"):
        read("Pip: run\n[quote]hello\nMira: sing")
