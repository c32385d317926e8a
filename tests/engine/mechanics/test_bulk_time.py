"""Time that passes in bulk comes out as it would round by round."""

from random import Random

import pytest

from engine.commands.cast import AddCharacter
from engine.commands.npcs import SetPlan
from engine.commands.sheets import DefineMeter
from engine.consequence import ApplyCondition, PassTime, StartTimer
from engine.durations import DAY, HOUR, WEEK, clock_time, read_duration
from engine.mechanics import bulk_time
from engine.play.report import report
from engine.reading.consequences.lines import read_consequences
from engine.refusal import Refusal
from engine.ruleset.lookup import installed, new_turn
from engine.world.meter import MeterRule, Regeneration, Threshold
from tests.engine.random_play import RandomPlay
from tests.engine.table import GM, Table
from tests.engine.waiting import assert_bulk_is_round_by_round


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("ruleset", installed())
def test_after_any_play_a_long_wait_is_the_same_as_its_rounds(ruleset, seed):
    table, random = RandomPlay(ruleset, seed).run(2).table, Random(seed)
    for npc in table.state.screen.plans:
        if not table.state.characters[npc].retired:
            table.give(SetPlan(GM, npc, "", wanders=False))
    thresholds = (Threshold(random.randint(1, 30), condition="weak"), Threshold(35, True, "keen"))
    pace = Regeneration(random.choice([1, 3, -2]), random.randint(1, 7), unless="soaked")
    table.give(DefineMeter(GM, MeterRule("heat", 40, random.randint(0, 40), pace, thresholds)))
    table.adjust(
        f"party is soaked for {random.randint(1, 40)}\n"
        f"timer Flood starts {random.randint(1, 120)} then party heat -1d20\n"
        f"timer Drip starts {random.randint(9, 60)} repeating then party heat +2 & party is soaked for 3"
    )
    assert_bulk_is_round_by_round(table, random.randint(100, 180))


def test_laps_that_are_left_out_still_count():
    table = Table()
    table.give(DefineMeter(GM, MeterRule("heat", 9, regeneration=Regeneration(1, 2))))
    table.adjust("timer Drip starts 7 repeating then party heat -2 & party is soaked for 2")
    facts = assert_bulk_is_round_by_round(table, 703)
    told = [line.text for line in report(table.state, facts).upkeep]
    assert {"Timer Drip runs out 100 times.", "Ash: heat −200, now 7/9."} <= set(told)


def test_a_year_takes_few_events_even_with_a_timer_that_fires_each_minute():
    table = Table("skirmish")
    table.adjust("party health -9; party is blessed for a week; timer Drip starts 3 days then Bo stamina -4")
    facts = table.adjust("a year goes by")
    assert len(facts) < 25
    assert (table["Ash"].meter("health").value, table["Ash"].conditions, table.state.timers) == (13, {}, {})
    table.adjust("timer Drip starts a minute repeating then party stamina -1")
    assert len(table.adjust("two weeks go by")) < 25


def test_a_wait_that_never_settles_is_refused_and_changes_nothing(monkeypatch):
    monkeypatch.setattr(bulk_time, "MAX_BUSY_ROUNDS", 40)
    table = Table()
    table.adjust("timer Wages starts 1 repeating then Ash gains 1 money")
    turn = new_turn(table.state, table.seeds)
    with pytest.raises(Refusal, match="Let up to 4 minutes pass"):
        bulk_time.pass_time(turn, DAY, None)
    assert (turn.state, turn.facts) == (table.state, [])
    table.adjust("4 minutes go by")
    assert table["Ash"].money == 40


def test_npcs_wander_only_at_the_start_of_a_long_wait():
    table = Table()
    tower = table.draw_map()[2]
    table.adjust("lock Great Hall to Tower")
    table.give(AddCharacter(GM, "Guard", npc=True, room=tower))
    table.give(SetPlan(GM, table["Guard"].id, "", wanders=True))
    rolls = [line for line in report(table.state, table.adjust("a day passes")).upkeep if line.rolled]
    assert len(rolls) == bulk_time.WANDERING_ROUNDS


@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        ("3", 3),
        ("30 seconds", 5),
        ("10s", 2),
        ("Twenty-five  Minutes", 250),
        ("an hour and a half", 900),
        ("two and a half hours", 1500),
        ("half an hour", 300),
        ("a quarter of an hour", 150),
        ("1.5 hrs", 900),
        ("2h30m", 1500),
        ("1 day, 6 hours and 1 round", DAY + 6 * HOUR + 1),
        ("1,000 rounds", 1000),
        ("a fortnight.", 2 * WEEK),
    ],
)
def test_a_duration_is_read_as_people_type_it(text, rounds):
    assert read_duration(text) == rounds == read_duration(clock_time(rounds))


@pytest.mark.parametrize("text", ["", "a while", "2 hours or so", "-2 hours", "1d6", "as"])
def test_what_is_not_a_duration_is_refused(text):
    with pytest.raises(Refusal, match="not a length of time"):
        read_duration(text)


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("Two hours go by.", PassTime(2 * HOUR)),
        ("an hour passes in Main", PassTime(HOUR, 0)),
        ("time passes: 2 days", PassTime(2 * DAY)),
        ("time passes for 3 rounds in main", PassTime(3, 0)),
        ("wait 10 minutes", PassTime(100)),
        ("a week later", PassTime(WEEK)),
        ("party is blessed for half an hour (+1)", ApplyCondition("party", "blessed", 300, 1)),
        ("timer Tide starts 6 hours repeating", StartTimer("Tide", 6 * HOUR, repeats=True)),
        ("timer Tide starts 2 turns", StartTimer("Tide", 2, counts="turns")),
    ],
)
def test_the_gm_types_time_in_words(line, meant):
    assert read_consequences(Table().state, line) == (meant,)
