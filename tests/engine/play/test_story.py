"""A turn is told in plain sentences, which say only what the events say."""

import json
import re

import pytest
from msgspec.structs import replace

from engine import plugins
from engine.commands.wording import NoteWording
from engine.events import Fact, fold
from engine.events.ruling import Narrated
from engine.play.report import report
from engine.play.story.aims import aim_of
from engine.play.story.passages import story, text_for
from engine.play.story.stored_phrases import phrasebook_of, present_phrases
from engine.play.story.voice import Saying, sentences
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from engine.world.audience import STRANGER, Viewer
from engine.world.state import State
from tests.engine.random_play import RandomPlay
from tests.engine.table import ASH, BO, GM

A_GM = Viewer(is_gm=True)

ICRPG = """
ruleset = "icrpg"
characters = [
    { name = "Hrolf", items = ["Sword and Scabbard"] },
    { name = "Odo" },
    { name = "Skeleton", npc = true },
    { name = "Ghost", npc = true, hidden = true },
]
"""
SKIRMISH = """
ruleset = "skirmish"
characters = [
    { name = "Ash", items = ["N13", "Combat Knife"] },
    { name = "Guard", npc = true, items = ["Machete"] },
]
"""
D20 = """
ruleset = "freeform"
meters = [{ name = "hp", maximum = 20, thresholds = { at = 0, condition = "dead" } }]
characters = [
    { name = "Ash" },
    { name = "Bo" },
    { name = "Orc", npc = true },
    { name = "Imp", npc = true, hidden = true },
]

[[entries]]
name = "Attack"
aim = "foe"
roll = "1d20"
against = 10
success = "target hp -1d8"
critical_on = 20
critical = "target hp -1d8"

[[entries]]
name = "Scorch"
aim = "foe"
success = "target saves 1d20 against 12: target takes 4 otherwise target takes 2"

[[entries]]
name = "Lash"
aim = "foe"
roll = "1d20"
against = 10
success = "target hp -3"
wording = ["{user}'s whip opens {target} for {amount}.", "failure: The whip cracks over {target}'s head."]

[[entries]]
name = "Sting"
hidden = true
aim = "foe"
success = "target hp -3"
wording = "The secret tail of {user} finds {target}."
"""


def played(world, turn):
    [only] = Rehearsal(read_scenario(f'title = "Test"\n{world}\n[[turns]]\n{turn}'.encode())).play("seed")
    return only.before, only.facts


def story_of(before, facts):
    return story(before, report(before, facts), lambda words: words or "")


def told(world, turn, viewer=STRANGER):
    return paragraphs(story_of(*played(world, turn)), viewer)


def paragraphs(whole, viewer):
    return list(filter(None, (text_for(viewer, each.sentences) for each in whole.passages)))


def says(text, *patterns):
    assert all(re.search(each, text) for each in patterns), text


def test_a_hit_is_one_sentence_with_its_weapon_and_its_damage():
    [text] = told(ICRPG, 'actions = { Hrolf = "attack Skeleton" }\nfaces = { Hrolf = [15, 4] }')
    says(text, "^Hrolf", "sword", "Skeleton", r"for 4\b", r"^[^.]+\.$")


def test_a_critical_and_a_death_are_told_as_such():
    [text] = told(ICRPG, 'actions = { Hrolf = "attack Skeleton" }\nfaces = { Hrolf = [20, 4, 9] }')
    says(text, "critical", "for 13", "killing blow|falls dead|end of Skeleton")


@pytest.mark.parametrize(("face", "is_narrow"), [(2, False), (9, True)])
def test_a_miss_names_no_weapon_that_the_events_do_not_and_is_narrow_only_by_one_pip(face, is_narrow):
    [text] = told(ICRPG, f'actions = {{ Odo = "attack Skeleton" }}\nfaces = {{ Odo = [{face}] }}')
    says(text, "misses|comes to nothing")
    assert "with" not in text
    assert bool(re.search("only just|by a hair", text)) == is_narrow


