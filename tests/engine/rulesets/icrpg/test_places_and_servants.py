"""Traps, portals, senses and servants, at their edges. The steps are those of fight.py."""

import pytest

from tests.engine.rulesets.icrpg.fight import Fight

CASES = {
    "a trap goes off once, and only under a foe": (
        "gm Orc place = 1; Rat place = 1; Bo place = 1 | Ash trap | Bo move to Ash",
        "Orc move to Ash + Rat move to Ash: 4 | ? Orc.hp 26, Rat.hp 30, Bo.hp 10",
    ),
    "a trap that kills stops the attack that walked into it": (
        "gm Orc place = 1; Orc hp = 2 | Ash trap | Orc attack Ash: 2 | ? Orc is dead, Ash.hp 10",
    ),
    "a foe can be pushed onto a trap": (
        "gm Ash gains Zip Grapple; Orc place = 2 | Ash trap | Ash use Zip Grapple on Orc: 10 5 | ? Orc.hp 25",
    ),
    "a trap that the GM springs is used up": (
        "gm Orc place = 1 | Ash trap | gm Ash springs a trap on Orc: 3 | Orc move to Ash | ? Orc.hp 27",
    ),
    "a trap stays in its room when its owner leaves": (
        "rooms | gm Orc place = 1 | Ash trap | gm Ash moves to Hall | wait | Orc move to Bo: 3 | ? Orc.hp 27",
    ),
    "with no map, a trap ends with the scene": (
        "gm Orc place = 1 | Ash trap | gm Orc is stunned; Rat is dead; Elk is dead | Ash regroup",
        "gm Orc is not stunned | Orc move to Ash | ? Orc.hp 30",
    ),
    "a doorway to nowhere on the map goes to the desk": (
        "gm Ash gains Doorway | desk Ash cast Doorway to my old home | Ash cast Doorway: 10 2 | ? gm",
    ),
    "a stone on no map goes to the desk": (
        "gm Ash gains Gathering Stone | Ash cast Gathering Stone: 10 | desk Bo use Gathering Rune",
    ),
    "a room that the seer does not know of goes unnamed": (
        "rooms | gm Ash gains Sense Evil; hide door Gate to Hall; hide room Hall; Orc moves to Hall",
        "Ash use Sense Evil: 10",
        "? says 1 foe behind the walls, not says Hall",
    ),
    "a dominated monster is a foe again when the caster falls": (
        "gm Ash gains Dominate Monster | Ash cast Dominate Monster at Orc: 10 4",
        "gm Ash takes 10 | Orc attack Bo: 1 4 1 | wait: 1",
    ),
    "a dominated hero waits for the GM": (
        "gm Orc gains Dominate Monster | Orc cast Dominate Monster at Bo: 10 2 | ? gm | refused Bo aim",
    ),
    "a boon that is bent goes to the mage": (
        "gm Ash gains Bend Magic; Orc gains Holy Bulwark | Orc cast Holy Bulwark on Rat: 10 10",
        "? Ash is holy bulwark, not Rat is holy bulwark",
    ),
    "only a Cap'n flies a capital ship alone": (
        "Ash check dex capital: 2 | gm Bo is stunned; Cy is stunned | refused Ash check dex capital",
    ),
    "a spell that is picked on the sheet was not found": (
        "gm Ash gains Spell Scholar; Ash gains Astral Grimoire | choose int spell = Mender | wait",
        "choose int spell = Doorway | choose int spell = Identify | wait",
        "refused choose int spell = Fireball",
    ),
    "a line of the GM's may add a sentence": (
        "gm narrate: [[1d6]] bats fly out.: 4 | ? says 4 bats fly out.",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_the_rule_holds(name):
    Fight().play(" | ".join(CASES[name]))
