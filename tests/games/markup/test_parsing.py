"""The rolls, actions, mentions and pictures that a post holds."""

import pytest

from games.markup import Action, Mention, Picture, RollTag, parse


def test_every_roll_tag_is_found_in_order():
    text = '[[1d20+@dex]] [roll]4dF[/roll] [ROLL="To hit"] d% [/roll] [note][dice=Ow]2D6[/dice][/note]'
    assert parse(text).rolls == (
        RollTag("1d20+@dex", "", None),
        RollTag("4dF", "", None),
        RollTag("d%", "To hit", None),
        RollTag("2D6", "Ow", 0),
    )


def test_a_broken_roll_is_passed_on_whole_for_the_dice_to_refuse():
    assert [roll.notation for roll in parse("[[1d20+]] [roll]oops[/roll]").rolls] == ["1d20+", "oops"]


@pytest.mark.parametrize(
    "text",
    [
        "[4] [[4]] [[some words]]",
        "[code][[1d6]][/code]",
        "[quote][[1d6]] [roll]1d6[/roll] [gmroll]1d6[/gmroll] [note][[1d6]][/note][/quote]",
    ],
)
def test_nothing_else_rolls(text):
    assert parse(text).rolls == ()


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("[action] shoot [b]Guard[/b] [/action]", [Action("shoot Guard", None)]),
        ("[action]hit [roll=Aim]1d20[/roll] @Bo[/action]", [Action("hit 1d20 @Bo", None)]),
        ("[action]go [note]and steal[/note] north ((brb))[/action]", [Action("go north", None)]),
        ("[action]a[/action][note][action]b[/action][/note]", [Action("a", None), Action("b", 0)]),
        ("So. [action]run\naway", [Action("run\naway", None)]),
        ("[note][action]hide[/note] Hello", [Action("hide", 0)]),
        ("[b][action]run[/b] away[/action]", [Action("run away", None)]),
        ("((use the [action] tag)) [action]run[/action]", [Action("run", None)]),
        ("[quote][action]a[/action][/quote][ooc][action]b[/action][/ooc][code][action]c[/code]", []),
        ("[b]speech[/b]", []),
    ],
)
def test_actions_are_plain_text(text, actions):
    assert list(parse(text).actions) == actions


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("[b]Run[/b] I say, [b]and hide[/b] [quote][b]no[/b][/quote]", Action("Run and hide", None)),
        ("[b]Halt![/b] [action]shoot[/action]", Action("shoot", None)),
        ("[note][b]steal[/b][/note] [b]wave[/b]", Action("wave", None)),
        ("[note][b]steal[/b][/note]", Action("steal", 0)),
    ],
)
def test_bold_text_can_be_the_action(text, action):
    assert parse(text, bold_is_action=True).actions == (action,)


def test_mentions_are_found_only_in_prose():
    text = (
        '@Ash, @"Old Bo" and @zoë.k. [note]@Cy[/note] bo@example.org https://example.org/?@a '
        "[[1d6+@dex]] [quote]@b[/quote] [code]@c[/code] [url=/a]@d[/url]"
    )
    expected = (Mention("Ash", None), Mention("Old Bo", None), Mention("zoë.k", None), Mention("Cy", 0))
    assert parse(text).mentions == expected


def test_pictures_know_their_secret():
    text = "[img]/a.png[/img][note][img]https://example.org/b.png[/img][/note]"
    assert parse(text).pictures == (Picture("/a.png", None), Picture("https://example.org/b.png", 0))
