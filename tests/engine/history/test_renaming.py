"""In random play of every ruleset, a name can be changed without changing the game."""

import pytest
from msgspec.structs import replace

from engine.archive.success_check import SuccessCheck
from engine.commands.rename import Rename
from engine.events import fold, log
from engine.events.turn import Rolled
from engine.history.renaming.erasing import erased_from, erasure, may_hold
from engine.history.renaming.known_names import is_in_catalogue, names_in, things_in
from engine.history.renaming.replacement import Replacement
from engine.ruleset.lookup import installed
from engine.world.audience import Viewer
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from tests.engine.test_random_play import RULESETS, played, stored


def own_things(state):
    ruleset = installed()[state.ruleset]
    things = [each for each in things_in(state) if not is_in_catalogue(ruleset, each.name)]
    return {each.kind: each for each in reversed(things)}.values()


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_log_without_a_name_folds_to_the_state_without_it(ruleset):
    table = played(ruleset, 1).table
    bodies = [stored(each) for each in table.facts]
    for thing in own_things(table.state):
        change = erasure(table.state, thing.name, "Quux Zed", set(names_in(table.state)))
        erased = [erased_from(each, change) if may_hold(each, thing.name) else each for each in bodies]
        assert not change.is_in("\n".join(erased))
        assert fold(State(), (log.read_body(each).fact for each in erased)) == change.in_struct(table.state)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_rename_reaches_just_those_who_know_the_thing(ruleset):
    table = played(ruleset, 1).table
    for thing in own_things(table.state):
        facts = Rename(1, thing, "Quux").decide(table.state)
        after = fold(table.state, facts)
        assert replace(thing, name="Quux") in things_in(after)
        for viewer in Viewer(), Viewer(2), Viewer(3):
            own = [each for each in facts if viewer.sees(each.audience)]
            assert fold(seen_by(viewer, table.state), own) == seen_by(viewer, after)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_honest_successes_pass_even_if_they_do_not_say_how_they_were_judged(ruleset):
    for seed in 1, 2:
        state, check = State(), SuccessCheck(is_whole=True)
        for event in (each.event for each in played(ruleset, seed).table.facts):
            if isinstance(event, Rolled):
                check.feed(state, event)
                check.feed(state, replace(event, judged_by=""))
            state = event.apply(state)


@pytest.mark.parametrize(
    ("old", "text", "expected"),
    [
        ("Ash", "ASH hits Ash's ash, not Ashen Sash", "Bo Li hits Bo Li's bo li, not Ashen Sash"),
        ("O’Neil-Ray", "O'Neil–Ray and o'neil-ray", "Bo Li and bo li"),
        ("悪口", "悪口の部屋", "Bo Liの部屋"),
        ("88", "88 rolls +88 for character:88", "Bo Li rolls +88 for character:88"),
        ("a.*(", "a.*( and abc(", "Bo Li and abc("),
    ],
)
def test_whole_words_are_replaced_however_they_are_typed(old, text, expected):
    assert Replacement(old, "Bo Li").in_text(text) == expected
