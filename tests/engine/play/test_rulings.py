"""The GM's rulings, and how the report tells them."""

import pytest

from engine.commands.cast import AddCharacter
from engine.commands.sheets import DefineMeter
from engine.commands.tables import DefineTable
from engine.consequence import ChangeMeter, MoveTo, StopTimer
from engine.dice.outcome import Modifier
from engine.events.screen import StageSet
from engine.play.telling import describe_roll
from engine.reading.consequences.examples import examples_for
from engine.reading.consequences.lines import read_consequences
from engine.reading.consequences.writing import write_consequence
from engine.reading.tables import TypedTable
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.turn.rulings import Change, Check, Rulings, Step
from engine.world.meter import MeterRule, Threshold
from engine.world.move import Move
from engine.world.prepared import StageEntry
from tests.engine.table import GM, Table


@pytest.fixture
def table():
    table = Table("units")
    table.act("Ash", "soul 3 glow")
    return table


def strain(report):
    return report.status[0].meters[0].value


def test_a_consequence_is_changed_or_struck_by_its_key_and_shown_as_an_override(table):
    [line] = [each for each in table.draft().rows[0].lines if each.key]
    assert (line.amount, line.override) == (3, False)
    changed = table.draft(table.rule("Ash", changes=(Change(line.key, 1),)))
    assert strain(changed) == 1
    assert (changed.rows[0].lines[-1].key, changed.rows[0].lines[-1].override) == (line.key, True)
    struck = table.draft(table.rule("Ash", changes=(Change(line.key),)))
    assert strain(struck) == 0
    assert [each.text for each in struck.rows[0].lines if each.override and each.audience is None] == [
        "The GM struck a consequence."
    ]


def test_a_ruling_on_a_replaced_action_is_set_aside_and_the_gm_is_told(table):
    rulings = table.rule("Ash", Step("fails"))
    assert strain(table.draft(rulings)) == 0
    table.act("Ash", "soul 2 flicker")
    draft = table.draft(rulings)
    assert strain(draft) == 2
    assert (draft.rows[0].lines[0].kind, draft.rows[0].lines[0].audience) == ("skip", ())


@pytest.mark.parametrize(
    "step",
    [
        Step("roll"),
        Step("roll", Check("1d20+@nothing", 5)),
        Step(move=Move("fly")),
        Step(move=Move("soul", {"strength": "lots"})),
        Step(move=Move("go", {"room": 99})),
        Step(modifiers=(Modifier("", 1),)),
        Step(consequences=(ChangeMeter(99, "strain", 1), MoveTo("self", 99), StopTimer("None"))),
        Step(consequences=(ChangeMeter("self", "strain", 10**30), ChangeMeter("self", "strain", "d"))),
    ],
)
def test_a_bad_ruling_is_a_reported_skip(table, step):
    assert "skip" in [line.kind for line in table.draft(table.rule("Ash", step)).rows[0].lines]


def test_a_roll_is_told_with_its_target_and_each_modifier(table):
    table.adjust("Bo trait Lucky -10")
    table.act("Bo", "purpose mend")
    draft = table.draft(table.rule("Bo", Step(modifiers=(Modifier("Dark", 4),))))
    [line] = [each for each in draft.rows[1].lines if each.rolled]
    assert describe_roll(line.rolled).endswith("needs over 10 (Lucky −10, Dark +4)")
    assert line.override


def test_rows_run_in_the_gms_order(table):
    table.act("Bo", "wait")
    assert [row.name for row in table.draft(Rulings(order=(table["Bo"].id, 99))).rows] == ["Bo", "Ash"]


def test_thresholds_that_set_each_other_off_are_cut_short(table):
    down, up = (ChangeMeter("party", "flux", -9),) * 5, (ChangeMeter("party", "flux", 9),) * 5
    table.give(
        DefineMeter(
            GM, MeterRule("flux", 9, thresholds=(Threshold(0, then=up), Threshold(9, True, then=down)))
        )
    )
    assert "chain was cut" in str(table.adjust("Ash flux = 0"))


def test_events_grow_in_step_with_the_actors():
    def count(actors):
        table = Table("units")
        for number in range(actors):
            table.give(AddCharacter(GM, f"Unit {number}", npc=True))
            table.act(f"Unit {number}", "soul 1")
        return sum(len(row.lines) for row in table.draft().rows)

    assert count(200) == 10 * count(20)


@pytest.fixture
def stage(table):
    table.draw_map()
    table.give(DefineMeter(GM, MeterRule("health", 10)))
    table.give(DefineTable(GM, TypedTable("Loot", ["Dust", "Gold"])))
    for name in "Guard", "Time Lord", "Ash Tree":
        table.give(AddCharacter(GM, name, npc=True))
    return StageSet("ambush", StageEntry("Ambush")).apply(table.state)


@pytest.mark.parametrize(
    "line",
    [line for line, _ in examples_for(ruleset_named("freeform"))]
    + ["time lord health −1d6+2", "Ash Tree gains Flint & steel", "Ash purpose = Dig"],
)
def test_a_typed_consequence_is_written_as_it_is_read(stage, line):
    [consequence] = read_consequences(stage, line)
    assert read_consequences(stage, write_consequence(stage, consequence)) == (consequence,)


def test_a_conditions_modifier_needs_no_brackets(stage):
    bare, bracketed = read_consequences(stage, "Ash is blessed +1 for 2; Ash is blessed for 2 (+1)")
    assert bare == bracketed


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Gaurd health -1", "Did you mean “Guard”"),
        ("Guard helth -1", "Did you mean “health”"),
        ("Ash moves to Yrad", "Did you mean “Yard”"),
        ("timer Bomb", "timer Bomb starts 3"),
        ("lock Yard to Tower", "no door between"),
    ],
)
def test_a_mistyped_consequence_says_how_to_mend_it(stage, line, advice):
    with pytest.raises(Refusal, match=advice):
        read_consequences(stage, line, actor=1)
