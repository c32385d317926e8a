"""Reading scenario files, and starting a campaign from one."""

import unicodedata

import pytest

from engine.commands.campaign import StartCampaign
from engine.events import fold
from engine.play.report import report
from engine.reading.error_paths import ScenarioError
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import MAX_BYTES, read_scenario
from engine.scenario.setting_up import set_up
from engine.turn.seeds import Seeds
from engine.world.state import State
from tests.engine.documented import blocks

EXAMPLE = blocks("scenarios.md", "toml")[0]


def holds(text):
    return [each.held for turn in Rehearsal(read_scenario(text.encode())).play("s") for each in turn.checked]


@pytest.mark.parametrize(
    "text",
    [
        EXAMPLE,
        "\ufeff" + EXAMPLE.replace("\n", "\r\n"),
        EXAMPLE.upper(),
        EXAMPLE.replace("Core", "Cœur Ré").replace("go Cœur Ré", unicodedata.normalize("NFD", "go cœur ré")),
    ],
    ids=["clean", "windows", "capitals", "accents"],
)
def test_a_file_as_people_save_it_plays_like_a_clean_one(text):
    assert holds(text) == [True] * 3


@pytest.mark.parametrize(
    ("old", "new", "place", "advice"),
    [
        ('"units"', '"unit"', "ruleset", "Did you mean “units”"),
        ("traits", "trats", "characters[1]", "Did you mean “traits”"),
        ('from = "Dock"', 'from = "Dok"', "rooms[2].from", "Did you mean “Dock”"),
        ('from = "Dock"', 'range = "lnog"', "rooms[2].range", "Did you mean “long”"),
        ("party strain", "party strian", "timers[1].then", "Did you mean “strain”"),
        ('{ Ash = "go Core" }', '{ Ahs = "go Core" }', "turns[1].actions.Ahs", "Did you mean “Ash”"),
        ("go Core", "go Coer", "turns[1].actions.Ash", "Did you mean “Core”"),
        ("Ash.strain", "Ash.stain", "turns[2].expect[2]", "Did you mean “strain”"),
        ("Ash in Core", "Ash is not shutdwon", "turns[1].expect[1]", "Did you mean “shutdown”"),
        ("[11]", '["x"]', "turns[2].faces.Ash[1]", "a whole number"),
        ("[11]", "[101]", "turns[2]", "no face 101"),
        ('name = "Ash"', "name = Ash", "", "line 7.*name = Ash"),
    ],
)
def test_a_mistake_is_reported_with_its_place_and_the_nearest_match(old, new, place, advice):
    with pytest.raises(ScenarioError, match=advice) as caught:
        holds(EXAMPLE.replace(old, new))
    assert caught.value.place == place


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"#" * (MAX_BYTES + 1), "256 KB"),
        (EXAMPLE.encode("utf-16"), "as UTF-8"),
        (b"", "ruleset"),
        (b"a=" + b"[" * 9999, "nested too deeply"),
    ],
    ids=["large", "utf-16", "empty", "deep"],
)
def test_a_file_that_cannot_be_read_says_why(data, advice):
    with pytest.raises(ScenarioError, match=advice):
        read_scenario(data)


def test_a_campaign_started_from_a_file_has_its_world_and_characters_to_claim():
    scenario = read_scenario(EXAMPLE.encode())
    state = fold(State(), StartCampaign(scenario.title, scenario.ruleset).decide(State()))
    state = fold(state, set_up(state, scenario, Seeds(b"public", b"secret"), 3))
    [ash] = state.cast()
    assert (ash.unclaimed, state.rooms[ash.room].name, len(state.timers)) == (True, "Dock", 1)


@pytest.mark.parametrize(
    ("ruleset", "action", "why"),
    [
        ("icrpg", "attempt Orc str ultimate", "The move attempt cannot take “ultimate” there."),
        ("icrpg", "check luck", "The move check cannot take “luck” there."),
        ("forge", "contest 50 against Nobody 40", "The move contest cannot take “nobody” there."),
        ("forge", "I contest 50", "The move contest needs its rival."),
        (
            "forge",
            "contest 50 against Orcs now",
            "The move contest cannot take “orcs” there. Did you mean “orc”?",
        ),
        ("freeform", "pass on", "The move pass cannot take “on” there."),
        ("forge", "roll 50", None),
        ("forge", "Ash looks about", None),
    ],
)
def test_the_report_says_why_an_action_that_opens_like_a_move_is_free_text(ruleset, action, why):
    text = f"""ruleset = "{ruleset}"
    characters = [{{ name = "Ash" }}, {{ name = "Orc", npc = true }}]
    turns = [{{ actions = {{ Ash = "{action}" }}, expect = "Ash is not dead" }}]"""
    [turn] = Rehearsal(read_scenario(text.encode())).play("s")
    lines = [line.text for row in report(turn.before, turn.facts).rows for line in row.lines]
    notes = [each for each in lines if "free text" in each]
    assert notes == ([f"Ash's action was read as free text. {why}"] if why else [])
