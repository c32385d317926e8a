"""Typed moves, the composer's view of them, and interrupts."""

from fractions import Fraction

import pytest

from engine.commands.adjust import SetReactions
from engine.commands.cast import AddCharacter
from engine.commands.npcs import SetPlan
from engine.events import log
from engine.moves.arguments import rule_named
from engine.reading.composer import available_moves, move_schema, understand
from engine.reading.move_writing import move_text
from engine.reading.tactics import write_tactic
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.turn.interrupts import MAX_INTERRUPT_DEPTH
from engine.turn.rulings import Step
from tests.engine.random_play import RandomPlay
from tests.engine.table import ASH, BO, GM, Table


@pytest.fixture
def table(duel):
    table = Table("duel")
    table.draw_map()
    for name in "Gate Guard", "Tower Guard", "Zoë":
        table.give(AddCharacter(GM, name, npc=True))
    table.give(AddCharacter(GM, "Assassin", hidden=True))
    return table


def heard(table, text):
    return understand(table.state, ASH, table["Ash"].id, text)


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("LUNGE gate guard", "lunge Gate Guard"),
        ("I lunge at the gate, wild!", "lunge Gate Guard wild"),
        ("wild zoe\u0308 lunge", "lunge Zoë wild"),
        ("lunge Gate or else the Tower Guard", "lunge Gate Guard or Tower Guard"),
        ("go to the hall.", "go Great Hall"),
        (" Pass. ", "pass"),
    ],
)
def test_a_move_is_read_whatever_its_case_order_or_part_names(table, text, meaning):
    assert heard(table, text).text == meaning


@pytest.mark.parametrize(
    "text",
    [
        "lunge Zoë if she moves",
        "pass the salt",
        "go home",
        "lunge",
        "",
        "go Hall then lunge Zoë",
        "go " * 999,
    ],
)
def test_text_that_only_partly_parses_stays_free_text(table, text):
    assert (heard(table, text).move, heard(table, text).refusal) == (None, "")


@pytest.mark.parametrize(("hidden", "absent"), [("lunge Assassin", "lunge Nobody"), ("go Crypt", "go Attic")])
def test_naming_a_hidden_thing_is_like_naming_nothing(table, hidden, absent):
    assert heard(table, hidden) == heard(table, absent)


def test_a_move_that_cannot_be_done_is_refused_with_the_reason(table):
    table.adjust("lock Yard to Hall")
    for text, reason in (
        ("go Hall", "locked"),
        ("lunge Ash", "someone else"),
        ("lunge guard", "Gate Guard or Tower"),
    ):
        with pytest.raises(Refusal, match=reason):
            table.act("Ash", text)


def test_a_misspelt_name_is_free_text_with_a_warning(table):
    assert "Great Hall" in heard(table, "go Great Hlal").warnings[0]


def test_the_fallback_is_used_when_the_target_is_gone(table):
    table.act("Ash", "lunge Gate or Zoë")
    table.adjust("Gate Guard health = 0")
    table.publish(table.rule("Ash", Step("succeeds")))
    assert table["Zoë"].meter("health").value == 4


def test_the_composer_offers_only_what_can_be_done_with_its_odds(table):
    lunge, go, _ = available_moves(table.state, ASH, table["Ash"].id)
    foe, wild, _ = lunge.fields
    assert [each.label for each in foe.choices] == ["Bo", "Gate Guard", "Tower Guard", "Zoë"]
    assert (lunge.odds, wild.choices[0].odds) == (Fraction(15, 36), Fraction(6, 36))
    assert [each.label for each in go.fields[0].choices] == ["Great Hall"]


def test_a_forms_answers_become_the_typed_move(table):
    text = move_text(table.view(ASH), "lunge", {"foe": table["Zoë"].id, "wild": True, "fallback": "Bo"})
    assert text == heard(table, text).text == "lunge Zoë wild or Bo"
    assert move_schema(rule_named(table.state, "lunge"))["required"] == ["foe"]


def test_a_standing_reaction_is_followed_without_asking(table):
    table.give(SetReactions(BO, table["Bo"].id, {"cloak": "keep"}))
    table.act("Ash", "lunge Bo")
    table.publish(table.rule("Ash", Step("succeeds")))
    assert table["Bo"].meter("health").value == 3


def test_interrupts_that_answer_each_other_stop_at_the_limit(table, duel):
    def riposte(turn, hit):
        turn.hit(turn.state.character(hit.victim), turn.state.character(hit.attacker), "health", 1)
        return hit

    duel.hit_interrupts = (riposte,)
    table.act("Ash", "lunge Bo")
    [row] = table.draft(table.rule("Ash", Step("succeeds"))).rows
    assert sum(line.amount is not None for line in row.lines) == 1 + MAX_INTERRUPT_DEPTH


def test_a_tactic_is_written_as_it_is_read_and_players_never_see_it(table):
    tactic = "lunge Ash or Bo; act\nwhen health <= 2: go Great Hall"
    view = table.view(ASH)
    table.give(SetPlan(GM, table["Zoë"].id, tactic))
    assert write_tactic(table.state, table.state.screen.plans[table["Zoë"].id].tactic) == tactic
    assert table.view(ASH) == view


def test_a_ruleset_with_targets_survives_random_play(duel):
    for seed in range(3):
        assert RandomPlay("duel", seed).run().reports


def test_a_moves_free_text_stays_out_of_the_log():
    table = Table("units")
    table.act("Ash", "soul 3 summon a walrus")
    table.publish()
    assert "walrus" not in log.encode(table.facts)


def test_units_warns_of_a_shutdown_and_then_refuses_actions_and_telepathy():
    table = Table("units")
    table.adjust("Ash strain = 7; Ash trait Lucky -10")
    assert heard(table, "task leap").odds == Fraction(77, 100)
    assert not heard(table, "soul 2 glow").warnings
    assert "Forced Shutdown" in heard(table, "soul 3 glow").warnings[0]
    assert "from 1 to 5" in heard(table, "soul 6 glow").refusal
    table.act("Ash", "soul 3 glow")
    assert table.publish().heading == "Unit Data"
    assert "cannot act" in heard(table, "task leap").refusal
    assert table.state.missing() == [table["Bo"]]
    with pytest.raises(Refusal, match="cannot use Telepathy"):
        ruleset_named("units").check_whisper(table.state, table["Ash"], [table["Bo"]])
