"""Reach, steps, named targets, durations, limits and blasts. Each case is a short fight (see fight.py)."""

import pytest

from engine.reading.composer import available_moves, understand
from engine.reading.prose import read_prose
from engine.rulesets.icrpg.holdings import entry_named, is_weapon
from tests.engine.rulesets.icrpg.fight import Fight
from tests.engine.table import ASH

CASES = {
    "an extra attack needs a foe in reach": (
        "gm Ash gains Blade Storm; Orc hp = 1; Rat hp = 1; Orc place = 1; Rat place = 2; Elk place = 2",
        "Ash attack Orc: 10 1 | ? Orc is dead, Rat.hp 1, Ash.place 1",
    ),
    "an extra attack may use a move that is left": (
        "gm Ash gains Blade Storm; Orc hp = 1; Rat place = 1; Elk place = 2",
        "Ash attack Orc: 10 1 10 2 | ? Rat.hp 28, Ash.place 1",
    ),
    "a reaction comes with no move": (
        "gm Ash gains Whip Shot; Ash gains Blaster; Bo gains Blaster; Bo place = 1; Orc place = 3",
        "Bo attack Orc: 10 1 | ? Orc.hp 29, Ash.place 0",
    ),
    "a missile glances only as far as far": (
        "gm Ash gains Arcane Missile; Rat place = 3; Elk place = 3",
        "Ash cast Arcane Missile at Orc: 10 1 | ? Rat.hp 30",
    ),
    "nobody counters a spell from out of range": (
        "gm Ash gains Mender; Orc gains Counter Spell; Orc place = 3 | Ash cast Mender: 10 | ? hit",
    ),
    "the weapon that reaches is the one drawn": (
        "gm Ash gains Warhammer; Ash gains Knife Belt; Orc place = 2",
        "Ash attack Orc: 10 3 | ? Orc.hp 27, shows 7 left",
    ),
    "bare hands throw only near": ("gm Orc place = 3 | refused Ash attempt Orc dex basic",),
    "a task is worked on by touch": ("gm Orc trait task; Orc place = 2 | refused Ash attempt Orc str basic",),
    "step back and shoot": (
        "gm Ash gains Bow and Quiver | Ash step back, then shoot Orc: 10 3",
        "? Ash.place -1, Orc.hp 27, says Ash steps back from Orc",
    ),
    "strike and step back": ("Ash attack Orc, then step back: 10 3 | ? Ash.place -1, Orc.hp 27",),
    "a step is the whole of the move": (
        "refused Ash step back and attack Orc | gm Orc place = 1 | refused Ash attack Orc then step back",
        "gm Ash gains Blaster | refused Ash step back, then shoot Orc, then step back",
    ),
    "a jump pack closes in, strikes and backs off": (
        "gm Ash gains Jump Pack; Orc place = 1 | Ash attack Orc and retreat: 10 3 | ? Orc.hp 27, Ash.place 0",
    ),
    "stepping back first draws the bow": (
        "gm Ash gains Warhammer; Ash gains Blaster | Ash back away and attack Orc: 10 8 | ? Orc.hp 22",
    ),
    "stepping back gets a caster clear of a fireball": (
        "gm Ash gains Fireball; Orc place = 1 | Ash step back, then cast Fireball at Orc: 10 4",
        "? Ash.hp 10, Orc.hp 26",
    ),
    "whom one steps to is not the target": (
        "gm Ash gains Fire Missile; Bo place = -1 | Ash move to Bo, then cast Fire Missile at Orc: 10 4",
        "? Ash.place -1, Bo.hp 10, Orc.hp 26",
    ),
    "step out of sight and hide": (
        "gm Orc place = 1; Rat place = 1; Elk place = 1 | refused Ash hide | Ash step back then hide: 10",
        "? Ash is undetected",
    ),
    "a spread shot hits only those who are named": (
        "gm Ash gains Spread Shot; Ash gains Blaster | Ash attack Orc and Elk using Spread Shot: 10 3",
        "? Orc.hp 27, Elk.hp 27, Rat.hp 30, Ash is reloading",
    ),
    "a spread shot needs them close together, and naming them declares it": (
        "gm Ash gains Spread Shot; Ash gains Blaster; Elk place = 1 | refused Ash attack Orc and Elk",
        "Ash attack Orc and Rat: 10 3 | ? Rat.hp 27, Ash is reloading",
    ),
    "a name too many is refused, and not dropped": (
        "gm Ash gains Healing Touch; Ash gains Fire Missile | refused Ash attack Orc and Rat",
        "refused Ash cast Fire Missile at Orc and Rat | refused Ash cast Healing Touch at Bo, Cy and Ash",
    ),
    "both hands must reach": (
        "gm Ash gains Healing Touch; Bo place = 1 | refused Ash cast Healing Touch at Bo and Cy",
    ),
    "radiant power is no harder for three, and reaches no further": (
        "gm Ash gains Healing Touch; Ash gains Radiant Power; party hp = 1",
        "Ash cast Healing Touch at Bo, Cy and Ash: 10 2 | ? needs 10, Ash.hp 3, Bo.hp 3, Cy.hp 3",
        "gm Cy place = 2 | Ash cast Healing Touch at Bo: 10 2 | ? Ash.hp 5, Cy.hp 3",
    ),
    "a particle cannon takes the named in order, as many as its die allows": (
        "gm Ash gains Particle Cannon | Ash attack Elk and Rat and Orc: 10 2 5",
        "? Elk.hp 25, Rat.hp 25, Orc.hp 30",
    ),
    "a provoker's mastery provokes those who are named": (
        "gm Ash gains Provoker; Ash gains Provoker Mastery | Ash use Provoker on Orc and Elk",
        "? Orc is provoked, Elk is provoked, not Rat is provoked",
    ),
    "a piercing shot goes through those in line": (
        "gm Ash gains Piercing Aim; Ash gains Blaster; Rat place = 2; Elk place = -1",
        "refused Ash attack Orc and Rat | Ash aim | refused Ash attack Rat and Elk",
        "Ash attack Orc and Rat: 10 3 | ? Orc.hp 27, Rat.hp 27, not gm",
    ),
    "a lightning bolt strikes all who are named": (
        "gm Ash gains Lightning Bolt | Ash cast Lightning Bolt at Orc, Rat and Elk: 4 1 1 1 | ? Elk.hp 26",
    ),
    "hp that are paid meet no ward and end no spell": (
        "gm Ash gains Dark Pact; Ash gains Crystal Sanctuary; Bo gains Holy Bulwark",
        "Ash cast Crystal Sanctuary + Bo cast Holy Bulwark on Ash: 10 10",
        "Ash check str using Dark Pact 3: 10 | ? Ash.hp 7, Ash is crystal sanctuary, shows 10",
    ),
    "a spell's price is paid by the invulnerable too": (
        "gm Ash gains Destroy the Dead; Orc trait undead; Ash is invulnerability",
        "Ash cast Destroy the Dead at Orc 2: 10 | ? Ash.hp 8, Orc.hp 10",
    ),
    "nothing wards off a directive": (
        "gm Ash gains Directive; Ash is invulnerability; Ash is defying | wait | ? Ash.hp 7",
    ),
    "a fall is blunt": ("gm Ash gains Cybernetics Loadout | gm Ash falls for 6: 1 | ? Ash.hp 10",),
    "a last chance holds against being felled outright": (
        "gm Orc gains Hammer Stone; Bo place = 1; Bo is on a last chance",
        "Orc cast Hammer Stone at Bo: 10 1 10 | ? Bo.hp 1",
    ),
    "regeneration heals on four turns, whoever goes first": (
        "gm Ash gains Regeneration; Bo hp = 1 | Bo aim + Ash cast Regeneration on Bo: 10 | ? Bo.hp 1",
        "Ash aim: 1 | wait: 1 | Ash aim + Bo aim: 1 | Ash aim + Bo aim: 1 | wait | ? Bo.hp 5",
    ),
    "regeneration goes on while time passes": (
        "gm Ash gains Regeneration; Bo hp = 1 | Bo aim + Ash cast Regeneration on Bo: 10",
        "gm time passes 9: 1 1 1 1 | ? Bo.hp 5",
    ),
    "regrouping does not cut a spell short": (
        "gm Ash gains Lion Heart; Orc is dead; Rat is dead; Elk is dead | Ash cast Lion Heart: 10",
        "Bo regroup | ? Bo is lion heart",
    ),
    "a waiting spell goes when its caster falls": (
        "gm Ash gains Arcane Bomb | Ash cast Arcane Bomb at Orc: 10 2 | gm Ash hp = 0",
        "wait: 4 1 | ? Orc.hp 30",
    ),
    "an aim is spent before the extra shot": (
        "gm Ash gains Dead Eye; Ash gains Quick Draw; Ash gains Blaster | Ash aim",
        "Ash attack Orc: 15 10 1 | ? Orc.hp 21",
    ),
    "dead eye is spent by the hit that it waited for": (
        "gm Ash gains Dead Eye; Ash gains Blaster | Ash aim | Ash attack Orc: 2 | Ash attack Orc: 10",
        "Ash attack Orc: 10 1 | ? Orc.hp 21",
    ),
    "a charge is spent before the extra shot": (
        "gm Ash gains Chem Rail; Ash gains Burst Module | Ash use Chem Rail",
        "Ash attack Orc: 15 1 1 10 1 | ? Orc.hp 27",
    ),
    "a pit fighter's anger goes into one hit of a chain": (
        "gm Ash gains Pit Fighter; Ash gains Blade Storm; Orc hp = 1; Ash hp -4",
        "Ash attack Orc: 10 1 10 1 | ? Rat.hp 29",
    ),
    "a natural 20 is marked as ours only when it decides": (
        "Ash check str: 20 | ? not says house rule | gm target = 21",
        "Ash check str: 20 | ? hit, says house rule: Natural 20",
    ),
    "a tie and a second d12 are marked as ours": (
        "gm Ash gains Translocate; Ash gains Great Sword",
        "Ash cast Translocate at Orc: 9 9 | ? says house rule: Opposed rolls",
        "Ash attack Orc: 20 1 1 1 | ? says house rule: Ultimate",
    ),
    "what a wizard's lock twists is itself again once the lock is destroyed": (
        "refused gm Orc is twisted by the lock | gm a wizard's lock appears with 1 heart",
        "gm Orc is twisted by the lock | Orc attack Ash: 8 1 | ? Ash.hp 7, Wizard's Lock.hp 10",
        "gm Wizard's Lock hp = 1 | Ash attack Lock: 10 1 | ? Wizard's Lock is done, not Orc is twisted",
    ),
}
# The furthest place from which each still works, with the move that comes with an action.
REACHES = {
    1: "Sword and Scabbard, Great Sword, Dagger Kit, Ripsaw, Healer's Case, Medical Kit, Bandages, "
    "Healing Touch, Cleanse, Invulnerability, Astral Connection, Blade Aura, Levitation, "
    "Curse of Ord, Vampiric Ray, Vine Whip",
    2: "Spearman's Kit, Knife Belt, Genome Taser, Ion Grenade Sling",
    3: "Bow and Quiver, Blaster, Pulse Rifle, Fire Missile, Arcane Missile, Holy Bulwark, Psi-Heal",
}