def test_a_skipped_action_says_why_without_the_advice():
    turn = 'actions = { Ash = "shoot Guard" }'
    world = SKIRMISH.replace('["Machete"]', '["Machete"], conditions = ["hunkered"]')
    [text] = told(world, turn)
    says(text, r"^Ash (means|is about) to shoot Guard, but Guard is hunkered down\.$")


def test_the_house_rule_behind_a_sentence_is_named_only_in_the_details():
    before, facts = played(SKIRMISH, 'actions = { Ash = "hunker" }')
    note = Fact(Narrated("The wall gives way (house rule: Cover)."), None)
    last = story_of(before, [*facts, note]).passages[-1]
    assert text_for(STRANGER, last.sentences).endswith("The wall gives way.")
    assert last.lines[-1].text == note.event.text


def test_a_parry_is_told():
    turn = 'actions = { Ash = "strike Guard" }\nfaces = { Ash = [1, 1, 1], Guard = [6, 6, 6] }'
    says(told(SKIRMISH, turn)[0], "combat knife", "Guard (parries|turns it aside)")


def test_several_shots_are_added_up():
    turn = 'actions = { Ash = "shoot Guard semi 2" }\nfaces = { Ash = [6, 6, 6, 6, 6, 6, 6, 6, 6] }'
    says(told(SKIRMISH, turn)[0], "N13", "hits twice, for 10")


CROWD = SKIRMISH.replace('["Machete"] },', '["Machete"] }, { name = "Dog", npc = true },')
HIT, MISS = [6, 6, 6], [1, 1, 1]


@pytest.mark.parametrize(
    ("targets", "shots", "ending"),
    [
        ("Guard, Dog", [HIT, HIT], r"at Guard and Dog, and hits each of them for 5\.$"),
        ("Guard, Dog", [MISS, MISS], r"at Guard and Dog, but hits nobody\.$"),
        ("Guard, Dog", [MISS, HIT], r"Dog\. Nothing (hits|lands on) Guard\. Dog is hit for 5\.$"),
        ("Guard, Dog, Guard", [HIT, HIT, MISS], r"and hits each of them for 5\.$"),
        (
            "Guard, Dog, Guard",
            [HIT, MISS, HIT],
            r"Guard is hit twice, for 10.* Nothing (hits|lands on) Dog\.",
        ),
    ],
)
def test_shots_at_several_are_told_by_what_came_of_them_for_each(targets, shots, ending):
    faces = [face for each in (HIT, *shots) for face in each]
    says(told(CROWD, f'actions = {{ Ash = "shoot {targets}" }}\nfaces = {{ Ash = {faces} }}')[0], ending)


def test_all_whom_one_blast_kills_share_a_sentence():
    world = CROWD.replace('"N13"', '"Frag Grenade"')
    faces = f"faces = {{ Ash = {HIT}, Guard = {MISS}, Dog = {MISS} }}"
    turn = f'actions = {{ Ash = "throw frag at Guard" }}\n{faces}'
    says(told(world, turn)[0], r"\. Guard and Dog are each hit in the head for 7 and (die|fall dead)\.$")


def test_a_shot_from_hiding_is_not_told_as_a_noise_as_well():
    world = SKIRMISH.replace('items = ["Machete"]', 'items = ["N42"], hidden = true')
    text = " ".join(told(world, 'actions = { Guard = "shoot Ash" }'))
    assert ("N42" in text, "noise" in text) == (True, False)


@pytest.mark.parametrize(
    ("faces", "second"),
    [
        ([2, 2], "does no better|fails as well"),
        ([15, 3, 2], "misses"),
        ([2, 15, 3], "(lands,|gets through) for 3"),
        ([15, 1, 15, 3], "(too|follows), for 3"),
    ],
)
def test_a_second_attack_on_one_target_names_nobody_again(faces, second):
    world = ICRPG.replace(
        '"Skeleton", npc = true', '"Skeleton", npc = true, tactic = "attack Odo; attack Odo"'
    )
    text = told(world, f"faces = {{ Skeleton = {faces} }}")[-1]
    assert (text.count("Skeleton"), text.count("Odo")) == (1, 1), text
    says(text, rf"\. (The next|Another) .*({second})\.$")


