"""Whatever an entry can say, a GM can type, in any ruleset."""

from contextlib import suppress

import msgspec
import pytest

from engine import consequence as c
from engine.commands.cast import AddCharacter
from engine.commands.rename import Rename
from engine.commands.sheets import DefineMeter
from engine.effects.play import Play
from engine.effects.running import run
from engine.events.ruling import Adjusted
from engine.events.screen import SCREEN_EVENTS
from engine.events.turn import Rolled
from engine.history.renaming.known_names import Named
from engine.reading.consequences.examples import entry_examples_for, examples_for
from engine.reading.consequences.lines import read_consequences
from engine.reading.consequences.writing import write_consequence
from engine.reading.entries import WrittenEntry, read_entry
from engine.refusal import Refusal
from engine.ruleset.lookup import installed, new_turn, ruleset_named
from engine.scenario.saving import scenario_of, write_scenario
from engine.turn.rulings import Step
from engine.world.audience import GM_ONLY
from engine.world.meter import MeterRule
from tests.engine.documented import blocks
from tests.engine.table import ASH, GM, Table

LIFE = {"freeform": "health", "icrpg": "hp", "forge": "trauma", "skirmish": "health"}


def game(ruleset="freeform"):
    table = Table(ruleset)
    if ruleset == "freeform":
        table.give(DefineMeter(GM, MeterRule("health", 10)))
    table.give(AddCharacter(GM, "Orc", npc=True))
    return table


def lost(table, name):
    meter = table[name].meter(LIFE[table.state.ruleset])
    return meter.maximum - meter.value


@pytest.mark.parametrize("ruleset", LIFE)
@pytest.mark.parametrize(
    ("line", "losses"),
    [
        ("Orc takes 2", (0, 0, 2)),
        ("party takes 1.", (1, 1, 0)),
        ("Orc saves 1d20 against 99: target takes 2 & Bo takes 1 otherwise Ash takes 1", (0, 1, 2)),
        ("party saves 1d20 against 0: target takes 2 otherwise target takes 1", (1, 1, 0)),
        ("Orc is wet; Orc takes 2 if Orc is wet; Bo takes 1 if target wet", (0, 0, 2)),
        ("Orc is wet; Orc LIFE -2 if Orc is not wet; party LIFE −1 if not target wet", (1, 1, 0)),
        ("Orc's foes take 1", (1, 1, 0)),
        ("after 1: Orc takes 2 & Bo takes 1; timer Countdown -1", (0, 1, 2)),
        ("timer Gas starts 1 then party saves 1d4 against 9: takes 1 & Orc takes 1; timer Gas -1", (1, 1, 2)),
    ],
)
def test_a_gms_line_runs_and_is_written_and_stored_as_it_is_read(ruleset, line, losses):
    table, line = game(ruleset), line.replace("LIFE", LIFE[ruleset])
    for read in read_consequences(table.state, line):
        assert read_consequences(table.state, write_consequence(table.state, read)) == (read,)
        assert msgspec.json.decode(msgspec.json.encode(read), type=c.Consequence) == read
    table.adjust(line)
    assert tuple(lost(table, name) for name in ("Ash", "Bo", "Orc")) == losses


@pytest.mark.parametrize("ruleset", installed())
def test_the_summoned_take_the_side_of_whoever_is_named_and_are_otherwise_foes(ruleset):
    table = game(ruleset)
    table.adjust("summon 2 Wolf; Ash summons Imp; Orc summons Rat")
    assert ["ally" in table[name].marks for name in ("Wolf", "Wolf 2", "Imp", "Rat")] == [0, 0, 1, 0]


@pytest.mark.parametrize("ruleset", installed())
def test_every_verb_of_a_ruleset_runs_at_the_desk_or_says_why_not(ruleset):
    table = game(ruleset)
    for verb in (each for each in ruleset_named(ruleset).verbs.values() if each.help):
        for who in "Orc", "self", "foes":
            line = f"{who} {verb.name}{' 2' if verb.needs_amount else ''}"
            [read] = read_consequences(table.state, line, table["Ash"].id)
            assert read_consequences(table.state, write_consequence(table.state, read)) == (read,)
            table.draft(table.rule("Ash", Step(consequences=(read,))))
            with suppress(Refusal):
                game(ruleset).adjust(line)


@pytest.mark.parametrize(
    ("line", "kind"),
    [
        ("Ash: health -1", c.ChangeMeter),
        ("Ash gains Rope if needed", c.ChangeItems),
        ("Ash is cursed: weak", c.ApplyCondition),
        ("time passes: 3", c.PassTime),
    ],
)
def test_an_if_or_a_colon_that_belongs_to_a_plain_line_stays_in_it(line, kind):
    assert [type(each) for each in read_consequences(game().state, line)] == [kind]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("Orck takes 3", "Did you mean “Orc”"),
        ("Orc takes", "needs a number"),
        ("takes 3", "Say who"),
        ("Orc takes 3 money", "gains 3 money"),
        ("Orc takes 3 if raining", "cannot tell whether “raining”"),
        ("Orc saves 1d20 against 9: target helth -1", "Did you mean “health”"),
    ],
)
def test_a_mistyped_verb_says_how_to_mend_it(line, advice):
    with pytest.raises(Refusal, match=advice):
        read_consequences(game().state, line)


def test_what_a_gms_verb_does_is_marked_as_the_gms():
    assert all(each.cause.override for each in game().adjust("Orc takes 2"))


