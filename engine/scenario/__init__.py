"""Scenario files: a prepared adventure, an encounter to try out, or a test of the rules."""

from engine.scenario.format import Scenario
from engine.scenario.place import ScenarioError
from engine.scenario.playing import PlayedTurn, Rehearsal
from engine.scenario.reading import MAX_BYTES, read_scenario
from engine.scenario.setting_up import set_up

__all__ = ["MAX_BYTES", "PlayedTurn", "Rehearsal", "Scenario", "ScenarioError", "read_scenario", "set_up"]
