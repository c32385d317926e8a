"""A turn under a pack reads as a story, from its events alone."""

import re

import pytest

from engine.commands.wording import NoteWording
from engine.events import fold
from engine.events.ruling import Usage
from engine.history.renaming.replacement import Replacement
from engine.play.plain_text import report_lines
from engine.play.report import report
from engine.play.splitting import split_all
from engine.play.story.passages import story, text_for
from engine.play.story.stored_phrases import phrasebook_of
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from engine.world.audience import STRANGER, Viewer
from engine.world.pack import LIBRARY

CAST = {
    "Ash": 'sheet = { class = "Fighter", level = 5 }, stats = { str = 16 }, items = ["Longsword"]',
    "Mira": 'sheet = { class = "Wizard", level = 7 }, stats = { int = 16, dc = 14 }, items = ["Fire Bolt", '
    '"Fireball", "Magic Missile", "Shield", "False Life", "Hold Person"]',
    "Odo": 'sheet = { class = "Cleric", level = 3 }, stats = { wis = 16 }, items = ["Bless", "Cure Wounds"]',
    "Bo": "pools = { hp = 0 }",
    "Snag": 'like = "Goblin"',
    "Grub": 'like = "Goblin"',
    "Fizz": 'like = "Imp"',
    "Brute": 'like = "Ogre"',
    "Kong": 'like = "Ape"',
    "Coil": 'like = "Giant Octopus"',
    "Bruin": 'like = "Brown Bear"',
}
OPEN = "options = { hidden_numbers = false }"


def rehearse(*turns, world=OPEN, pack="Fifth Edition", cast=CAST, at=None):
    """The cast is whoever the turns name, and NPCs do only what they are told."""
    sheets = [
        f'{{ name = "{name}", {sheet}'
        + (', npc = true, tactic = "pass"' if "like" in sheet else "")
        + (f', at = "{at[name]}" }}' if at else " }")
        for name, sheet in cast.items()
        if name in "".join(turns)
    ]
    head = (
        f'title = "T"\nruleset = "freeform"\npreset = "{pack}"\ncharacters = [{", ".join(sheets)}]\n{world}'
    )
    text = head + "".join(f"\n[[turns]]\n{each}" for each in turns)
    return list(Rehearsal(read_scenario(text.encode())).play("seed"))[-1]


def tale(turn):
    return story(
        turn.before, report(turn.before, split_all(turn.before, turn.facts)), lambda words: words or ""
    )


def read(whole, viewer=STRANGER):
    texts = (text_for(viewer, each.sentences) for each in whole.passages)
    return " ".join(e for e in texts if e and not re.search("(waits|holds back|moment pass).$", e))


def told(*turns, **world):
    return read(tale(rehearse(*turns, **world)))


def act(who, move, **faces):
    dice = ", ".join(f"{name} = {each}" for name, each in faces.items())
    return f'actions = {{ {who} = "{move}" }}\nfaces = {{ {dice} }}'


# The first turn of a fight rolls for initiative, so the faces go to the second.
BEGIN = "actions = {}"
BLOW = "(slashes|cuts)"