@pytest.mark.parametrize("ruleset", LIFE)
def test_a_line_about_a_hidden_npc_tells_the_players_nothing(ruleset):
    table = game(ruleset)
    table.adjust("hide Orc")
    facts = table.adjust("Orc saves 1d20 against 1d4+90: target takes 1d2; Orc takes 1d2 if not Orc is wet")
    assert lost(table, "Orc")
    assert {each.audience for each in facts if not isinstance(each.event, SCREEN_EVENTS)} == {GM_ONLY}


def test_a_timers_line_survives_a_new_name_and_an_export():
    table = game()
    table.adjust("timer Gas starts 1 then Orc saves 1d20 against 99 if Orc is wet: Orc takes 2 & Bo takes 1")
    table.give(Rename(GM, Named("character", "Orc", table["Orc"].id), "Grub"))
    [timer] = scenario_of(table.state, with_world=True).timers
    assert timer.then == ["Grub saves 1d20 against 99 if target wet: Grub takes 2 & Bo takes 1"]


def test_the_manuals_verb_works_at_the_desk_and_is_in_its_help(duel):
    module = {}
    exec(blocks("writing-a-ruleset.md", "python")[1], module)
    duel.own_consequences = (module["Disarmed"](),)
    table = game("duel")
    table.adjust("Orc disarmed 3")
    assert table["Orc"].conditions["disarmed"].rounds == 3
    assert "Ash disarmed 2" in dict(examples_for(ruleset_named("duel")))


@pytest.mark.parametrize(
    "line",
    [
        "timer Doom starts 1 hidden then after 2: party takes 1; timer Doom -1",
        "timer Doom starts 1 hidden then party saves 1d4 against 9: after 2: target takes 1; timer Doom -1",
        "hide Orc; Orc after 2: target takes 1",
    ],
)
def test_a_timer_that_something_hidden_starts_is_hidden(line):
    table = game()
    table.adjust(line)
    assert {each.audience for each in table.state.timers.values()} == {GM_ONLY}


@pytest.mark.parametrize(
    ("then", "lines"),
    [
        ("target takes 2 & target health -1 if target wet", ["Orc takes 2", "Orc health -1 if target wet"]),
        ("Bo health -1 & Ash takes 1 & health +1", ["Bo health -1", "Ash takes 1", "Orc health +1"]),
        (
            "foes take 1 & summon Imp & time passes 1",
            ["Orc foes takes 1", "Orc summon 1 Imp", "time passes 1"],
        ),
    ],
)
def test_what_waits_for_a_target_is_exported(then, lines):
    table = game()
    table.adjust(f"Orc after 2: {then}")
    [timer] = scenario_of(table.state, with_world=True).timers
    assert timer.then == lines
    assert len(read_consequences(table.state, "\n".join(lines))) == len(lines)


@pytest.mark.parametrize(
    ("then", "lines"),
    [
        ("target takes @amount+@str & health +1", ["Orc takes 0+3", "Ash health +1"]),
        ("foes are dazed for 1 & gm: Boom.", ["Ash foes is dazed for 1", "Ash gm: Boom."]),
        (
            "target health -1 if critical",
            ["gm: Ash's Bomb on Orc takes effect: target health -1 if critical"],
        ),
    ],
)
def test_what_an_entry_left_waiting_is_exported(then, lines):
    table = game()
    table.adjust("Ash stat str = 3")
    entry = read_entry(table.state, WrittenEntry("Bomb", aim="foe", success=[f"after 2: {then}"]))
    turn = new_turn(table.state, table.seeds, 1)
    run(Play(turn, entry, table["Ash"].id, (table["Orc"].id,), numbers={"amount": 0}), entry.use.success)
    scenario = scenario_of(turn.state, with_world=True)
    assert [each.then for each in scenario.timers] == [lines]
    assert lines[0] in write_scenario(scenario)


@pytest.mark.parametrize("ruleset", installed())
def test_what_a_hidden_npc_summons_is_hidden(ruleset):
    table = game(ruleset)
    table.adjust("hide Orc")
    facts = table.adjust("Orc summons 1d2 Rat")
    assert table["Rat"].hidden
    assert {each.audience for each in facts if not isinstance(each.event, Adjusted)} == {GM_ONLY}
    table.adjust("reveal Rat")
    assert table["Rat"].id in table.view(ASH).characters


@pytest.mark.parametrize(
    ("ruleset", "line", "purposes"),
    [
        ("freeform", "Ash saves 1d20 against 2d6: target takes 1", ["difficulty", "save"]),
        ("freeform", "summon 1d4 Wolf", ["amount"]),
        ("icrpg", "Ash takes 1 avoidable; Ash checks str: Bo takes 1", ["avoiding damage", "check"]),
    ],
)
def test_a_roll_typed_at_the_desk_says_what_it_is_for(ruleset, line, purposes):
    facts = game(ruleset).adjust(line)
    assert [each.event.purpose for each in facts if isinstance(each.event, Rolled)] == purposes


@pytest.mark.parametrize("line", ["GM: health -1", "Summon is cursed: weak"])
def test_a_character_named_like_a_verb_is_still_meant(line):
    table, name = game(), line.split()[0].rstrip(":")
    table.give(AddCharacter(GM, name, npc=True))
    assert [each.who for each in read_consequences(table.state, line)] == [table[name].id]


def test_the_entry_forms_help_shows_how_a_passive_is_typed():
    assert {"armour 2", "floor", "on hurt: …"} <= dict(entry_examples_for(ruleset_named("freeform"))).keys()
