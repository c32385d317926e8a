"""A GM's prose gives NPCs their actions."""

from engine.reading.prose import read_npc_prose


def firsts(state, text):
    found = read_npc_prose(state, text)
    return {state.characters[key].name: each.readings[0].action for key, each in found.items()}


def test_each_npc_gets_its_own_clause(scene):
    text = "The troll swings at Hrolf while Skeleton 1 looses an arrow at Sefa."
    assert firsts(scene("icrpg"), text) == {
        "Troll": "attack Hrolf",
        "Skeleton 1": "attack Sefa with Bow and Quiver",
    }


def test_a_plural_means_each_of_them(scene):
    assert firsts(scene("skirmish"), "Both raiders open fire on Dom.") == {
        "Raider 1": "shoot Dom",
        "Raider 2": "shoot Dom",
    }
    assert firsts(scene("icrpg"), "The skeletons attack Odo.").keys() == {"Skeleton 1", "Skeleton 2"}


def test_a_pronoun_is_the_last_one_named_and_a_players_character_is_left_alone(scene):
    text = "Rain falls. Captain Rusk laughs. He slashes at Pip with his sword.\n\nCorwin stabs the wolf."
    assert firsts(scene("own"), text) == {"Captain Rusk": "longsword Pip"}


def test_it_is_not_sure_which_of_two_acted(scene):
    found = read_npc_prose(scene("skirmish"), "A raider shoots Dom.")
    assert [each.sure for each in found.values()] == [False]


def test_those_past_the_limit_are_said_to_be(scene):
    rats = '\n[[characters]]\nname = "Rat"\nnpc = true\ncount = 42\ntraits = ["Bite"]\n'
    found = read_npc_prose(scene("own", rats), "The rats bite Pip.").values()
    assert [each.readings[0].action for each in found] == ["bite Pip"] * 40 + [""] * 2
    assert [*found][-1].cannot == "One text gives actions to 40 NPCs at most."


def test_the_subject_may_follow_a_place_and_take_a_shot(scene):
    text = "Up in the gantry the sergeant takes a shot at Dom."
    assert firsts(scene("skirmish"), text) == {"Sergeant Kroll": "shoot Dom"}