@pytest.mark.parametrize(
    ("turn", "sentences"),
    [
        (
            act("Ash", "longsword Snag, Brute", Ash=[15, 6, 20, 3, 4]),
            rf"Ash {BLOW} Snag with the longsword for 9[:.].* Ash lands a critical hit on Brute for 10\.",
        ),
        (
            act("Ash", "longsword Fizz", Ash=[15, 5, 2]),
            rf"Ash {BLOW} Fizz with the longsword for 4 after resistance\. .*attack.*misses\.",
        ),
        (
            act("Bruin", "multiattack Ash, Odo", Bruin=[15, 1, 15, 1, 1]),
            r"Bruin bites Ash for 5, then claws Odo for 6\.",
        ),
        (
            act("Mira", "fire bolt Fizz", Mira=[15, 1, 1]),
            r"Mira casts Fire Bolt and hits Fizz, but Fizz is immune\.",
        ),
        (
            act(
                "Mira",
                "fireball Snag, Brute, Grub, Fizz level 4",
                Mira=[2] * 9,
                Snag=[1],
                Grub=[1],
                Brute=[20],
            ),
            r"Mira casts Fireball at level 4\. Snag and Grub fail their Dexterity saves, take 18 fire damage "
            r"and (die|fall dead)\. Brute passes a Dexterity save and takes 9 fire damage\. "
            r"Fizz is immune to fire\.",
        ),
        (
            act("Mira", "magic missile Brute", Mira=[1, 2, 3]),
            r"Mira casts Magic Missile and hits Brute three times for 9\.",
        ),
        (
            act("Mira", "hold person Snag", Snag=[1, 1]),
            r"Mira casts Hold Person on Snag, who fails a Wisdom save and is paralyzed.*",
        ),
        (
            act("Mira", "false life", Mira=[3]),
            r"Mira casts False Life and gains 7 temporary hit points\.",
        ),
        (
            act("Snag", "scimitar Mira", Snag=[8]),
            r"Snag's scimitar would have hit, but Mira casts Shield just in time\.",
        ),
        (act("Kong", "fist Ash", Kong=[15, 1]), r"Kong's fist catches Ash for 4\."),
        (
            act("Coil", "tentacles Ash", Coil=[15, 1, 1]),
            r"Coil's tentacles catch Ash for 5\. Ash is grappled and restrained\.",
        ),
        (act("Ash", "dash then second wind", Ash=[4]), r"Ash breaks into a run and finds a second wind\."),
        (act("Ash", "stand up"), r"Ash means to stand up, but is not prone\."),
        (act("Odo", "bless Ash, Odo"), r"Odo casts Bless\. Ash and Odo are blessed\."),
        (act("Ash", "athletics", Ash=[12]), r"Ash rolls 1\d for Athletics\."),
    ],
)
def test_a_use_is_told_by_its_kind(turn, sentences):
    assert re.fullmatch(sentences, text := told(BEGIN, turn)), text


def test_concentration_is_kept_or_lost_and_what_hangs_on_it_ends():
    blessing = act("Odo", "bless Ash")
    assert told(blessing, act("Snag", "scimitar Odo", Snag=[19, 1], Odo=[19])).endswith(
        "Odo keeps concentrating."
    )
    assert told(blessing, act("Snag", "scimitar Odo", Snag=[19, 1], Odo=[1])).endswith(
        "Odo fails a Constitution save and stops concentrating. Ash is no longer blessed."
    )


def test_a_sleeper_is_not_said_to_hold_back():
    whole = tale(rehearse('then = ["Snag is unconscious for 9"]', BEGIN))
    assert [each.sentences for each in whole.passages if each.row] == [[]]


def test_a_blow_through_temporary_points_is_one_amount():
    text = told(act("Mira", "false life", Mira=[1]), act("Brute", "greatclub Mira", Brute=[19, 2, 2]))
    assert text.endswith("Mira with the greatclub for 8 (5 of it off temporary hit points).")


def test_falling_death_saves_and_being_healed():
    assert (
        told(BEGIN, act("Brute", "greatclub Odo", Brute=[19, 8, 8], Odo=[12])).count("Odo goes down, dying.")
        == 1
    )
    assert told("faces = { Bo = [1] }") == "Bo rolls a 1 on a death save, which counts as two failures."
    assert told(*["faces = { Bo = [12] }"] * 3) == "Bo passes a death save and is stable."
    assert "Odo casts Cure Wounds on Bo, who recovers 7 hit points and comes to." in told(
        act("Odo", "cure wounds Bo", Odo=[4], Bo=[12])
    )


def test_a_rest_and_a_level_leave_their_bookkeeping_to_what_changed():
    whole = tale(rehearse(act("Mira", "false life"), 'then = ["Mira hp = 1"]', 'then = ["long rest"]'))
    assert re.fullmatch(r"Mira takes a long rest and recovers \d+ hit points\.", read(whole))
    assert "level 1 slots 3 → 4/4" in str(whole.changed[0])
    whole = tale(rehearse('then = ["Odo level +2"]'))
    assert read(whole) == "Odo is now level 5."
    assert "level 3 → 5" in str(whole.changed[0])
    assert "prof" not in str(whole.changed[0])


def test_a_foe_is_told_by_its_health_and_never_by_its_stat_block_or_its_wards():
    turn = 'actions = { Ash = "longsword Fizz", Bruin = "multiattack Odo" }\nfaces = { Ash = [15, 5, 15, 5] }'
    whole = tale(rehearse(BEGIN, turn, world=""))
    assert "for 4, leaving Fizz near death." in read(whole)
    assert not re.search("(?i)imp|bear|resist|multiattack", read(whole))
    assert "Fizz is resistant to it." in read(whole, Viewer(is_gm=True))


