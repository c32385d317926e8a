"""Entries where they meet each other, a fall or a hidden foe. Each is a fight in steps (see fight.py)."""

import pytest

from tests.engine.rulesets.icrpg.fight import Fight

CASES = {
    "air, a tuned beam and a scan stay when their maker falls": (
        "gm Ash gains Nanobreathers; Ash gains Beam Module; Ash gains Scan Unit",
        "Ash use Nanobreathers on Bo | Ash use Beam Module on Bo: 10 | Ash use Scan Unit | gm Ash hp -10",
        "gm Bo takes 3 vacuum | ? Bo.hp 10, Bo is beam module, Bo is scanned",
    ),
    "a hammer's stun stays when its wielder falls": (
        "gm Ash gains Warhammer; Ash weapon = 4 | Orc aim + Ash attack Orc: 10 6 | gm Ash hp -10",
        "? Orc is stunned",
    ),
    "an extra attack finds no hidden foe": (
        "gm Ash gains Blade Storm; Orc hp = 1; Rat is undetected | Ash attack Orc: 10 1 10 2",
        "? Rat.hp 30, Elk.hp 28",
    ),
    "an extra attack keeps to a duel": (
        "gm Ash gains Whip Shot; Ash gains Blaster; Rat gains Provoker | Rat use Provoker on Ash",
        "Bo attempt Orc dex gun: 10 1 | ? Orc.hp 29",
    ),
    "a whip shot follows a spell from afar, and none from close by": (
        "gm Ash gains Whip Shot; Ash gains Blaster; Bo gains Fire Missile; Orc place = 2",
        "Bo cast Fire Missile at Orc: 10 1 10 2 | Bo cast Fire Missile at Rat: 10 1 | ? Orc.hp 27, Rat.hp 29",
    ),
    "a stone takes the spell's own roll": (
        "gm Ash gains Elemental Mastery; Ash gains Elemental; Ash gains Wild Growth; Ash gains Healing Nova",
        "Ash use Elemental Mastery with Healing Nova: 10 | ? needs 13",
        "Ash use Elemental Mastery with Wild Growth: 10 | ? needs 7",
    ),
    "a glyph does nothing to what its spell cannot touch": (
        "gm Ash gains Glyph Maker; Ash gains Arn's Hex; Orc place = 1; Orc trait undead",
        "Ash use Glyph Maker with Arn's Hex: 10 | Orc move to Ash | ? not Orc is arn's hex",
    ),
    "claws are not blunt": (
        "gm Ash gains Reptoid; Orc gains Cybernetics Loadout | Ash attack Orc + Bo attack Orc: 10 6 10 4",
        "? Orc.hp 24",
    ),
    "no spell detects psionic knives": (
        "gm Ash gains Psionic Knives; Ash gains Maps; Orc gains Identify | Orc cast Identify on Ash: 10",
        "? says carries Maps, not says Psionic",
    ),
    "an ace knows a ship at no cost of a turn": (
        "gm Ash gains Ace Mastery; Orc trait vehicle | Ash attack Rat using Ace Mastery for Orc: 10 1",
        "? says Orc has 30 of 30 HP, Rat.hp 29 | desk Ash check dex using Ace Mastery",
    ),
    "a hit with no roll has no total": (
        "gm Ash gains Slayer Mastery; Ash gains Power Strike; scene target = 15; Orc hp = 1",
        "Ash attack Orc: 15 1 | ? Rat.hp 29",
    ),
    "breaking a door is no kill": (
        "gm Ash gains Slayer Mastery; Ash gains Blade Storm; Orc hp = 1; Orc trait object",
        "Ash attack Orc: 10 1 | ? Orc is done, Rat.hp 30",
    ),
    "berserk costs nothing once no foe is left": (
        "gm Ash gains Berserk; Orc hp = 1; Rat is dead; Elk is dead",
        "Ash attack Orc using Berserk: 10 1 | ? Ash.hp 10",
    ),
    "revenge provokes no friend": ("gm Ash gains Revenge | Ash attack Bo: 10 1 | ? not Bo is provoked",),
    "a pit fighter counts the blow that felled them": (
        "gm Ash gains Pit Fighter; Ash takes 1; Ash takes 9; Ash heals 5",
        "Ash attack Orc: 10 1 | ? Orc.hp 20",
    ),
    "a spell meets a shield and plasteel, and is a pit fighter's hit": (
        "gm Orc gains Fire Missile; Orc gains Pit Fighter; Ash gains Common Shield; Bo gains Plasteel Armor",
        "Orc cast Fire Missile at Bo: 13 2 | order shield = always | Orc cast Fire Missile at Ash: 12 9",
        "? Ash.hp 10, Bo.hp 10 | gm Orc takes 3 | Orc cast Fire Missile at Cy: 10 1 | ? Cy.hp 6",
    ),
    "an iron shield leaves no hand for a bow": (
        "gm Ash gains Iron Shield; Ash gains Bow and Quiver | refused Ash attack Orc with Bow",
    ),
    "a repair mends a vehicle, and gets a task done": (
        "gm Orc trait vehicle; Orc hp = 10; Rat trait machine; Rat trait task",
        "Ash attempt Orc int weapon repair + Bo attempt Rat int weapon repair: 10 4 10 4",
        "? Orc.hp 14, Rat.hp 26",
    ),
    "a priest may be bound to two, and nobody to themselves": (
        "gm Ash gains Astral Connection | refused Ash cast Astral Connection on Ash | refused Ash assist Ash",
        "Ash cast Astral Connection on Bo: 10 | Ash cast Astral Connection on Cy: 10",
        "gm Bo takes 4; Cy takes 2 | ? Bo.hp 8, Cy.hp 9, Ash.hp 7",
    ),
    "a portal of one round serves those who sit after its opener": (
        "rooms | gm Ash gains Doorway; Ash moves to Vault; Ash moves to Gate | refused Bo step through",
        "Ash cast Doorway to Vault + Bo step through: 10 1 | ? Bo in Vault",
    ),
    "only a firebug's die is fire": (
        "gm Ash gains Mechanic's Hard Suit; Orc gains Firebug; Orc gains Bow and Quiver",
        "Orc attack Ash: 15 2 5 | Orc attack Bo: 15 2 5 | ? Ash.hp 8, Bo.hp 3",
    ),
    "a firebug's die is at its most with the rest": (
        "gm Ash gains Firebug; Ash gains Dead Eye; Ash gains Bow and Quiver | Ash aim | Ash attack Orc: 10",
        "? Orc.hp 18",
    ),
    "a fixed amount of healing is not ultimate": (
        "gm Ash gains Healer; Ash gains Vampiric Ray; Ash hp = 1 | Ash cast Vampiric Ray at Orc: 10 3",
        "? Ash.hp 4",
    ),
    "a tool is tuned": (
        "gm Ash gains Tuner; Ash gains Blaster; Ash gains Omnitool | Ash use Tuner with Omnitool: 10",
        "Ash attempt Orc int weapon repair: 10 1 12 | ? Orc.hp 17",
    ),
    "a machine is tuned": (
        "gm Ash gains Tuner; Orc trait machine | Ash use Tuner on Orc: 10 | Orc attack Rat: 10 6",
        "? Rat.hp 24",
    ),
    "a gun changes hands tuned, or empty": (
        "gm Ash gains Tuner; Ash gains Blaster; Bo gains MG Specialist | Ash use Tuner: 10",
        "gm Ash gives Blaster to Bo | Bo attack Orc: 10 1 10 | ? Orc.hp 20 | Bo attack Orc: 1",
        "gm Bo gives Blaster to Cy | refused Cy attack Orc with Blaster",
    ),
    "an explosives kit moves only from a gun that is empty or gone": (
        "gm Ash gains Explosives Kit; Ash gains Blaster; Ash gains Chem Rail; Orc place = 2; Rat place = 3",
        "Ash attack Orc with Blaster: 2 | refused Ash use Explosives Kit with Chem Rail",
        "gm Ash loses Blaster | Ash attack Orc: 10 1 | ? Rat.hp 30 | Ash use Explosives Kit with Chem Rail",
        "Ash attack Orc: 10 1 | ? Rat.hp 29",
    ),
    "a gem that has been used stays where it is": (
        "gm Ash gains Weapon Gem; Ash gains Warhammer; Ash gains Great Sword | Ash attack Orc: 2",
        "refused Ash use Weapon Gem with Great Sword",
    ),
    "a taser does energy effort, and leaves a hero stable": (
        "gm Orc gains Genome Taser | Orc attack Bo: 10 10 1 | ? Bo is stable, not Bo is dying",
    ),
    "the enamoured may move, but neither attack nor counter": (
        "gm Ash gains Song of the Mountain; Ash gains Fire Missile | Ash cast Song of the Mountain: 10 4",
        "gm Orc gains Counter Spell | refused Orc attack Bo | Orc retreat from Bo | ? Orc.place 2",
        "Ash cast Fire Missile at Rat: 10 3 | ? Rat.hp 27",
    ),
    "a spell in a stone has just met the target": (
        "gm Ash gains Elemental Mastery; Ash gains Elemental Air",
        "Ash use Elemental Mastery on Bo with Elemental Air: 10 | Bo use Stone: 10 11 11",
        "? Orc.place 2, Rat.place 0",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_it_goes_as_the_book_says(name):
    Fight().play(" | ".join(CASES[name]))


def test_what_is_sought_stays_out_of_the_log_and_the_seeker_learns_nothing_by_posting():
    def posted(name):
        fight = Fight().play("rooms | gm Ash gains Farseer")
        facts = fight.act("Ash", f"use Farseer seeking {name}")
        assert name.lower() not in repr(facts).lower()
        member = fight["Ash"].member
        return len(facts), fight.state.actions[fight["Ash"].id].move, fight.view(member).values

    assert posted("Vault") == posted("the butler did it")
