"""A GM's own tables, formulas, initiative and moves."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from engine.commands.campaign import StartCampaign
from engine.commands.cast import AddCharacter
from engine.commands.entries import DefineEntry, RemoveEntry
from engine.commands.npcs import SetPlan
from engine.commands.own_rules import DefineFormula, SetInitiative, TypedFormula
from engine.commands.sheet_edits import AllowEdits
from engine.commands.sheets import DefineMeter, DefineStat, RemoveStat
from engine.commands.tables import DefineTable, RemoveTable
from engine.consequence import RollTable
from engine.effects.rules import rules_of
from engine.events import fold
from engine.packs.adopting import AdoptPack
from engine.packs.installed import shipped_named
from engine.reading.composer import available_moves, understand
from engine.reading.own_entries import TypedEntry, read_own_entry, write_own_entry
from engine.reading.tables import TypedTable, write_table
from engine.refusal import Forbidden, Refusal
from engine.scenario.format import Scenario, TurnEntry
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from engine.scenario.saving import scenario_of, write_scenario
from engine.scenario.setting_up import set_up
from engine.world.meter import MeterRule, Threshold
from engine.world.own_rules import Initiative
from engine.world.prepared import CharacterEntry
from engine.world.state import State
from tests.engine.documented import blocks
from tests.engine.table import ASH, GM, Table

ATTACK = {"aim": "foe", "roll": "1d20 + Dex", "against": "the target’s AC", "success": ["target hp -1d8+dex"]}


def game():
    table = Table()
    table.give(DefineStat(GM, "dex", 2))
    table.give(DefineMeter(GM, MeterRule("hp", 10, thresholds=(Threshold(0, condition="unconscious"),))))
    table.give(AddCharacter(GM, "Goblin", {"ac": 13, "dex": 5}, npc=True))
    return table


@pytest.fixture
def table():
    return game()


def define(table, name, *bands, **more):
    table.give(DefineTable(GM, TypedTable(name, list(bands), **more)))
    return write_table(table.state, table.state.own.tables[name.lower()])


@pytest.mark.parametrize("page", ["rules/a-d20-game.md", "rules/own-rules.md"])
def test_the_manuals_example_holds_under_any_seed(page):
    text = blocks(page, "toml")[-1]
    rehearsal = Rehearsal(read_scenario(text.encode()))
    checked = [each for seed in "abcdef" for turn in rehearsal.play(seed) for each in turn.checked]
    assert checked
    assert [each for each in checked if not each.held] == []


@pytest.mark.parametrize(
    ("typed", "dice", "bands"),
    [
        ("Dust\r\n\r\n2 wolves", "1d2", ["1: Dust", "2: 2 wolves"]),
        ("2. Gold\n1) Dust", "1d2", ["1: Dust", "2: Gold"]),
        ("01–50\tDust\n51 — 00\t2 wolves", "1d100", ["1-50: Dust", "51-100: 2 wolves"]),
        ("1 - Dust\n2 to 3: Hit (FAIL) => HP −1", "1d3", ["1: Dust", "2-3: Hit (failure) -> self hp -1"]),
    ],
)
def test_a_table_is_read_as_people_paste_it(table, typed, dice, bands):
    written = define(table, "Loot", typed)
    assert (written.dice, written.bands) == (dice, bands)
    assert define(table, "Loot", *bands) == written


@pytest.mark.parametrize(
    ("typed", "dice", "problem"),
    [
        ("1-3: A\n3: B", "", "1-3 and 3 both cover 3"),
        ("1: A\n5: B", "", "No band covers 2-4"),
        ("1: A\nB", "", "“B” has no number"),
        ("3-1: A", "", "lower number first"),
        ("2-12: A", "", "say which dice"),
        ("1: A -> hpp -1", "", "Did you mean “hp”"),
        ("1: A", "1d6+dexx", "No sheet has a stat “dexx”. Did you mean “dex”"),
        ("1: A", "6", "has no dice"),
        ("1: A -> rolls on Loot", "", "for ever: Loot → Loot"),
    ],
)
def test_a_slip_in_a_table_is_named(table, typed, dice, problem):
    with pytest.raises(Refusal, match=problem):
        define(table, "Loot", typed, dice=dice)


def test_tables_cannot_lead_in_a_circle_or_too_far_or_to_nothing(table):
    define(table, "T1", "End")
    for number in range(2, 6):
        define(table, f"T{number}", f"On -> rolls on T{number - 1}")
    with pytest.raises(Refusal, match="5 deep"):
        define(table, "T6", "On -> rolls on T5")
    with pytest.raises(Refusal, match="T1 → T3 → T2 → T1"):
        define(table, "T1", "Back -> rolls on T3")
    with pytest.raises(Refusal, match="“T1” is used by the table T2"):
        table.give(RemoveTable(GM, "t1"))


def test_a_chain_through_a_threshold_is_cut(table):
    define(table, "Curse", "Again -> hp = 10; hp = 0")
    table.give(
        DefineMeter(GM, MeterRule("hp", 10, thresholds=(Threshold(0, then=(RollTable("self", "Curse"),)),)))
    )
    assert "the chain was cut" in repr(table.adjust("Ash hp = 0"))


def test_a_total_past_either_end_falls_in_the_last_band(table):
    define(table, "Luck", "Bad -> gains 1 money", "Good -> gains 10 money")
    table.adjust("Ash rolls on Luck -9; Bo rolls on the luck table +9")
    assert (table["Ash"].money, table["Bo"].money) == (1, 10)


def test_an_injury_lowers_the_odds_that_the_composer_shows(table):
    table.give(AdoptPack(GM, shipped_named("roll to dodge").opened))
    assert understand(table.state, ASH, table["Ash"].id, "leap").odds == Fraction(4, 6)
    table.adjust("Ash is maimed (-1)")
    assert understand(table.state, ASH, table["Ash"].id, "leap").odds == Fraction(3, 6)


def test_what_a_player_folds_is_their_view_as_rules_are_hidden_and_shown(table):
    for shown in "table", "nothing", "table", "results":
        define(table, "Ambush", "Wolves", players_see=shown)
        table.give(DefineEntry(GM, TypedEntry("Bite", **ATTACK, hidden=shown != "table")))
        folded = fold(State(), (each for each in table.facts if table.state.viewer(ASH).sees(each.audience)))
        assert folded.own == table.view(ASH).own
        assert bool(folded.own.tables) == bool(folded.own.all_entries) == (shown == "table")
    define(table, "Ambush", "Wolves", players_see="nothing")
    assert {each.audience for each in table.adjust("roll on Ambush")} == {()}


def formula(table, name, text, **more):
    table.give(DefineFormula(GM, TypedFormula(name, text, **more)))


def test_derived_fields_follow_what_they_read(table):
    formula(table, "bonus", "(dex - 5) / 2", npcs=True)
    formula(table, "AC", "10 + @bonus")
    formula(table, "Max HP", "ac", npcs=True)
    table.adjust("Bo hp -5; party dex = 9")
    table.give(AddCharacter(GM, "Cy", {"dex": 0}, unclaimed=True))
    found = {
        c.name: (c.stats["ac"], c.meters["hp"].value, c.meters["hp"].maximum) for c in table.state.cast()
    }
    assert found == {"Ash": (12, 12, 12), "Bo": (12, 3, 12), "Goblin": (13, 13, 13), "Cy": (7, 7, 7)}
    with pytest.raises(Refusal, match=r"worked out as 10\+@bonus, so change bonus"):
        table.adjust("Ash ac = 20")
    with pytest.raises(Refusal, match="Leave ac out"):
        table.give(AddCharacter(ASH, "Dee", {"ac": 30}))
    with pytest.raises(Refusal, match="“dex” is used by the formula for bonus"):
        table.give(RemoveStat(GM, "dex"))


@pytest.mark.parametrize(
    ("name", "text", "problem"),
    [
        ("dex", "guard - 1", "depend on itself.*dex → guard|guard → dex"),
        ("luck", "luck + 1", "luck → luck"),
        ("luck", "1d6", "no dice"),
        ("luck", "10 / dex", "divides only by a number"),
        ("luck", "dex * 999999999", "would go past"),
        ("luck", "__import__('os')", "cannot be read"),
        ("hp", "dex", "call this “max hp”"),
        ("max hq", "dex", "Did you mean “hp”"),
    ],
)
def test_a_slip_in_a_formula_is_named(table, name, text, problem):
    formula(table, "guard", "dex + 1")
    with pytest.raises(Refusal, match=problem):
        formula(table, name, text)


def play_round(table):
    for name in "Bo", "Ash", "Goblin":
        table.act(name, "wait")
    report = table.publish()
    return [row.name for row in report.rows], sum(line.kind == "roll" for line in report.upkeep)


@pytest.mark.parametrize(
    ("rule", "order"),
    [
        (None, ["Bo", "Ash", "Goblin"]),
        (Initiative("npcs"), ["Goblin", "Bo", "Ash"]),
        (Initiative("highest", "dex"), ["Goblin", "Ash", "Bo"]),
        (Initiative("lowest", "1d1+@dex"), ["Bo", "Ash", "Goblin"]),
        (Initiative("lowest", "ac"), ["Goblin", "Bo", "Ash"]),
    ],
)
def test_the_gms_initiative_sets_the_order_of_play(table, rule, order):
    table.adjust("Ash dex +1")
    table.give(SetInitiative(GM, rule))
    assert play_round(table)[0] == order


def test_initiative_for_a_fight_is_rolled_once_and_never_for_a_hidden_foe(table):
    table.give(SetInitiative(GM, Initiative("highest", "1d1000", "fight")))
    order, rolls = play_round(table)
    assert (rolls, play_round(table)) == (3, (order, 0))
    table.adjust("hide Goblin")
    play_round(table)
    assert not any(line.rolled for line in table.draft().upkeep if line.audience is None)
    table.adjust("reveal Goblin")
    assert play_round(table)[1] == 2


def test_an_own_move_is_offered_with_its_odds_to_whoever_has_it(table):
    table.give(DefineEntry(GM, TypedEntry("Attack", **ATTACK)))
    table.give(DefineEntry(GM, TypedEntry("Attack Hard", "ability", **ATTACK | {"roll": "2d20kh1"})))
    table.give(DefineEntry(GM, TypedEntry("Bite", **ATTACK, hidden=True)))

    def offered():
        return {each.name: each.odds for each in available_moves(table.state, ASH, table["Ash"].id)}

    assert offered() == {"attack": Fraction(10, 20), "pass": None}
    table.adjust("Ash trait Attack Hard")
    assert offered()["attack hard"] == 1 - Fraction(12, 20) ** 2
    assert (
        understand(table.state, ASH, table["Ash"].id, "I attack hard the goblin!").text
        == "attack hard Goblin"
    )
    assert understand(table.state, ASH, table["Ash"].id, "bite Goblin").move is None


def test_a_roll_that_cannot_be_made_on_this_sheet_has_no_odds_and_stops_no_turn(table):
    table.give(DefineEntry(GM, TypedEntry("Guess", roll="1d20/dex", against=5)))
    table.adjust("Ash dex = 0")
    assert understand(table.state, ASH, table["Ash"].id, "guess").odds is None
    table.act("Ash", "guess")
    assert "divides by zero" in table.publish().rows[0].lines[-1].text


def test_an_npc_picks_its_target_and_leaves_the_fallen_alone(table):
    table.give(DefineEntry(GM, TypedEntry("Bite", aim="foe", success=["target hp -6"], hidden=True)))
    table.give(SetPlan(GM, table["Goblin"].id, "Bite the weakest"))
    table.adjust("Bo hp -4")
    for left in (10, 0), (4, 0):
        table.publish()
        assert (table["Ash"].meters["hp"].value, table["Bo"].meters["hp"].value) == left
    table.adjust("Goblin hp = 0")
    assert table.publish().rows == []


def test_a_move_in_use_cannot_be_taken_from_under_its_user(table):
    table.give(DefineEntry(GM, TypedEntry("Attack", **ATTACK)))
    table.give(SetPlan(GM, table["Goblin"].id, "attack anyone"))
    with pytest.raises(Refusal, match="Goblin's tactic uses attack"):
        table.give(RemoveEntry(GM, "attack"))
    table.act("Ash", "attack Goblin")
    with pytest.raises(Refusal, match="Ash's waiting action uses attack"):
        table.give(DefineEntry(GM, TypedEntry("Attack")))
    with pytest.raises(Forbidden):
        table.give(DefineEntry(ASH, TypedEntry("Win", success=["foes hp -99"])))


@pytest.mark.parametrize(
    ("slip", "problem"),
    [
        ({"name": "Enter"}, "name: “enter” already means something"),
        ({"name": "Hit, hard"}, "name: .*no punctuation"),
        ({"roll": "1d20+@dexx"}, "roll: .*Did you mean “dex”"),
        ({"roll": "1d20+dexx"}, "roll: .*Did you mean “dex”"),
        ({"against": "ac", "needs": "at_most"}, "against: Say whose that is: “@target.ac”"),
        ({"against": "ac", "aim": "nobody"}, "against: That is the target's, so say at whom"),
        ({"against": "@target.armour"}, "against: No sheet has"),
        ({"against": "", "failure": ["hp -1"]}, "against: .*never fails"),
        ({"against": "12", "aim": "nobody"}, "success: That names the target"),
        ({"success": ["target hp -1d8+@strr"]}, "success: No sheet has"),
        ({"critical": ["target hp -1"]}, "critical_on: Say which roll"),
        ({"cost": "1 hps"}, "cost: .*Did you mean “hp”"),
        ({"cost": "1 dex"}, "cost: dex is a stat"),
    ],
)
def test_a_slip_in_a_move_is_named_with_its_part(table, slip, problem):
    with pytest.raises(Refusal, match=problem):
        table.give(DefineEntry(GM, TypedEntry(**{"name": "Attack"} | ATTACK | slip)))


def test_a_gm_could_have_typed_every_entry_that_icrpg_gives_out():
    state = fold(State(), StartCampaign("Test", "icrpg", {}).decide(State()))
    entries = [each for each in rules_of(state).catalogue.values() if each.kind != "effect"]
    assert len(entries) > 300
    assert [read_own_entry(state, write_own_entry(state, each)) for each in entries] == entries


def test_triggers_that_set_off_two_more_are_cut_short_and_reported_once():
    loop = TypedEntry("Loop", "ability", passives=["on roll: checks str: money +1"] * 2)
    ash, turn = CharacterEntry("Ash", traits=["Loop"]), TurnEntry(actions={"Ash": ["check str"]})
    [played] = Rehearsal(Scenario("icrpg", entries=[loop], characters=[ash], turns=[turn])).play("a")
    assert repr(played.facts).count("the chain was cut") == 1
    assert len(played.facts) < 2_500


def test_own_rules_come_back_the_same_from_a_scenario(table):
    table.give(AdoptPack(GM, shipped_named("Roll to Dodge").opened))
    formula(table, "guard", "dex + 1")
    formula(table, "alert", "guard * 2", npcs=True)
    table.give(DefineEntry(GM, TypedEntry("Bite", **ATTACK, failure=["rolls on Injury"], hidden=True)))
    table.give(SetInitiative(GM, Initiative("lowest", "1d6", "fight")))
    table.give(AllowEdits(GM, ("hp", "items")))
    other, saved = (
        game(),
        write_scenario(replace(scenario_of(table.state, with_world=False), stats={"dex": 2, "ac": 9})),
    )
    other.add(set_up(other.state, read_scenario(saved.encode()), other.seeds, 0))
    assert other.state.own == table.state.own