def test_walks_closing_in_and_a_blow_at_one_who_leaves():
    hall = OPEN + '\n[[rooms]]\nname = "Hall"\ngrid = { width = 20, height = 3 }'

    def on_the_map(turn, brute):
        return told(BEGIN, turn + "\n# Brute", world=hall, at={"Ash": "A1", "Brute": brute})

    assert on_the_map(act("Ash", "move to D2"), "S1") == "Ash moves to D2."
    assert re.match(
        f"Ash closes in and {BLOW} Brute", on_the_map(act("Ash", "longsword Brute", Ash=[15]), "E1")
    )
    assert re.fullmatch(
        r"Ash gets as far as G\d and is still too far away to attack Brute\.",
        on_the_map(act("Ash", "longsword Brute"), "S1"),
    )
    assert re.fullmatch(
        r"Brute takes an opportunity attack and \w+ Ash with the greatclub for 6\. Ash moves to \w+\.",
        told(
            BEGIN,
            act("Ash", "move to A2", Brute=[15, 1, 1]),
            world=hall,
            at={"Ash": "D1", "Brute": "E1"},
        ),
    )


def test_a_band_follows_its_total_and_tells_of_the_characters():
    cast = {"Ash": "stats = { hard = 1 }", "Rook": 'like = "Warlord"'}
    text = told(act("Ash", "fight Rook", Ash=[1, 2]), pack="Apocalypse", cast=cast)
    assert text.startswith("Ash tries to fight Rook, and rolls 4. Rook has the better of it. Ash takes ")


def test_a_gms_own_entries_need_no_wording():
    own = """
[[entries]]
name = "Orcrist"
tags = "attack, weapon"
aim = "foe"
roll = "1d20"
against = 2
success = "target takes 3 piercing"

[[entries]]
name = "Scry"
roll = "1d6"
bands = ["1-3: You see nothing (failure)", "4-6: A face appears"]
"""
    assert told(BEGIN, act("Ash", "orcrist Brute", Ash=[9]), world=OPEN + own) == (
        "Ash stabs Brute with the Orcrist for 3."
    )
    assert told(act("Ash", "scry", Ash=[2]), world=OPEN + own) == "Ash rolls 2 for Scry. “You see nothing.”"


def test_a_published_turn_reads_the_same_once_its_pack_is_gone(monkeypatch):
    turn = rehearse(
        'actions = { Mira = "fireball Snag, Brute level 4", Bruin = "multiattack Ash", Bo = "stealth" }'
    )
    [noted] = NoteWording().decide(turn.before)
    before, expected = fold(turn.before, [noted]), tale(turn)
    monkeypatch.setattr(LIBRARY, "find", lambda digest: None)
    again = report(before, turn.facts, as_published=True)
    whole = story(before, again, lambda words: words or "", phrasebook_of(noted.event.phrases))
    assert "Dexterity save" in read(whole)
    assert (read(whole), whole.changed) == (read(expected), expected.changed)


def test_erasing_a_name_changes_what_an_entry_is_called_and_not_how_it_is_told():
    usage = Usage("Spell's Bolt", "spell", wording=("Spell grins.",))
    assert Replacement("Spell", "Anon").in_struct(usage) == Usage(
        "Anon's Bolt", "spell", wording=("Anon grins.",)
    )


def test_the_status_block_has_what_matters_in_a_fight_and_no_name_has_an_underscore():
    turn = rehearse(act("Mira", "false life", Mira=[1]), act("Mira", "hold person Snag") + "\n# Bo")
    whole = report(turn.before, turn.facts)
    mira = next(each for each in whole.status if each.name == "Mira")
    brief = {each.title: each.value for each in mira.figures if each.brief}
    assert brief.keys() == {"hp", "temporary points", "ac", "slots by level", "conditions"}
    assert brief["slots by level"] == "3 · 2 · 3 · 1"
    assert {"hit dice", "int mod", "level 2 slots"} <= {each.title for each in mira.figures}
    assert not re.search("[a-z0-9]_[a-z0-9]", " ".join(e for e in report_lines(whole, {}) if "[" not in e))
