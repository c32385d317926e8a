"""I37 and IR34: the Grey Hill Inferno, played from its bundled file."""

import pytest

from engine.events import fold
from engine.ruleset.lookup import ruleset_named
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario

FILE = ruleset_named("icrpg").adventures["grey-hill"].decode()
DOOR, FIGHT, HIDE = (
    "Throw yourself at the door",
    "Go at it with the steel",
    "Lie still until the lantern passes",
)
FIRE = '["timer The fire stops", "timer The fire starts 3"]'


def turn(action, faces="", before="[]", expect="[]"):
    keys = {"actions.Prisoner": f'"{action}"', "faces": f"{{ {faces} }}", "before": before, "expect": expect}
    return "\n".join(["[[turns]]", 'order = "Prisoner"', *(f"{key} = {each}" for key, each in keys.items())])


def cell(last_hit):
    return [
        turn("Nothing yet (no bonuses, and almost no hope)"),
        turn(DOOR, "Prisoner = [10, 4]", FIRE),
        turn(DOOR, "Prisoner = [10, 4]"),
        turn(DOOR, f"Prisoner = [10, {last_hit}]"),
    ]


COURTYARD = [
    *cell(2),
    turn(
        FIGHT,
        'Prisoner = [10, 6], "Weapon 13" = [10, 4, 10, 3]',
        expect='["Prisoner.hp == 3", "Weapon 13.hp == 4"]',
    ),
]
FOREST = [
    *COURTYARD,
    turn(
        FIGHT,
        "Prisoner = [10, 4]",
        expect='["stage is The forest", "scene.guards >= 1", "scene.guards <= 4"]',
    ),
    turn(HIDE, "Prisoner = [10]", '"scene guards = 3"'),
    turn(HIDE, "Prisoner = [9]", expect='["Guard.hp == 10", "scene.target == 10"]'),
    turn("Fight the guard", "Prisoner = [10, 6], Guard = [10, 2]", expect='"Prisoner.hp == 1"'),
    turn("Fight the guard", "Prisoner = [10, 4]", expect='"stage is Deeper in"'),
    turn(HIDE, "Prisoner = [10]", expect='"Prisoner.hero_coin == 1"'),
]
PLAYS = {
    "IX15: 4, 4 and 2 break the door in time": (cell(2), "the courtyard", True),
    "IX15: 4, 4 and 1 do not": (cell(1), "burned", False),
    "IX16: two attacks a turn": (
        [*COURTYARD, turn(FIGHT, 'Prisoner = [9], "Weapon 13" = [10, 3]')],
        "cut down",
        False,
    ),
    "IX17: three guards and one fight": (FOREST, "free", False),
}


@pytest.mark.parametrize("name", PLAYS)
def test_the_worked_examples(name):
    turns, stage, goes_on = PLAYS[name]
    played = list(Rehearsal(read_scenario("\n".join([FILE, *turns]).encode())).play("seed"))
    assert [each for turn in played for each in turn.checked if not each.held] == []
    state = fold(played[-1].before, played[-1].facts)
    assert (state.screen.plot.latest, state.is_running) == (stage, goes_on)


def test_stand_ins_always_reach_an_ending_and_only_the_living_have_the_coin():
    rehearsal, endings = Rehearsal(read_scenario(FILE.encode())), set()
    for seed in range(25):
        *_, last = rehearsal.play(str(seed))
        state = fold(last.before, last.facts)
        [prisoner] = state.party()
        assert not state.is_running
        assert prisoner.is_out != ("Hero Coin" in prisoner.items)
        endings.add(state.screen.plot.latest)
    assert endings == {"burned", "cut down", "free"}
