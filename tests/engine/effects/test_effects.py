"""Entries made of the shared primitives, played in a ruleset that has none of its own."""

from collections import deque
from fractions import Fraction

import msgspec
import pytest

from engine.commands.cast import AddCharacter
from engine.commands.sheets import DefineMeter, DefineStat
from engine.dice.faces import ScriptedFaces
from engine.events import Cause
from engine.events.ruling import Narrated
from engine.moves.entry_move import EntryMove
from engine.reading.consequences.examples import ENTRY_EXAMPLES
from engine.reading.entries import WrittenEntry, read_entry, write_entry
from engine.refusal import Refusal
from engine.ruleset.lookup import new_turn
from engine.world.audience import EVERYONE, GM_ONLY
from engine.world.entry import Entry
from engine.world.meter import MeterRule
from engine.world.move import Move
from tests.engine.table import GM, Table

ATTACK = {
    "aim": "foe",
    "cost": "2 mana",
    "roll": "1d20 + @STR",
    "against": "@Target.ac",
    "critical_on": 20,
    "success": ["target hp -1d8+@str"],
    "failure": ["self is winded for 1"],
    "critical": ["target hp -1d8"],
}


class Loaded:
    def __init__(self, faces):
        self.left = deque(faces)

    def faces(self, address, *, secret):
        return ScriptedFaces(self.left)


@pytest.fixture
def table():
    table = Table()
    for command in (
        DefineMeter(GM, MeterRule("hp", 20)),
        DefineMeter(GM, MeterRule("mana", 3)),
        *(DefineStat(GM, name, value) for name, value in {"str": 2, "dex": 0, "ac": 15}.items()),
        AddCharacter(GM, "Orc", npc=True),
        AddCharacter(GM, "Ghoul", {"ac": 30}, npc=True),
    ):
        table.give(command)
    return table


def rule_of(table, **written):
    return EntryMove(read_entry(table.state, WrittenEntry("Trick", **written)))


def play(table, rule, faces, **arguments):
    turn, move = new_turn(table.state, dice := Loaded(faces)), Move(rule.name, arguments)
    turn.begin(Cause("action", table["Ash"].id), EVERYONE)
    rule.vet(table.state, table["Ash"], move)
    rule.perform(turn, table["Ash"], move)
    assert not dice.left
    return table.add(turn.facts)


def hp(table, name):
    return table[name].meter("hp").value


@pytest.mark.parametrize(
    ("foe", "faces", "left"), [("Orc", [13, 5], 13), ("Orc", [12], 20), ("Ghoul", [20, 5, 3], 10)]
)
def test_an_entry_pays_rolls_and_takes_one_branch(table, foe, faces, left):
    play(table, rule_of(table, **ATTACK), faces, target=table[foe].id)
    assert (hp(table, foe), table["Ash"].meter("mana").value) == (left, 1)
    assert table["Ash"].has("winded") == (left == 20)
    with pytest.raises(Refusal, match="costs 2 mana, and Ash has 1"):
        play(table, rule_of(table, **ATTACK), [], target=table[foe].id)


@pytest.mark.parametrize(
    ("foe", "against", "odds"),
    [("Orc", "@target.ac", "8/20"), ("Ghoul", "@target.ac", "1/20"), ("Orc", "1d2+@target.ac", "13/40")],
)
def test_the_odds_count_criticals_and_opposed_dice(table, foe, against, odds):
    rule = rule_of(table, **ATTACK | {"against": against})
    assert rule.odds(table.state, table["Ash"], Move("trick", {"target": table[foe].id})) == Fraction(odds)


def test_a_group_shares_one_roll_and_an_if_sifts_it(table):
    table.adjust("Ghoul trait Undead")
    lines = ["others hp -1d6", "foes hp -@amount if target undead", "allies hp +1"]
    play(table, rule_of(table, success=lines), [4], amount=3)
    assert [hp(table, each) for each in ("Ash", "Bo", "Orc", "Ghoul")] == [20, 17, 16, 13]


def test_each_of_a_group_saves_for_itself(table):
    line = "foes save 1d20+@dex against 10+@str: target hp -5 otherwise target hp -1"
    play(table, rule_of(table, success=[line]), [11, 12])
    assert (hp(table, "Orc"), hp(table, "Ghoul")) == (15, 19)


def test_a_delayed_effect_keeps_its_target(table):
    play(table, rule_of(table, aim="foe", success=["after 2: target hp -@str"]), [], target=table["Orc"].id)
    table.publish()
    assert hp(table, "Orc") == 20
    table.publish()
    assert (hp(table, "Orc"), table.state.timers, table.state.values) == (18, {}, {})


def test_what_is_summoned_is_an_ally(table):
    play(table, rule_of(table, success=["summon 1d4 Imp with hp 2, str 5", "allies hp -1"]), [2])
    assert [(hp(table, each), table[each].stats["str"]) for each in ("Imp", "Imp 2")] == [(1, 5)] * 2


def test_a_reminder_is_for_the_gm_alone_and_comes_with_the_cost_paid(table):
    rule = rule_of(table, cost="1 mana", success=["gm: Say what the bones show."])
    (told,) = (each for each in play(table, rule, []) if isinstance(each.event, Narrated))
    assert (told.audience, table["Ash"].meter("mana").value) == (GM_ONLY, 2)
    assert rule.needs_gm(table.state, table["Ash"], Move("trick"))


def test_an_entry_survives_writing_and_storing(table):
    lines = [
        *(each for each, _ in ENTRY_EXAMPLES),
        "foes hp -1d6 if target undead, not self cursed",
        "target saves 1d20+@dex against 13: target hp -2d6 otherwise target hp -1",
        "after 1d4: others hp -3 & noise 2",
        "summon 1d4 Imp with hp 1, str 2",
        "gm: Decide what the spirits answer.",
        "Bo takes 2 fire if critical",
    ]
    entry = read_entry(table.state, WrittenEntry("All", **ATTACK | {"failure": lines}))
    assert read_entry(table.state, write_entry(table.state, entry)) == entry
    assert msgspec.json.decode(msgspec.json.encode(entry), type=Entry) == entry


@pytest.mark.parametrize(
    ("written", "said"),
    [
        ({"success": ["target hq -1"]}, "success: .*Did you mean “hp”"),
        ({"success": ["target"]}, "success: "),
        ({"success": ["target hp -1 if sunny"]}, "cannot tell whether “sunny”"),
        ({"success": ["after 1: " * 9 + "hp -1"]}, "depth of effects"),
        ({"roll": "__import__('os')"}, "roll: "),
        ({"against": 12}, "give the dice"),
        ({"roll": "1d20", "against": "@target.ac"}, "at whom it is aimed"),
        ({"cost": "-2 mana"}, "no minus"),
        ({"passives": ["easy"]}, "not a standing effect"),
    ],
)
def test_a_mistake_is_refused_with_its_place(table, written, said):
    with pytest.raises(Refusal, match=said):
        rule_of(table, **written)
