"""Where entries and rulings meet. Each case is a fight in short steps (see fight.py), at TARGET 10."""

import pytest

from engine.dice.faces import ScriptedFaces
from tests.engine.rulesets.icrpg.fight import Fight

CASES = {
    "i18 resurrection needs a body": (
        "gm Ash gains Resurrection; Orc is dead; Rat is dead; Elk is dead; Bo hp -30; Cy hp = 0; Cy is dead",
        "refused Ash cast Resurrection on Bo | Ash cast Resurrection: 10 4 | ? Bo is dead, not Cy is dead",
    ),
    "i344 cleanse stops poison that is still to come, and no bomb": (
        "gm Ash gains Cleanse; Orc gains Poison Blades; Orc gains Dagger Kit; Rat gains Arcane Bomb",
        "Orc attack Bo: 15 2 | Orc attack Cy + Ash cast Cleanse on Bo: 15 2 10 | wait | wait",
        "? Bo.hp 8, Cy.hp 6 | Rat cast Arcane Bomb at Bo + Ash cast Cleanse on Bo: 10 2 10",
        "wait: 1 1 1 1 | ? Bo.hp 4",
    ),
    "i22 the coin rerolls the dying timer": (
        "gm Ash gains Hero Coin | order hero_coin = reroll low rounds to live | gm Ash hp -10",
        "wait: 1 2 5 | wait: 5 | ? Ash is dying, not Ash has Hero Coin",
    ),
    "i22 the coin adds a d12 to a duration": (
        "gm Ash gains Hero Coin; Ash gains Radiant Shield; Ash gains Iron Shield; Orc trait evil",
        "Ash cast Radiant Shield, add a d12 to the duration: 10 2 9 | ? Orc is blinded for 11",
    ),
    "i22 the coin lengthens a fuse, or rerolls a long one": (
        "gm Ash gains Hero Coin; Ash gains Arcane Bomb; Orc place = 2",
        "Ash cast Arcane Bomb at Orc, reroll a long timer: 10 4 2 | wait: 1 1 1 1 | ? Orc.hp 26",
        "gm Ash gains Hero Coin | Ash cast Arcane Bomb at Orc, add a d12 to the timer: 10 1 1",
        "wait: 1 1 1 1 | ? Orc.hp 22, not Ash has Hero Coin",
    ),
    "i270 an attempt is made with the weapon in hand": (
        "gm Ash gains Bow and Quiver; Ash gains Great Sword | Ash attempt Orc str weapon: 10 4 7",
        "Ash attempt Rat str basic: 10 4 | ? Orc.hp 19, Rat.hp 26",
        "Ash attempt Elk dex weapon: 1 | refused Ash attack Elk with Bow",
    ),
    "i5 an attempt throws no grenade, and a task or a repair takes no weapon": (
        "gm Ash gains Ion Grenade Sling; Ash gains Great Sword; Elk trait task",
        "Ash attempt Orc dex magic: 10 4 | Ash attempt Elk str weapon: 10 4",
        "Ash attempt Rat str weapon repair: 10 4 | ? Orc.hp 26, Elk.hp 26, Rat.hp 26, Bo.hp 10",
    ),
    "ir10 a defense roll has no easy retry": ("Ash check defense: 9 | Ash check defense: 9 | ? needs 10",),
    "i28 ir12 a foe's damaging spell needs 10 plus defense, and its others the target": (
        "gm Ash gains Iron Shield; Orc gains Fire Missile; Orc gains Arn's Hex; Orc gains Shrink Ray",
        "Orc cast Fire Missile at Ash: 12 | ? needs 13 | Orc cast Arn's Hex at Ash: 12 | ? needs 13",
        "Orc cast Shrink Ray at Ash: 9 | ? needs 10",
    ),
    "i21 ir19 a medical aid heals a d6": (
        "gm Ash gains Bandages; Bo hp = 1 | Ash use Bandages on Bo: 10 6 | ? Bo.hp 7",
    ),
    "i22 the coin works on an opposed roll": (
        "gm Ash gains Translocate; Ash gains Hero Coin; Orc place = 2",
        "Ash cast Translocate at Orc, reroll if I miss: 10 10 11 | ? Ash.place 2, Ash.hero_coin 0",
    ),
    "i22 the coin rerolls any die, if it is low": (
        "gm Ash gains Doorway; Ash gains Healing Touch; Ash gains Hero Coin; Bo hp = 1",
        "Ash cast Doorway, reroll any low die: 10 3 | ? Ash.hero_coin 1",
        "Ash cast Doorway, reroll any low die: 10 2 4 | ? Ash is doorway for 4, Ash.hero_coin 0",
        "gm Ash gains Hero Coin | Ash cast Healing Touch on Bo, reroll any low die: 10 5 8 | ? Bo.hp 9",
    ),
    "i22 the coin lengthens the dying timer": (
        "gm Ash gains Hero Coin | order hero_coin = add a d12 to my rounds to live | gm Ash hp = 0",
        "wait: 1 6 5 | ? shows 6 rolls left, Ash.hero_coin 0",
    ),
    "i134 ir25 wild power takes in any die but a cost": (
        "gm Ash gains Wild Power; Ash gains Doorway; Ash gains Elemental Vortex; Ash gains Berserk",
        "Ash cast Elemental Vortex: 10 12 3 | ? shows 15 stored",
        "Ash cast Doorway: 10 4 1 | ? Ash is doorway for 5",
        "Ash attack Orc using Berserk: 1 4 1 | ? Ash.hp 6",
    ),
    "i135 dark pact may boost effort, and is paid once and only for a hit": (
        "gm Ash gains Dark Pact; Ash gains Arcane Missile",
        "Ash attack Orc using Dark Pact 3 on effort: 9 | ? not hit, Ash.hp 10",
        "Ash cast Arcane Missile at Orc using Dark Pact 3 on effort: 10 1 2",
        "? Orc.hp 26, Rat.hp 28, Ash.hp 7",
    ),
    "i137 the memory ring may boost effort": (
        "gm Ash gains Memory Ring; Ash gains Vine Whip | wait: 5",
        "Ash cast Vine Whip at Orc using Memory Ring on effort: 10 1 | ? total 10, Orc.hp 24",
        "? not shows 5 stored",
    ),
    "i121 a hymn's d8 may boost effort": (
        "gm Ash gains Battle Hymn; Ash gains Fine Instrument | Ash use Battle Hymn: 10",
        "Bo attack Orc on effort: 10 1 8 | ? Orc.hp 21, not Bo is fine instrument",
    ),
    "i239 i242 ir44 stored energy may boost effort": (
        "gm Ash gains Energy Star; Ash gains Relay Ray | Ash use Energy Star: 10 7 5",
        "Ash attack Orc using Relay Ray on effort: 10 1 | Ash attack Rat on effort: 10 1",
        "? Orc.hp 17, Rat.hp 29",
    ),
    "i22 adding the coin to effort is not a boost": (
        "gm Ash gains Hero Coin | Ash attack Orc, add a d12 to effort: 10 1 12 | ? Orc.hp 17",
    ),
    "i157 the attuned are not blown about": (
        "gm Ash gains Elemental Air; Orc gains Attuned | Ash cast Elemental Air: 10 1 1 1",
        "? Orc.place 0, Rat.place 2",
    ),
    "i158 ir46 the chosen are not felled outright": (
        "gm Ash gains Chosen One; Orc gains Hammer Stone; Ash place = 2 | Ash use Chosen One on Bo",
        "gm Bo defends or dies: 1 | ? Bo.hp 1, not Bo is dead",
        "Orc cast Hammer Stone at Bo: 10 1 | ? Bo.hp 1, Cy is dying",
    ),
    "ir46 being chosen sleeps while the priest is down, and then holds again": (
        "gm Ash gains Chosen One | Ash use Chosen One on Bo | gm Ash hp = 0",
        "gm Bo defends or drops: 1 | ? Bo is dying | gm Ash hp = 5; Bo hp = 5",
        "gm Bo defends or drops: 1 | ? Bo.hp 1",
    ),
    "i15 what was conjured vanishes when its caster falls, and a drone does not": (
        "gm Ash gains Aazul's Conjuration; Ash gains Drone Module; Ash gains Blaster",
        "Ash cast Aazul's Conjuration: 10 1 | Ash use Drone Module: 1 | gm Ash hp = 0",
        "? Imp is vanished, not Drone is vanished",
    ),
    "i351 a bonded share meets the bearer's own guards": (
        "gm Ash gains Astral Connection; Cy gains Holy Bulwark",
        "Ash cast Astral Connection on Bo + Cy cast Holy Bulwark on Ash: 10 10",
        "Orc attack Bo: 10 4 | ? Bo.hp 8, Ash.hp 10",
    ),
    "i260 ir45 plate does not hinder what is rolled with str in place of dex": (
        "gm Ash gains Heavy Plate and Chain Armor; Ash gains Bow and Quiver | Ash attack Orc: 2 | ? needs 13",
        "gm Ash gains Pit Fighter Mastery | Ash attack Rat: 2 | ? needs 10",
    ),
    "i294 ir41 a grenade spares its thrower unless it lands close": (
        "gm Ash gains Ion Grenade Sling; Orc place = 1 | Ash attack Orc: 10 1 2",
        "Ash use Ion Grenade Sling on Orc: 10 1 1 2 | ? Ash.hp 10, Bo.hp 4, Orc.hp 24",
        "Ash attack Rat: 10 1 2 | ? Ash.hp 7",
    ),
    "i304 ir47 a blade aura answers a spell too, and ends when its caster is hurt": (
        "gm Ash gains Blade Aura; Orc gains Vine Whip | Ash cast Blade Aura on Bo: 10",
        "Orc cast Vine Whip at Bo: 10 1 6 | ? Orc.hp 24, Bo is blade aura",
        "Orc attack Ash: 10 1 | ? not Bo is blade aura",
    ),
    "ir39 the provoked cast at nobody else": (
        "gm Ash gains Provoker; Orc gains Fire Missile | Ash use Provoker on Orc",
        "refused Orc cast Fire Missile at Bo | Orc cast Fire Missile at Ash: 1",
    ),
    "ir39 a damaging spell gives the hidden away": (
        "gm Ash gains Vine Whip; Ash gains Mender; Ash is undetected | Ash cast Mender: 10",
        "? Ash is undetected | Ash cast Vine Whip at Orc: 1 | ? not Ash is undetected",
    ),
    "ir28 the seeker kit does nothing below 18": (
        "gm Ash gains Seeker Kit; Ash gains Blaster; scene target = 19 | Ash attack Orc: 17 | ? not hit",
        "Ash attack Rat: 18 1 | ? hit",
    ),
    "ir30 aiming gives nothing by itself, and lethal aim must hit": (
        "gm Ash gains Blaster | Ash aim | Ash attack Orc: 10 1 | ? needs 10, Orc.hp 29",
        "gm Ash gains Lethal Aim | Ash aim | Ash attack Rat: 9 | Ash attack Rat: 10 1 | ? Rat.hp 29",
    ),
    "ir31 a missile glances once, on the die's 1 whatever the bonus": (
        "gm Ash gains Arcane Missile; Ash magic = 3 | Ash cast Arcane Missile at Orc: 10 1 1",
        "? Orc.hp 26, Rat.hp 26, Elk.hp 30",
    ),
    "ir32 a device is instant on 12 only if the cast succeeds": (
        "gm Ash gains Xill; scene target = 15 | Ash cast Create Device: 14 | ? not gm, slots 0",
        "wait | Ash cast Create Device: 15 | ? says ready at once",
    ),
    "ir33 an opposed roll ignores the target, and a tie is the resister's even on 20": (
        "gm Ash gains Translocate; Orc place = 2; scene target = 18",
        "Ash cast Translocate at Orc: 20 20 | ? not hit | Ash cast Translocate at Orc: 1 2 | ? hit",
    ),
    "ir36 ir43 an auto-hit has no attack roll, and defense leaves half rounded up": (
        "gm Ash defends against 1d12 for half: 10 5 | ? Ash.hp 7",
    ),
    "ir38 an emptying roll still fires, and the gun is full again after the scene": (
        "gm Ash gains MG Specialist; Ash gains Blaster; Ash dex = 5; Orc hp = 2; Rat is dead; Elk is dead",
        "Ash attack Orc: 5 2 1 1 | ? Orc is dead, shows empty | Ash regroup | ? not shows empty",
    ),
    "ir40 a pit fighter keeps only the latest hit, and only for the scene": (
        "gm Ash gains Pit Fighter | Orc attack Ash + Rat attack Ash: 10 4 10 2 | ? shows 2 stored",
        "gm Orc is dead; Rat is dead; Elk is dead | Ash regroup | ? not shows 2 stored",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_a_ruling_holds(name):
    Fight().play(" | ".join(CASES[name]))


class OrderedFight(Fight):
    """The dice for turn order are given too: Ash's, Bo's, Cy's and the GM's."""

    def faces(self, address, *, secret):
        return ScriptedFaces(self.left)


@pytest.mark.parametrize(
    ("order", "faces", "spent"),
    [("reroll", "5 1 1 9 10", True), ("add a d12 to", "5 1 1 9 5", True), ("reroll", "10 1 1 9", False)],
)
def test_i22_the_coin_wins_turn_order_and_is_kept_by_the_leader(order, faces, spent):
    fight = OrderedFight().play(f"gm Ash gains Hero Coin | order hero_coin = {order} turn order if I lose")
    fight.play(f"Orc attack Bo: {faces} 1")
    assert fight.state.recall(fight["Ash"].scene, "lead").split()[0] == str(fight["Ash"].id)
    assert fight.holds("Ash has Hero Coin") != spent
