"""A sieve gives what a plain pass over the cast would, and asks only about the sheets that have changed."""

from random import Random

from msgspec.structs import replace

from engine.world.character import Character
from engine.world.own_rules import OwnRules
from engine.world.sifting import those
from engine.world.state import State

CROWD = State(characters={key: Character(key, f"Orc {key}", money=key) for key in range(1, 31)})


def is_richer(state, character, than):
    return character.money > than


def test_it_follows_changes_arrivals_retirements_and_going_back():
    random, states = Random(1), [CROWD]
    for _ in range(300):
        state, key = random.choice(states[-3:]), random.randint(1, 35)
        changed = Character(key, "Orc", money=random.randint(0, 30), retired=random.random() < 0.2)
        states.append(state := state.with_character(changed))
        than = random.choice([10, 20])
        assert those(state, is_richer, than) == tuple(each for each in state.cast() if each.money > than)


def test_it_asks_again_about_a_changed_sheet_and_about_all_under_new_rules():
    asked = []

    def is_asked(state, character):
        asked.append(character.id)
        return True

    those(CROWD, is_asked)
    asked.clear()
    those(changed := CROWD.with_character(Character(7, "Ogre")), is_asked)
    assert asked == [7]
    those(replace(changed, own=OwnRules()), is_asked)
    assert len(asked) == 1 + len(CROWD.characters)
