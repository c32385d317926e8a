"""Two games are played alike, and one has an NPC whom no player has seen. The players cannot tell which."""

from contextlib import suppress
from random import Random

import pytest

from engine.commands.adjust import Adjust
from engine.commands.cast import AddCharacter, RetireCharacter
from engine.commands.entries import DefineEntry
from engine.commands.grids import SetGrid
from engine.commands.npcs import SetPlan
from engine.commands.own_rules import SetInitiative
from engine.commands.scenes import SplitScene
from engine.commands.sheets import DefineMeter
from engine.consequence import ChangeItems
from engine.reading.composer import available_moves, understand
from engine.reading.grids import read_grid
from engine.reading.move_writing import move_text
from engine.reading.own_entries import TypedEntry
from engine.refusal import Refusal
from engine.ruleset.lookup import installed, ruleset_named
from engine.world.audience import GM_ONLY
from engine.world.meter import MeterRule, Regeneration
from engine.world.own_rules import Initiative
from engine.world.prepared import GridEntry
from tests.engine.table import ASH, BO, GM, Table

TURNS = 6
SEEDS = range(14)
ON_A_GRID = SEEDS[10:]
WEAPONS = {"skirmish": ["N13"]}


class Twin(Table):
    # A roll's address must not depend on how long the log is.
    dice = property(lambda self: {"source": self.seeds, "moment": self.state.turn.number})

    def __init__(self, ruleset, seed, *, haunted):
        where = ["hidden here", "hidden next door", "far away", "hidden here", "in another scene"][seed % 5]
        where = ["hidden on the map", "in the fog"][seed % 2] if seed in ON_A_GRID else where
        super().__init__(ruleset, seed, group_posts=where == "in another scene")
        self.random, self.haunted = Random(seed), haunted
        yard, hall, tower, _ = [None] * 4 if where == "in another scene" else self.draw_map()
        if seed in ON_A_GRID:
            self.give(SetGrid(GM, yard, read_grid(GridEntry(7, 3, ["E1:E3"], fog=True))))
        self.give(DefineMeter(GM, MeterRule("calm", 99, 0, Regeneration(1, unless="in combat"))))
        self.give(DefineMeter(GM, MeterRule("fury", 99, 0, Regeneration(1, only_if="in combat"))))
        self.give(DefineEntry(GM, TypedEntry("Glare", aim="foe", success=["foes calm -1"])))
        if seed % 4 == 3:
            self.give(SetInitiative(GM, Initiative(roll="1d20", each=self.random.choice(["round", "fight"]))))
        self.give(AddCharacter(GM, "Guard", npc=True, room=self.random.choice([yard, hall])))
        if seed in ON_A_GRID and self["Guard"].at:
            self.adjust("Guard at D3")
        if (tactics := ruleset_named(ruleset).tactics) and self.random.random() < 0.6:
            self.give(SetPlan(GM, self["Guard"].id, self.random.choice(tactics).name))
        self.give(SplitScene(GM, "Elsewhere"))
        places = {
            "hidden here": {"hidden": True, "room": yard},
            "hidden next door": {"hidden": True, "room": hall},
            "hidden on the map": {"hidden": True, "room": yard, "at": "C2"},
            "in the fog": {"room": yard, "at": "F1"},
            "far away": {"room": tower},
            "in another scene": {"scene": self.state.last_id},
        }
        self.give(AddCharacter(GM, "Ghost", npc=True, **places[where]))
        self.ghost_stirs = self.random.random() < 0.5
        if not haunted:
            self.give(RetireCharacter(GM, self["Ghost"].id))
        catalogue = ruleset_named(ruleset).effects.catalogue.values()
        names = [each.name for each in catalogue if each.kind in ("item", "spell", "ability")]
        for name in "Ash", "Bo", "Guard":
            for item in [*WEAPONS.get(ruleset, ()), *self.random.sample(names, min(len(names), 4))]:
                self.attempt(self.give, Adjust(GM, (ChangeItems(self[name].id, item),), "", **self.dice))

    def attempt(self, do, *arguments):
        try:
            do(*arguments)
        except Refusal as refusal:
            return str(refusal)

    def play(self):
        """Gives all that the players were offered, told and shown in one turn."""
        start, seen = len(self.facts), []
        for name, member in ("Ash", ASH), ("Bo", BO):
            offers = available_moves(self.state, member, self[name].id)
            offer = self.random.choice(offers)
            chosen = {
                f.parameter.name: self.random.choice(f.choices).label for f in offer.fields if f.choices
            }
            text = "look about"
            with suppress(Refusal):
                text = move_text(self.view(member), offer.name, chosen)
            if self[name].at and self.random.random() < 0.5:
                text = f"move to {self.random.choice(['C2', 'C2', 'D1', 'A3', 'F1'])}"
            seen += [offers, understand(self.state, member, self[name].id, text)]
            seen.append(self.attempt(self.act, name, text))
        if self.random.random() < 0.3:
            self.attempt(self.adjust, self.random.choice(["Guard is dead", "time passes 2"]))
        if self.haunted and self.ghost_stirs:
            self.act("Ghost", "move to G2" if self["Ghost"].at == "F1" else "lurks")
        self.publish()
        for member in ASH, BO:
            viewer = self.state.viewer(member)
            seen += [fact.event for fact in self.facts[start:] if viewer.sees(fact.audience)]
            seen.append(self.view(member))
        return seen


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("ruleset", installed())
def test_nothing_that_a_player_sees_depends_on_a_hidden_npc(ruleset, seed):
    plain, haunted = (Twin(ruleset, seed, haunted=each) for each in (False, True))
    for _ in range(TURNS):
        without, seen = plain.play(), haunted.play()
        if haunted["Ghost"].audience != GM_ONLY:
            break
        for one, other in zip(without, seen, strict=True):
            assert one == other


def test_resolve_comes_back_beside_a_hidden_enemy_and_stops_once_it_is_seen():
    table = Table("skirmish")
    table.draw_map()
    table.give(AddCharacter(GM, "Ghost", hidden=True))
    table.adjust("Ash resolve = 3")
    table.publish()
    table.publish()
    rested = table["Ash"].meter("resolve").value
    assert rested > 3
    table.adjust("reveal Ghost")
    table.publish()
    assert table["Ash"].meter("resolve").value == rested
