from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace

from engine.archive.past_states import PastStates
from engine.events.log import encode, read_shelf, read_state
from engine.world.character import Character
from engine.world.meter import MeterRule
from engine.world.plan import Plan
from engine.world.retired import FEWEST_SHELVED, PLACES, shelve, unshelve
from engine.world.screen import EVERY_SHEET, Screen
from engine.world.state import State


def veterans(count, *, playing=()):
    return State(
        characters={k: Character(k, f"Orc {k}", retired=k not in playing) for k in range(1, count + 1)}
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_state_comes_back_whole_and_in_its_order(seed):
    choices = Random(seed)
    keys = choices.sample(range(1, 500), choices.randint(0, 5 * PLACES))
    state = State(characters={k: Character(k, f"Orc {k}", retired=choices.random() < 0.8) for k in keys})
    if seed % 4:
        planned, ruled = (choices.sample(keys, choices.randint(0, len(keys))) for _ in range(2))
        plans = {key: Plan(group=f"band {key}") for key in planned}
        rules = {key: {"luck": MeterRule("luck", key)} for key in [EVERY_SHEET, *ruled]}
        state = replace(state, screen=Screen(plans=plans, meter_rules=rules))
    parts = shelve(state)
    again = unshelve(read_state(encode(parts.rest)), [read_shelf(encode(each)) for each in parts.shelves])
    assert encode(again.whole) == encode(state)
    assert sum(each.retired for each in parts.rest.characters.values()) < FEWEST_SHELVED


@pytest.mark.parametrize("seed", range(10))
def test_earlier_shelves_only_save_time(seed):
    choices, state, parts = Random(seed), veterans(2 * PLACES, playing=range(20, 99)), None
    for step in range(150):
        key = choices.choice([*state.characters, state.last_id + 100])
        sheet, plans = state.characters.get(key, Character(key, "Newcomer")), dict(state.screen.plans)
        match choices.choice(["retire", "return", "pay", "plan", "forget"]):
            case "retire" | "return" as change:
                sheet = replace(sheet, retired=change == "retire")
            case "pay":
                sheet = replace(sheet, money=step)
            case "plan":
                plans[key] = Plan(heard=step)
            case "forget":
                plans.pop(next(iter(plans), None), None)
        state = state.with_character(sheet)
        if plans != state.screen.plans:
            state = replace(state, screen=Screen(plans=plans))
        parts = shelve(state, parts)
        assert encode(parts) == encode(shelve(state))
        assert encode(unshelve(parts.rest, parts.shelves).whole) == encode(state)


def test_one_who_had_retired_and_was_not_on_a_shelf_is_not_lost():
    straggler = Character(99, "Straggler", retired=True)
    before = unshelve(State().with_character(straggler), shelve(veterans(PLACES)).shelves)
    parts = shelve(before.whole, before)
    assert unshelve(parts.rest, parts.shelves).whole == before.whole


def test_one_more_retirement_changes_one_shelf():
    state = veterans(3 * PLACES, playing=[PLACES + 2])
    later = state.with_character(replace(state.characters[PLACES + 2], retired=True))
    before = shelve(state)
    pairs = zip(before.shelves, shelve(later, before).shelves, strict=True)
    assert [old is new for old, new in pairs] == [True, False, True]


def test_a_verifier_writes_the_retired_once_and_still_goes_back_to_each_turn():
    scratch, whole = BytesIO(), veterans(10 * PLACES, playing=[5])
    past, retired = PastStates(scratch), whole.with_character(replace(whole.characters[5], retired=True))
    states = [
        replace(each, title=str(turn))
        for turn, each in enumerate([veterans(3)] + [whole] * 9 + [retired] * 9)
    ]
    for seq, state in enumerate(states):
        past.keep(seq, state)
    assert scratch.tell() < 2 * len(encode(whole))
    for seq in (18, 10, 9, 0):
        assert encode(past.go_back_to(seq)) == encode(states[seq])
