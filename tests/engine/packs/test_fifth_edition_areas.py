"""Each lasting area of Fifth Edition, in the round after it has caught someone who stays."""

import json

import pytest

from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario

# The victim fails any save with a 1, and each die of harm shows 2.
AREAS = [
    ("Black Tentacles", 4, "Snag.hp == 94"),
    ("Blade Barrier", 6, "Snag.hp == 88"),
    ("Cloudkill", 6, "Snag.hp == 88"),
    ("Flaming Sphere", 3, "Snag.hp == 94"),
    ("Grease", 1, "Snag is prone"),
    ("Incendiary Cloud", 8, "Snag.hp == 80"),
    ("Insect Plague", 6, "Snag.hp == 90"),
    ("Moonbeam", 4, "Snag.hp == 92"),
    ("Sleet Storm", 3, "Snag is prone"),
    ("Spirit Guardians", 4, "Snag.hp == 92"),
    ("Stinking Cloud", 3, "Snag is not dodging"),
    ("Wall of Fire", 5, "Snag.hp == 88"),
    ("Wall of Thorns", 7, "Snag.hp == 84"),
    ("Web", 2, "Snag is restrained"),
]


@pytest.mark.parametrize(("spell", "level", "expected"), AREAS)
def test_an_area_acts_again_on_its_victims_turn(spell, level, expected):
    target = "" if spell == "Spirit Guardians" else "Snag"
    save = [] if spell == "Wall of Fire" else [1]
    # Whoever slips as their turn starts would get up to act.
    action = "pass" if spell == "Sleet Storm" else "dodge"
    scenario = f"""
        ruleset = "freeform"
        preset = "Fifth Edition"
        characters = [
            {{ name = "Ash", sheet = {{ class = "Wizard", level = 17 }}, items = ["{spell}"] }},
            {{ name = "Snag", npc = true, pools = {{ hp = 100 }} }},
        ]
        [[turns]]
        actions = {{ Ash = "{spell} {target} level {level}" }}
        faces = {{ Snag = [20] }}
        [[turns]]
        before = "Snag hp = 100"
        actions = {{ Snag = "{action}" }}
        faces = {{ Snag = {json.dumps(save + [2] * 10)} }}
        expect = ["{expected}"]
    """
    _, turn = Rehearsal(read_scenario(scenario.encode())).play("a")
    assert [(each.text, each.found) for each in turn.checked if not each.held] == []
    assert len(turn.checked) == 1
