"""Each good does in play what the post prints for it. These figures are the post's, not the catalogue's."""

import json

import pytest

from engine.ruleset.lookup import ruleset_named
from engine.rulesets.skirmish.goods import CATALOGUE, proper_name
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from tests.engine.documented import DOCS

RANGES = ("close", "medium", "long")
# To beat at each range; move and point penalties; damage; semi's stability and shots;
# auto's stability, damage and rounds; capacity.
GUNS = {
    "N99": ((8, 15, 19), 1, 7, 4, (14, 3), None, 9),
    "N42": ((7, 14, 18), 0, 4, 3, (13, 3), None, 7),
    "N0-P3": ((8, 14, 18), 1, 5, 2, (12, 5), (14, 10, 20), 45),
    "N5K": ((8, 14, 18), 2, 5, 3, (11, 5), (13, 11, 15), 30),
    "N0": ((9, 12, 15), 3, 3, 3, (10, 5), (12, 10, 15), 90),
    "N73": ((6, 15), 5, 7, 7, (10, 3), (12, 15, 7), 21),
    "N13": ((10, 10, 13), 3, 3, 5, (10, 3), (11, 12, 10), 30),
    "N3": ((12, 8, 10), 6, 2, 8, (13, 2), (16, 18, 10), 20),
    "N60": ((13, 8, 9), 8, 2, 20, (14, 2), None, 10),
    "N81": ((15, 12, 14), 9, 4, 8, (6, 4), (10, 20, 15), 100),
    "N22": ((14, 13, 15), 6, 5, 5, (6, 6), (9, 15, 20), 200),
    "Launcher": ((11, 12, 14), 4, None, 7, (14, 3), None, 6),
}
# To beat; point penalty; damage by Strength; parry; a flurry's most blows and the cost of each.
MELEE = {
    "Knife": (8, 1, (3, 3, 3), 1, 5, 2),
    "Fire Axe": (10, 3, (3, 4, 8), 2, 2, 3),
    "Machete": (9, 3, (5, 5, 5), 3, 3, 3),
    "Spear": (7, 3, (4, 4, 5), 2, 3, 4),
    "Sledgehammer": (11, 4, (3, 8, 10), 1, 2, 6),
    "Stungun": (8, None, (4, 4, 4), 0, 3, 2),
    "Chainsaw": (11, 4, (3, 3, 3), 0, 13, 1),
}
# To beat at each range, and what it does to the lucky and to the unlucky.
GRENADES = {
    "Frag": ((11, 15), "Guard.health == 93", "Guard is dead"),
    "High Explosive": ((13, 16), "Guard.health == 85", "Guard.health == 85"),
    "Flashbang": ((11, 15), "Guard.lucidity == 96", "Guard.lucidity == 88"),
}
# What it stops on the body, and on the head.
ARMOUR = {"Light Armor": (3, 0), "Patrol Armor": (5, 0), "Juggernaut": (7, 7), "Helmet": (0, 3)}
# These have no figures to vary. Each is needed by a scenario of its own.
OTHERS = {
    "Smoke": "smoke-gives-cover-and-costs-stamina",
    "Gas Mask": "smoke-gives-cover-and-costs-stamina",
    "Breaching": "charges-need-technology-and-a-timer",
    "Satchel": "a-satchel-charge-blows-the-doors-open",
    "Suppressor": "a-suppressed-shot-carries-one-room",
    "Radio": "a-radio-carries-whispers-between-rooms",
}
SURE = 40


def holds(text, seed="a"):
    turns = Rehearsal(read_scenario(text.encode())).play(seed)
    return all(each.held for turn in turns for each in turn.checked)


def play(item, action, *expect, at="close", guard=(), luck=SURE, **totals):
    """Every die is a 1, so each of Ash's rolls comes to the total that is given for its stat."""
    totals = {"cqc": SURE, "marksmanship": SURE, "control": SURE} | totals
    stats = ", ".join(f"{name} = {total - 3}" for name, total in totals.items())
    assert holds(f"""
        ruleset = "skirmish"
        rooms = [{{ name = "Yard", range = "{at}" }}]
        [[characters]]
        name = "Ash"
        items = ["{item}"]
        stats = {{ {stats} }}
        pools = {{ stamina = 50 }}
        [[characters]]
        name = "Guard"
        npc = true
        items = {json.dumps(guard)}
        stats = {{ luck = {luck}, control = {SURE} }}
        pools = {{ health = 100, lucidity = 100 }}
        [[turns]]
        actions = {{ Ash = "{action}" }}
        faces = {{ Ash = {[1] * 90} }}
        expect = {json.dumps(expect)}
    """), (action, at, totals, expect)