@pytest.mark.parametrize("name", CASES)
def test_a_rule_holds(name):
    Fight().play(" | ".join(CASES[name]))


@pytest.mark.parametrize(("name", "place"), [(e, n) for n, some in REACHES.items() for e in some.split(", ")])
def test_an_entry_reaches_so_far_and_no_further(name, place):
    fight = Fight().play(f"gm Ash gains {name}; Orc place = {place}; Rat place = {place + 1}")
    typed = "attack {} with " + name if is_weapon(entry_named(fight.state, name)) else f"use {name} on {{}}"
    near, far = (understand(fight.state, ASH, fight["Ash"].id, typed.format(e)) for e in ("Orc", "Rat"))
    assert near.move
    assert "Move closer first" in far.refusal


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("I step back and then I shoot Orc", "attack Orc first step back"),
        ("step back from Rat, then shoot Orc", "attack Orc first step back from Rat"),
        ("shoot Orc, step back", "attack Orc then step back"),
        ("shoot Orc and then move to Bo", "attack Orc then move to towards Bo"),
        ("fall back and check wis to spot a way out", "check wis first fall back"),
    ],
)
def test_a_step_is_typed_as_people_say_it_and_reads_back(typed, understood):
    fight = Fight().play("gm Ash gains Blaster")
    first, again = (understand(fight.state, ASH, fight["Ash"].id, each) for each in (typed, understood))
    assert (first.text, first.move) == (understood, again.move)


@pytest.mark.parametrize(
    ("prose", "step"),
    [
        ("Ash steps back and looses an arrow at the orc.", "first step back"),
        ("She shoots the orc, then falls back.", "then step back"),
        ("I shoot the orc to drive it back.", ""),
    ],
)
def test_a_step_is_read_from_prose(prose, step):
    fight = Fight().play("gm Ash gains Bow and Quiver")
    reading = read_prose(fight.state, ASH, fight["Ash"].id, prose).readings[0]
    assert reading.action == f"attack Orc with Bow and Quiver {step}".strip()


def test_the_picker_offers_steps_and_only_the_targets_that_can_be_named():
    fight = Fight().play("gm Ash gains Blaster; Ash gains Spread Shot")
    attack = next(e for e in available_moves(fight.state, ASH, fight["Ash"].id) if e.name == "attack")
    offered = {each.parameter.name: [choice.label for choice in each.choices] for each in attack.fields}
    assert offered["before"] == offered["after"] == ["step back", "step closer"]
    assert (offered["third"], offered["fourth"]) == (["Orc", "Rat", "Elk"], [])
