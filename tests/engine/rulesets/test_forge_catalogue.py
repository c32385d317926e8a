"""Each entry of Iconoclast's catalogue does something that a scenario would miss. Its page counts them."""

from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

from engine.consequence import Remind
from engine.events.ruling import Narrated
from engine.reading.error_paths import ScenarioError
from engine.ruleset.lookup import ruleset_named
from engine.rulesets.forge import gear
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from tests.engine.house_rule_tables import page_of

EFFECTS = ruleset_named("forge").effects
CATALOGUE = EFFECTS.catalogue
POWERS = [key for key, each in CATALOGUE.items() if each.kind == "power"]
RULES = Path(__file__).parents[1] / "rules/forge"


@cache
def scenarios():
    return sorted((each.read_text("utf-8") for each in RULES.glob("*.toml")), key=len)


def play(text):
    return list(Rehearsal(read_scenario(text.encode())).play("a"))


def holds(text):
    try:
        return all(each.held for turn in play(text) for each in turn.checked)
    except ScenarioError:
        return False


def without_each_line(entry):
    """The entry less one line at a time, but for those that only tell. Another test reads those."""
    for field in "passives", "lasting":
        lines = getattr(entry, field)
        for line in lines:
            if line.verb != "barely speaks":
                yield line, replace(entry, **{field: tuple(each for each in lines if each is not line)})
    for field in ("costs", "success") if entry.use else ():
        lines = getattr(entry.use, field)
        for line in lines:
            if not (isinstance(line, Remind) or getattr(line, "verb", "") == "reports"):
                use = replace(entry.use, **{field: tuple(each for each in lines if each is not line)})
                yield line, replace(entry, use=use)


@pytest.mark.parametrize("key", [*POWERS, "first aid kit", "tool kit"])
def test_some_scenario_fails_without_any_one_line_of_an_entry(key, monkeypatch):
    about_it = [each for each in scenarios() if key in each.lower()]
    assert about_it
    unmissed = []
    for line, lessened in without_each_line(CATALOGUE[key]):
        monkeypatch.setitem(vars(EFFECTS), "catalogue", {**CATALOGUE, key: lessened})
        if all(map(holds, about_it)):
            unmissed.append(line)
    assert unmissed == []


@pytest.mark.parametrize("entry", gear.catalogue().values(), ids=lambda each: each.name)
def test_a_thing_costs_its_price_hits_or_guards_by_its_figure_and_wears_out(entry):
    name, figures = entry.name, entry.figures
    stops, part = figures.get("durability", 0), "foot" if "feet" in entry.tags else "torso"
    lasts = figures["trauma"] + figures.get("broken_trauma", 0) - stops
    turns = play(f"""ruleset = "forge"
    characters = [{{ name = "Ash", money = 1000 }},
        {{ name = "Bo", npc = true, reactions = {{ defence = "never" }} }}]
    [[turns]]
    actions = {{ Ash = "buy {name}" }}
    expect = ["Ash.money == {1000 - figures["cost"]}"]
    [[turns]]
    actions = {{ Ash = "attack Bo" }}
    faces = {{ Ash = [10] }}
    then = ["Ash takes 30 damage to the {part}", "Ash's {name} wears {lasts - 1}"]
    expect = ["Bo.trauma == {90 - figures.get("multiplier", 1)}", "Ash.trauma == {60 + stops}"]
    [[turns]]
    then = "Ash's {name} wears 1"
    [[turns]]""")
    assert [each for turn in turns for each in turn.checked if not each.held] == []
    assert [turn.before.cast()[0].items for turn in turns[2:]] == [{name: 1}, {}]


@pytest.mark.parametrize(
    ("genotype", "action", "defence", "told"),
    [
        ("Daemon", "use grep 100 KB", 0, ["22 kilobytes a second", "all 100 kilobytes", "Say what turns up"]),
        ("Daemon", "use powercycle", 0, ["22 yards along wiring", "11 yards through", "the toggling does"]),
        ("Psycho", "use dementia on Bo", 99, ["suspects nothing"]),
        ("Psycho", "use dementia on Bo", 9, ["can tell that something is wrong"]),
    ],
)
def test_what_the_gm_must_judge_comes_paid_for_rolled_and_measured(genotype, action, defence, told):
    [turn] = play(f"""ruleset = "forge"
    characters = [{{ name = "Ash", sheet = {{ genotype = "{genotype}" }} }}, {{ name = "Bo", npc = true }}]
    [[turns]]
    actions = {{ Ash = "{action}" }}
    faces = {{ Ash = [44], Bo = [{defence or 1}] }}
    expect = ["Ash succeeded", "Ash.meta == {95 if genotype == "Daemon" else 80}"]""")
    text = " ".join(each.event.text for each in turn.facts if isinstance(each.event, Narrated))
    assert all(each.held for each in turn.checked)
    assert [each for each in told if each not in text] == []


@pytest.mark.parametrize("form", ["lupin", "rhino"])
def test_the_sheet_says_that_a_shifted_icon_barely_speaks(form):
    *_, turn = play(f"""ruleset = "forge"
    characters = [{{ name = "Ash", sheet = {{ genotype = "Shifter" }} }}]
    turns = [{{ actions = {{ Ash = "use {form}" }}, faces = {{ Ash = [10] }} }}, {{}}]""")
    assert ruleset_named("forge").stance(turn.before, turn.before.cast()[0])["speech"] == "barely"


def test_the_page_counts_the_catalogue():
    *some, last = judged = [each.name for each in CATALOGUE.values() if each.needs_gm]
    assert (
        f"Of the catalogue's {len(CATALOGUE)} entries ({len(POWERS)} powers and {len(gear.catalogue())} "
        f"things), {len(CATALOGUE) - len(judged)} are computed in full. {', '.join(some)} and {last} are"
    ) in page_of("forge").read_text("utf-8")