def must_beat(number, item, action, at="close", **more):
    skill = "cqc" if at == "close" else "marksmanship"
    play(item, action, "Ash failed", at=at, **{skill: number}, **more)
    play(item, action, "Ash succeeded", at=at, **{skill: number + 1}, **more)


@pytest.mark.parametrize("gun", GUNS)
def test_a_gun(gun):
    numbers, moving, point, damage, (steady, shots), auto, capacity = GUNS[gun]
    for at, number in zip(RANGES, numbers, strict=False):
        must_beat(number, gun, "shoot Guard", at)
    for at in RANGES[len(numbers) :]:
        play(gun, "shoot Guard", "Ash skipped", at=at)
    must_beat(numbers[0] + moving, gun, "shoot Guard moving")
    if point:
        must_beat(numbers[0] + point, gun, "shoot Guard knee")
    else:
        play(gun, "shoot Guard knee", "Ash skipped")
    for control, hits in (steady, 1), (steady + 1, shots):
        left = f"Guard.health == {100 - hits * damage}", f"Ash.ammo == {capacity - shots}"
        play(gun, "shoot Guard semi", *left, control=control)
    if not auto:
        play(gun, "shoot Guard auto", "Ash skipped")
        return
    for control, dealt in (auto[0], damage), (auto[0] + 1, auto[1]):
        left = f"Guard.health == {100 - dealt}", f"Ash.ammo == {capacity - auto[2]}"
        play(gun, "shoot Guard auto", *left, control=control)


@pytest.mark.parametrize("weapon", MELEE)
def test_a_melee_weapon(weapon):
    number, point, damage, parry, blows, cost = MELEE[weapon]
    must_beat(number, weapon, "strike Guard")
    must_beat(number + parry, weapon, "strike Guard", guard=[weapon])
    if point:
        must_beat(number + point, weapon, "strike Guard knee")
    else:
        play(weapon, "strike Guard knee", "Ash skipped")
    pool = "lucidity" if weapon == "Stungun" else "health"
    for strength, band in (10, 0), (11, 1), (14, 1), (15, 2):
        play(weapon, "strike Guard", f"Guard.{pool} == {100 - damage[band]}", strength=strength)
    left = f"Guard.{pool} == {100 - blows * damage[0]}", f"Ash.stamina == {50 - blows * cost}"
    play(weapon, "strike Guard flurry", *left)


@pytest.mark.parametrize("grenade", GRENADES)
def test_a_grenade(grenade):
    numbers, lucky, unlucky = GRENADES[grenade]
    throw = f"throw {grenade} at Guard"
    for at, number in zip(RANGES, numbers, strict=False):
        must_beat(number, grenade, throw, at)
    play(grenade, throw, "Ash skipped", at="long")
    play(grenade, throw, lucky)
    play(grenade, throw, unlucky, luck=-SURE)


@pytest.mark.parametrize("armour", ARMOUR)
def test_a_piece_of_armour(armour):
    body, head = ARMOUR[armour]
    play("N3", "shoot Guard", f"Guard.health == {92 + body}", guard=[armour])
    play("N3", "shoot Guard head", f"Guard.health == {92 + head}", guard=[armour])
    play("Machete", "strike Guard", "Guard.health == 95", guard=[armour])


@pytest.mark.parametrize("good", OTHERS)
def test_the_scenario_of_any_other_good_fails_without_it(good):
    text = (DOCS.parent / f"tests/engine/rules/skirmish/{OTHERS[good]}.toml").read_text("utf-8")
    assert holds(text)
    without = text.replace(f'"{good}"', '"Pebble (gear)"')
    assert not holds(without)


def test_the_page_counts_the_goods_that_are_shown_here():
    shown = {proper_name(each, strict=True) for each in (*GUNS, *MELEE, *GRENADES, *ARMOUR, *OTHERS)}
    assert shown == set(CATALOGUE)
    assert f"All {len(CATALOGUE)} goods are computed" in (DOCS / "rulesets/skirmish.md").read_text("utf-8")


def test_the_page_of_units_counts_its_moves():
    moves = ruleset_named("units").own_moves
    assert f"All {len(moves)} moves are computed" in (DOCS / "rulesets/units.md").read_text("utf-8")