@pytest.mark.parametrize(
    ("phrases", "text"),
    [
        (["draws the {weapon}", "hits Bo with the {weapon}"], "Ash draws the axe and hits Bo with it."),
        (["loses 4 hp", "is dazed", "is stunned"], "Ash loses 4 hp, and is dazed and stunned."),
        (["gains 1 hp", "gains 2 mana", "gains 3 luck"], "Ash gains 1 hp, 2 mana and 3 luck."),
        (["is hit", "is hit"], "Ash is hit and is hit again."),
    ],
)
def test_clauses_that_run_on_share_their_verb_and_their_weapon(phrases, text):
    sayings = [Saying(0, ["Ash"], f"{{who}} {each}", {"weapon": "axe"}) for each in phrases]
    assert sentences(sayings) == [(0, text)]


def test_a_log_from_before_blows_were_recorded_tells_each_wound_once():
    before, facts = played(SKIRMISH, 'actions = { Ash = "shoot Guard" }\nfaces = { Ash = [6, 6, 6] }')
    old = [
        Fact(Narrated(each.event.text), each.audience, each.cause)
        if isinstance(each.event, Narrated)
        else each
        for each in facts
    ]
    assert paragraphs(story_of(before, old), STRANGER) == [
        "Ash fires one shot from the N13 at Guard. Guard is hit for 5."
    ]


def test_a_gms_own_attack_has_its_critical_and_both_dice_in_one_figure():
    [text] = told(D20, 'actions = { Ash = "attack Orc" }\nfaces = { Ash = [20, 3, 4] }')
    says(text, "^Ash .* critical hit on Orc for 7.$")


@pytest.mark.parametrize(
    ("face", "words"), [(15, "saves against Scorch and .* 2"), (3, "fails to save .* 4")]
)
def test_a_save_is_told_with_what_followed(face, words):
    says(
        told(D20, f'actions = {{ Ash = "scorch Orc" }}\nfaces = {{ Orc = [{face}] }}')[0],
        f"Orc {words} damage",
    )


@pytest.mark.parametrize(
    ("face", "text"), [(15, "Ash's whip opens Orc for 3."), (3, "The whip cracks over Orc's head.")]
)
def test_an_entry_brings_its_own_wording(face, text):
    assert told(D20, f'actions = {{ Ash = "lash Orc" }}\nfaces = {{ Ash = [{face}] }}') == [text]


def test_a_hidden_entrys_wording_is_not_used():
    [text] = told(D20, 'actions = { Orc = "sting Ash" }')
    assert "tail" not in text
    assert "3" in text


@pytest.mark.parametrize("line", ["{usr} swings.", "{user swings.", "failure:", "[note]{user}[/note]"])
def test_wording_that_cannot_be_told_is_refused(line):
    with pytest.raises(Refusal, match="wording: "):
        played(f'{D20}\n[[entries]]\nname = "Wave"\nwording = "{line}"', "")


def test_a_hidden_attacker_leaves_only_the_wound():
    turn = 'actions = { Imp = "attack Ash" }\nfaces = { Imp = [20, 3, 4] }'
    [public], [whole] = told(D20, turn), told(D20, turn, A_GM)
    says(public, r"^Ash (takes|suffers) 7 damage\.$")
    says(whole, "^Imp .*critical", f"{public}$")


def test_the_same_thing_twice_running_is_worded_in_two_ways():
    turn = 'actions = { Ash = "attack Orc", Bo = "attack Orc" }\nfaces = { Ash = [15, 3], Bo = [15, 3] }'
    first, second = told(D20, turn)
    assert first.removeprefix("Ash") != second.removeprefix("Bo")
    assert told(D20, turn) == [first, second]


def test_only_what_changed_is_listed_and_who_did_not_act():
    whole = story_of(*played(D20, 'actions = { Ash = "attack Orc" }\nfaces = { Ash = [15, 3] }'))
    assert [(each.name, *map(str, each.differences)) for each in whole.changed] == [("Orc", "hp 20 → 17/20")]
    assert text_for(STRANGER, whole.idle) == "Bo did not act."


