"""A fight in which every die is given, told in short steps.

`Ash attack Orc + Orc attack Ash: 10 3 9` is a round, with its faces in the order rolled. `gm LINE` is an
adjustment, `wait` a round with no action, `choose PICK = OPTION` a pick on Ash's sheet, and `? CLAIM, CLAIM`
what must now be so. `rooms` lays out a map, and `desk [not] ACTION` says whether that would wait for the GM.
"""

import re
from collections import deque
from copy import copy
from functools import cache
from itertools import pairwise

from msgspec.structs import replace

from engine.commands.adjust import Adjust, SetReactions
from engine.commands.cast import AddCharacter, ClaimCharacter
from engine.commands.resolution import resolve
from engine.commands.rooms import SetDoor, SetRoom
from engine.commands.scenes import ChangeScene
from engine.commands.sheet_choices import ChooseOnSheet
from engine.commands.turn import CloseTurn, PublishTurn
from engine.dice.faces import ScriptedFaces
from engine.events import fold
from engine.events.ruling import Concluded, Skipped
from engine.events.turn import Rolled
from engine.moves.arguments import rule_named
from engine.play.report import report
from engine.play.telling import describe_roll
from engine.reading.consequences.lines import read_consequences
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.rulesets.icrpg.belongings import carried_slots, slots_used
from engine.rulesets.icrpg.holdings import held
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.turn import TURN_ORDER
from engine.turn.rulings import Rulings
from tests.engine.table import ASH, BO, GM, Table


@cache
def _opening():
    """Ash, Bo and Cy have no life form. Orc, Rat and Elk have three hearts, and all are CLOSE."""
    table = Table("icrpg")
    table.state = replace(table.state, characters={})
    for member, name in (ASH, "Ash"), (BO, "Bo"), (BO, "Cy"):
        table.give(AddCharacter(GM, name, unclaimed=True))
        table.give(ClaimCharacter(member, table[name].id))
    for name in "Orc", "Rat", "Elk":
        table.give(AddCharacter(GM, name, {"hearts": 3}, npc=True))
    return table.state, table.seeds


class Fight(Table):
    def __init__(self):
        (self.state, self.seeds), self.facts, self.seed = _opening(), [], 0
        self.left, self.before, self.latest = deque(), self.state, []

    def faces(self, address, *, secret):
        if address.cause.endswith(TURN_ORDER):
            return self.seeds.faces(address, secret=secret)
        return ScriptedFaces(self.left)

    def play(self, steps):
        for step in map(str.strip, steps.split("|")):
            words, faces = re.fullmatch(r"(.*?)(?:: ([0-9 ]+))?", step).groups()
            self.left.extend(map(int, (faces or "").split()))
            verb, _, rest = words.partition(" ")
            if verb == "?":
                for claim in rest.split(", "):
                    assert self.holds(claim.removeprefix("not ")) != claim.startswith("not "), self.told(
                        claim
                    )
            elif verb == "desk":
                assert self.needs_gm(rest.removeprefix("not ")) != rest.startswith("not "), step
            elif verb == "refused":
                assert self.is_refused(rest), self.told(step)
            else:
                self.before = self.state
                self.latest = self.step(verb, rest)
                skips = [each.event for each in self.latest if isinstance(each.event, Skipped)]
                assert [*self.left, *skips] == [], self.told(step)
        return self

    def step(self, verb, rest):
        if verb == "gm":
            return self.give(Adjust(GM, read_consequences(self.state, rest), source=self))
        if verb == "rooms":
            return self.lay_out()
        if verb in ("outdoors", "unsafe", "unpowered"):
            return self.give(ChangeScene(GM, values={verb: True}))
        if verb in ("choose", "order"):
            name, option = rest.split(" = ")
            if verb == "order":
                return self.give(SetReactions(ASH, self["Ash"].id, {name: option}))
            return self.give(ChooseOnSheet(ASH, self["Ash"].id, name, option))
        order = []
        for action in f"{verb} {rest}".split(" + ") if verb != "wait" else ():
            name, text = action.split(" ", 1)
            self.act(name, text)
            assert self.state.actions[self[name].id].move, f"“{text}” is not a move."
            order.append(self[name].id)
        self.give(CloseTurn(GM))
        facts = self.add(resolve(self.state, self, GM, Rulings(order=tuple(order))))
        self.give(PublishTurn(GM, self.seeds))
        self.open()
        return facts

    def lay_out(self):
        """Everyone is in the Gate, from which doors lead on to the Hall and then the Vault."""
        for name in "Gate", "Hall", "Vault":
            self.give(SetRoom(GM, name))
        for pair in pairwise(self.state.rooms):
            self.give(SetDoor(GM, pair))
        return self.step("gm", "; ".join(f"{each.name} moves to Gate" for each in self.state.cast()))

    def needs_gm(self, action):
        name, text = action.split(" ", 1)
        posted = fold(self.state, copy(self).act(name, text))
        move = posted.actions[self[name].id].move
        assert move, f"“{text}” is not a move."
        return rule_named(posted, move.name).needs_gm(posted, self[name], move)

    def is_refused(self, step):
        try:
            self.step(*step.split(" ", 1))
        except Refusal:
            return True
        return False

    def holds(self, claim):
        """Like `Orc.hp 27`, `Bo is NAME for 2` or `Bo has ITEM`. With no name, it is of the step or Ash."""
        events = [each.event for each in self.latest]
        d20s = [each for each in events if isinstance(each, Rolled) and each.target]
        verb, _, rest = claim.partition(" ")
        if verb in ("needs", "total"):
            return (d20s[0].target.number if verb == "needs" else d20s[0].total) == int(rest)
        if verb == "hit":
            return next(each.succeeded for each in events if isinstance(each, Concluded))
        if verb in ("gm", "says"):
            return (rest or "For the GM") in self.told("")
        passives = IcrpgPassives(self.state, self["Ash"])
        if verb in ("slots", "carries"):
            return int(rest) == (
                slots_used(passives, stowed=False) if verb == "slots" else carried_slots(passives)
            )
        if verb == "casts":
            return rest in [each.name for each in held(self.state, self["Ash"])]
        if verb == "shows":
            return rest in ruleset_named("icrpg").stance(self.state, self["Ash"]).values()
        if m := re.fullmatch(r"(.+?)\.(\w+) (-?[0-9]+)", claim):
            sheet = self[m[1]]
            numbers = {**sheet.stats, "hp": sheet.meter("hp").value, "max": sheet.meter("hp").maximum}
            numbers |= {"money": sheet.money, **ruleset_named("icrpg").figures(self.state, sheet)}
            return numbers.get(m[2].replace("_", " "), 0) == int(m[3])
        if m := re.fullmatch(r"(\w+) in (\w+)", claim):
            return self.state.rooms[self[m[1]].room].name == m[2]
        name, verb, what, rounds = re.fullmatch(r"(.+?) (is|has) (.+?)(?: for ([0-9]+))?", claim).groups()
        if verb == "has":
            return what in self[name].items or what.lower() in self[name].traits
        return self[name].has(what) and rounds in (None, str(self[name].conditions[what].rounds))

    def told(self, heading):
        told = report(self.before, self.latest)
        lines = [*(line for row in told.rows for line in row.lines), *told.upkeep]
        return "\n".join([heading, *(describe_roll(e.rolled) if e.rolled else e.text for e in lines)])
