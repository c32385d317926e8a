"""Prose is read as a move that the character can make, or as none."""

from fractions import Fraction

import pytest

HAMMER = "Hrolf spits, steps over Odo and brings the hammer down on the cracked one."
LURKER = '\n[[characters]]\nname = "Lurker"\nnpc = true\nhidden = true\npools = { hp = 1 }\n'


def actions(found):
    return [each.action for each in found.readings]


@pytest.mark.parametrize(
    ("name", "text", "action"),
    [
        ("Hrolf", HAMMER, "attack Skeleton 2 with Warhammer"),
        ("Sefa", "An arrow for the skeleton with the bow.", "attack Skeleton 1 with Bow and Quiver"),
        ("Sefa", "firebal at the necro", "cast Fireball at Necromancer"),
        ("Sefa", "cast fireball at the one with the sword", "cast Fireball at Skeleton 2"),
        (
            "Hrolf",
            "I smash the second skeleton, or the other if it is down.",
            "attack Skeleton 2 with Warhammer or Skeleton 1",
        ),
        ("Ilse", "Ilse sprays the dog with a long burst.", "shoot Hound auto"),
        ("Ilse", "I shoot raiders 1 and 2.", "shoot Raider 1 and Raider 2"),
        ("Ilse", "She fires three rounds at their leader.", "shoot Sergeant Kroll semi 3"),
        ("Ilse", "She drops to a knee and puts three rounds into Raider 2.", "shoot Raider 2 semi 3"),
        ("Dom", "Dom sneaks into the ticket hall.", "sneak Ticket Hall"),
        ("Dom", "He swings the axe at Kroll’s neck.", "strike Sergeant Kroll neck"),
        ("Tallow", "I let Chan fade, then stab the Enforcer.", "attack Enforcer stop chan"),
        ("Pip", "Pip drinks her potion.", "healing potion Pip"),
        ("Yara", "“Hold still.” Yara heals Corwin’s wounds with a spell.", "cure wounds Corwin"),
    ],
)
def test_a_move_is_found_in_a_sentence(read, name, text, action):
    assert actions(read(name, text))[0] == action


@pytest.mark.parametrize(
    "text",
    [
        "“Shoot Raider 1!”",
        "'I shoot Raider 1,' Dom jokes.",
        "I do not shoot Raider 1.",
        "Next turn I will shoot Raider 1.",
        "Can I shoot Raider 1 from here?",
        "Teague shoots Raider 1.",
        "Teague, shoot Raider 1",
        "I shoot Raider 1 a nasty grin.",
        "Dom remembers shooting raiders as a boy.",
        "",
        "…",
    ],
)
def test_what_is_only_said_denied_planned_or_anothers_is_no_move(read, text):
    found = read("Dom", text)
    assert actions(found)[0] == ""
    assert not found.sure


def test_the_action_is_found_in_a_post_of_several_paragraphs(read):
    post = (
        "The crypt stinks of wet bone. Last turn the Troll nearly took his head off.\r\n\r\n"
        "“Sefa, shoot the archer!” he bellows. He could run, but his father never ran.\r\n\r\n"
        "Hrolf swings his warhammer at Skeleton 2.\r\n\r\nOOC: sorry I'm late, does Slayer count here?"
    )
    assert actions(read("Hrolf", post))[0] == "attack Skeleton 2 with Warhammer"


def test_a_reading_has_plain_words_odds_and_the_words_that_it_came_from(read):
    found = read("Hrolf", HAMMER)
    first = found.readings[0]
    assert found.sure
    assert (first.words, first.odds) == ("Attack Skeleton 2 with the Warhammer", Fraction(7, 10))
    assert [HAMMER[start:end] for start, end in first.marks] == ["brings", "hammer", "cracked one"]


def test_it_is_not_sure_which_of_two_is_meant(read):
    found = read("Sefa", "I shoot a skeleton.")
    assert not found.sure
    assert {f"attack Skeleton {n} with Bow and Quiver" for n in (1, 2)} <= set(actions(found))


@pytest.mark.parametrize(
    ("name", "action", "spellings"),
    [
        ("Ilse", "shoot Raider 2 auto", ["shoot Raider 2 auto with N13", "FIRE raider 2 auto"]),
        ("Ilse", "shoot Raider 1 and Raider 2", ["shoot Raider 1 semi 2 and Raider 2 with N13"]),
        ("Dom", "plant Breaching Charge on Cold Store", ["set charge on cold store timer 2"]),
        ("Odo", "cast Healing Touch at Odo", ["cast Healing Touch", "use Healing Touch on Odo"]),
        ("Hrolf", "check str", ["check strength", "check str to lift the lid"]),
        ("Hrolf", "attempt Troll str", ["attempt Troll strength basic"]),
        (
            "Mauler",
            "attack Enforcer leg",
            ["hit Enforcer in the leg", "attack Enforcer leg with Spiked knuckles"],
        ),
        ("Mauler", "press 250", ["lift 250 pounds"]),
        ("Tallow", "attack Enforcer with Pistol (firearm x6, max 40)", ["shoot Enforcer"]),
    ],
)
def test_a_typed_move_reads_as_itself_in_one_spelling(read, name, action, spellings):
    for each in action, *spellings:
        found = read(name, each)
        assert (actions(found), found.sure) == ([action], True), each


@pytest.mark.parametrize("text", ["I open up on Raider 1 with my rifle.", "shoot Raider 1"])
def test_a_move_that_cannot_be_made_says_why(read, text):
    found = read("Ilse", text)
    assert not found.cannot
    empty = '\n[[characters]]\nname = "Vic"\nitems = ["N13"]\npools = { ammo = 0 }\n'
    found = read("Vic", text, empty)
    assert "empty" in found.cannot
    assert not found.sure
    assert not any(each.startswith("shoot") for each in actions(found))


@pytest.mark.parametrize(
    "text", ["I smash the Lurker.", "attack Lurker", "I hit whoever is nearly dead.", "I hit the lurkr"]
)
def test_a_hidden_npc_changes_no_reading(read, text):
    assert read("Hrolf", text, LURKER) == read("Hrolf", text)


def test_a_gms_own_entry_needs_no_setup(read):
    more = """
[[characters]]
name = "Wren"
items = ["Frostbrand Sabre", "Breath of Zorvath"]

[[entries]]
name = "Frostbrand Sabre"
kind = "item"
aim = "foe"
success = "target hp -1d8"

[[entries]]
name = "Breath of Zorvath"
kind = "spell"
text = "A cloud of poison chokes one foe."
aim = "foe"
success = "target hp -1d8"
"""
    assert actions(read("Wren", "I slash the wolf with my sword.", more))[0] == "frostbrand sabre Dire Wolf"
    gas = "Wren conjures a toxic cloud around Rusk."
    assert actions(read("Wren", gas, more))[0] == "breath of zorvath Captain Rusk"


def test_mere_talk_is_offered_no_move(read):
    assert actions(read("Sefa", "“What a dreadful place,” Sefa says.")) == [""]
