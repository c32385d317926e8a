from functools import cache

import pytest

from benchmarks.readings.lines import TUNING
from engine.reading.prose import read_prose
from engine.reading.whole_names import character_named
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario

SCENE_OF = {"Ilse": "skirmish", "Dom": "skirmish", "Hrolf": "icrpg", "Sefa": "icrpg", "Odo": "icrpg"}
SCENE_OF |= {"Tallow": "forge", "Mauler": "forge", "Corwin": "own", "Pip": "own", "Yara": "own"}
SCENE_OF |= {"Vic": "skirmish", "Wren": "own"}


@cache
def opening(scene, more=""):
    text = (TUNING / f"practice-{scene}.toml").read_text("utf-8") + more
    return Rehearsal(read_scenario(text.encode())).opening()


@pytest.fixture
def scene():
    return opening


@pytest.fixture
def read():
    """Reads as a character of the practice scenes, with `more` added to the scene's file."""

    def read(name, text, more=""):
        state = opening(SCENE_OF[name], more)
        actor = character_named(state, name)
        return read_prose(state, actor.member, actor.id, text)

    return read
