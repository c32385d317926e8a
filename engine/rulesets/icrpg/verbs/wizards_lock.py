"""The Wizard's Lock: a glyph that twists creatures until it is destroyed, and joins one world to another."""

import re

from engine.consequence import AddTrait, SetStat, Spawn
from engine.effects.phrase import SheetPhrase, WorldPhrase
from engine.effects.play import NOBODY, RULING, Play
from engine.effects.verbs.summon import Summon
from engine.events.screen import PlanSet
from engine.refusal import Refusal
from engine.ruleset.gm_tool import Blank, GmTool
from engine.rulesets.icrpg import house_rules, lasting
from engine.rulesets.icrpg.terms import HEARTS
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.plan import Plan

LOCK, TWISTED = "Wizard's Lock", "twisted"
USUAL_HEARTS = 2


class LockAppears(WorldPhrase):
    name = "wizard's lock"
    pattern = r"(?:an? )?wizard['’]?s lock appears(?: with ([1-9][0-9]?) hearts?)?"
    examples = (
        ("a wizard's lock appears with 3 hearts", "An object beside the party, which effort destroys."),
    )

    def perform(self, turn: Turn, said: re.Match[str]) -> None:
        before = set(turn.state.characters)
        Summon().run(Play(turn, RULING, NOBODY), (), Spawn(LOCK, 1))
        for key in turn.state.characters.keys() - before:
            turn.record(PlanSet(key, Plan()), GM_ONLY)
            turn.do(AddTrait(key, "Object"))
            turn.do(AddTrait(key, LOCK))
            turn.do(SetStat(key, HEARTS, int(said[1] or USUAL_HEARTS)))


class Twists(SheetPhrase):
    name = "twisted by a lock"
    pattern = r"(?:is|are) twisted by (?:the|a) (?:wizard['’]?s )?lock"
    examples = (
        ("Ogre is twisted by the lock", "+2 to every stat and effort, until that lock is destroyed."),
    )

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        locks = [each for each in turn.state.cast() if LOCK.lower() in each.traits and not each.is_out]
        if not locks:
            raise Refusal("There is no Wizard's Lock. Add one with “a wizard's lock appears”.")
        lock = min(locks, key=lambda each: (each.room != character.room, -each.id))
        lasting.affect(turn, lock, character, TWISTED, None)


_GROUP = "The Wizard's Lock"
TOOLS = (
    GmTool(
        _GROUP,
        "Place a lock",
        house_rules.WIZARDS_LOCK.mark("It appears beside the party, and effort destroys it."),
        "a wizard's lock appears with {hearts} hearts",
        (Blank("hearts", "Hearts", usual=str(USUAL_HEARTS)),),
    ),
    GmTool(
        _GROUP,
        "Make a monster",
        house_rules.WIZARDS_LOCK.mark("+2 to every stat and effort, until the lock is destroyed."),
        "{npc} is twisted by the lock",
        (Blank("npc", "Which creature", "npc"),),
    ),
    GmTool(
        _GROUP,
        "Cross to another world",
        "The lock is a gateway to any room on your map, with no door between.",
        "{who} moves to {room}",
        (Blank("who", "Who", "who"), Blank("room", "Which room", "room")),
    ),
)
