import pytest

from games.composing.readings import without_markup
from games.markup import in_character


@pytest.mark.parametrize(
    ("text", "story"),
    [
        ("I [b]swing[/b] at [color=red]it[/color].", "I swing at it ."),
        ("[quote=Bo]I shoot [quote]him[/quote] dead[/quote]\nI duck.", "I duck."),
        ("I duck. [ooc]Can I shoot?[/ooc] ((or stab)) [s]I run.[/s]", "I duck."),
        ("I duck [[1d20+3]] [roll=hit]1d6[/roll] [gmroll]1d4[/gmroll] [code]shoot[/code]", "I duck"),
        ("See https://example.com/shoot [img]https://example.com/a.png[/img]", "See"),
        ('I hit @Odo and @"Old Tom"', "I hit Odo and Old Tom"),
        ("[private=Bo]I stab him.[/private]", "I stab him."),
        ("[quote][private]I stab him.[/private][/quote] I wait.", "I wait."),
        ("[quote]never closed, [sic] so it shows", "never closed, [sic] so it shows"),
    ],
)
def test_only_the_story_is_left_and_each_word_keeps_its_place(text, story):
    left = without_markup(text)
    assert " ".join(left.split()) == story
    assert all(kept in (typed, " ") for kept, typed in zip(left, text, strict=True))


def test_each_stretch_names_its_innermost_secret():
    text = "a[private=Bo]b[private]c[/private]d[/private]e"
    found = [(text[each.start : each.end], each.secret) for each in in_character(text)]
    assert found == [("a", None), ("b", 0), ("c", 1), ("d", 0), ("e", None)]