@pytest.mark.parametrize(
    ("written", "aim"),
    [
        ("I pick the lock.", "pick the lock"),
        ("Ash picks the lock", "pick the lock"),
        ("try to climb the mast and look about", "climb the mast and look about"),
        ("I draw my sword", ""),
        ("ducks and runs", ""),
        ("Fire is spreading", ""),
        ("Guards approach", ""),
        ("Run. Now!", ""),
        ("Ich öffne die Tür", ""),
    ],
)
def test_a_players_words_are_refitted_only_where_that_is_safe(written, aim):
    assert aim_of(written, "Ash") == aim


def test_words_that_cannot_be_refitted_are_quoted():
    turn = 'actions = { Ash = "I draw my sword" }\nfaces = { Ash = [90] }'
    [text] = told('ruleset = "units"\ncharacters = [{ name = "Ash" }]', turn)
    says(text, r"^Ash: “I draw my sword\.” It (works|comes off)\.$")


def test_quoted_words_that_are_skipped_are_followed_by_a_whole_sentence():
    world = 'ruleset = "units"\ncharacters = [{ name = "Ash", conditions = ["stunned"] }]'
    [text] = told(world, 'actions = { Ash = "I draw my sword" }')
    assert text == "Ash: “I draw my sword.” But Ash is stunned."


@pytest.mark.parametrize("ruleset", plugins.loaded())
def test_a_phrasebook_names_real_moves_and_no_phrase_guesses_a_gender(ruleset):
    book = phrasebook_of(present_phrases(State(ruleset=ruleset)))
    assert book.moves.keys() <= {each.name for each in ruleset_named(ruleset).moves}
    assert not re.search(r"\b(he|she|him|her|his|hers|himself|herself)\b", repr(book), re.I)


@pytest.mark.parametrize("seed", [1, 2])
@pytest.mark.parametrize("ruleset", plugins.loaded())
def test_a_readers_story_is_the_same_with_every_line_that_they_cannot_see_taken_away(ruleset, seed):

    def without_secrets(whole, viewer):
        def seen(lines):
            return [each for each in lines if viewer.sees(each.audience)]

        return replace(
            whole, rows=[replace(row, lines=seen(row.lines)) for row in whole.rows], upkeep=seen(whole.upkeep)
        )

    def read(whole, viewer):
        tale = story(State(), whole, lambda words: "look about" if words else "")
        return paragraphs(tale, viewer), [each for each in tale.changed if viewer.sees(each.audience)]

    play, count = RandomPlay(ruleset, seed).run(6), 0
    for whole in play.reports:
        for viewer in STRANGER, *(whole.after.viewer(each) for each in (ASH, BO, GM)):
            texts, changed = read(whole, viewer)
            assert (texts, changed) == read(without_secrets(whole, viewer), viewer)
            assert not re.search(r"[{}|]|  | [.,]|\.\.", " ".join(texts))
            count += len(texts)
    assert count


def test_phrases_from_an_archive_cannot_stall_or_break_the_telling():
    before, facts = played(SKIRMISH, 'actions = { Ash = "hunker" }')
    loop = {"deeds": {"plain": {"like": "plain"}}, "notes": {"{a} " * 500 + "!": []}}
    for phrases in "{", '{"moves": 3}', json.dumps(loop):
        assert story(before, report(before, facts), lambda words: words or "", phrasebook_of(phrases)).changed


def test_a_turn_with_no_phrases_noted_is_still_told_once_its_ruleset_is_gone(monkeypatch):

    before, facts = played(ICRPG, 'actions = { Hrolf = "attack Skeleton" }\nfaces = { Hrolf = [15, 4] }')
    before = fold(before, NoteWording().decide(before))
    monkeypatch.setattr(plugins, "loaded", dict)
    [text] = paragraphs(
        story(before, report(before, facts, as_published=True), lambda words: words or ""), STRANGER
    )
    says(text, "^Hrolf tries “attack Skeleton”, and it works", "Skeleton (takes|suffers) 4")


def test_a_long_condition_is_told_by_its_rulesets_clock():
    [text] = told(ICRPG, 'then = "Odo is cursed for 3 hours"')
    says(text, "3 hours")
