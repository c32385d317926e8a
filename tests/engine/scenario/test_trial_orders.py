from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from engine.scenario.trial import WON, Trial

OWN_RULES = b"""
ruleset = "freeform"
meters = [{ name = "health", maximum = 6, thresholds = [{ at = 0, condition = "dead" }] }]
entries = [{ name = "Hit", aim = "foe", success = ["target takes 3"] }]
characters = [{ name = "Ash" }]
stages = [{ name = "Ford", characters = [{ name = "Troll" }], choices = [{ label = "Wave" }] }]
"""


def test_a_party_with_no_orders_fights_with_the_gms_own_moves_though_a_choice_is_on_offer():
    trial = Trial(Rehearsal(read_scenario(OWN_RULES)).opening(), "Ford", {})
    trial.run("seed")
    assert (trial.findings.outcomes, trial.findings.rounds) == ({WON: 1}, {2: 1})
