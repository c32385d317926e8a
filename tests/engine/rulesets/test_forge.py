"""What a scenario file cannot show of Iconoclast: its tables, its odds, and making an icon."""

from collections import deque
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from engine.commands.cast import AddCharacter, RetireCharacter
from engine.commands.resolution import resolve
from engine.commands.scenes import ChangeScene
from engine.commands.turn import DeclareAction
from engine.dice.faces import ScriptedFaces
from engine.dice.outcome import Modifier
from engine.durations import HOUR
from engine.events import Fact
from engine.events.ruling import Concluded
from engine.events.sheet import MarkSet
from engine.events.turn import Rolled
from engine.moves.arguments import rule_named
from engine.reading.composer import available_moves, understand
from engine.reading.moves import read_move
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.rulesets.forge import gear
from engine.rulesets.forge.skills import skill_named
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from engine.sheet import Budget
from engine.turn.rulings import Check, Step
from engine.world.move import Move
from tests.engine.table import ASH, GM, Table
from tests.engine.waiting import assert_bulk_is_round_by_round

FORGE = ruleset_named("forge")
# Trauma, Vitality, Meta and Speed, then each skill's target. The book misprints three of them.
TEMPLATES = {
    "Daemon": "75 95 105 13|grok 30 powercycle 45 grep 45 combat 30 unarmed 30 engineering 30 computer 45 "
    "language 30 speak_english 45 perception 30 sight 45",
    "Goth": "95 95 100 19|enhance 35 chan 50 franken 50 athletics 30 running 40 combat 30 unarmed 50 "
    "melee 45 deception 25 acting 35 language 25",
    "Human": "90 90 90 15|potluck 30 combat 30 unarmed 45 melee 40 engineering 30 computer 40 electronic 45 "
    "language 30 speak_english 45 medicine 30 emt 45",
    "Morph": "80 90 100 18|morph 40 fingerpick 55 messermode 55 athletics 30 acrobatics 50 combat 35 "
    "unarmed 40 language 20 subterfuge 35 hide 45 stealth 50",
    "Psycho": "95 80 90 13|psyche 40 dementia 45 sadism 50 athletics 35 running 45 combat 25 unarmed 35 "
    "language 30 perception 30 sight 45 sound 45",
    "Rager": "105 90 80 18|rage 40 berserk 45 ignorance 50 athletics 35 combat 30 unarmed 55 melee 45 "
    "etiquette 25 military 40 language 20 speak_english 30",
    "Savant": "95 95 90 12|savoir 35 boost 50 vertigo 45 combat 25 unarmed 30 communication 30 speaking 45 "
    "deception 30 emotional 45 language 40 speak_english 55",
    "Shifter": "100 85 85 18|shift 35 lupin 50 rhino 50 athletics 40 running 55 combat 25 unarmed 50 "
    "etiquette 30 bushido 40 language 30 speak_english 40",
    "Spectre": "90 110 95 15|spec 25 blood 40 preaction 50 athletics 25 acrobatics 55 combat 40 unarmed 40 "
    "melee 55 language 30 subterfuge 40 stealth 55",
    "Vampire": "95 105 105 14|adapt 30 darksight 45 devolution 45 combat 30 unarmed 35 deception 30 "
    "acting 45 emotional 45 language 35 speak_english 45 medicine 35",
}


def joined(table, genotype, stats=None, items=(), **sheet):
    sheet = {"genotype": genotype, **sheet}
    table.give(AddCharacter(ASH, "Cy", stats or {}, sheet=sheet, items=items, **table.dice))
    return table["Cy"]


def table_with(stats=None, items=(), **options):
    table = Table("forge", **options)
    table.give(AddCharacter(GM, "Icon", stats or {}, items=items, npc=True))
    return table


def first_roll(table, name, text):
    table.act(name, text)
    return next(f.event for f in resolve(table.state, table.seeds, GM) if isinstance(f.event, Rolled))


@pytest.mark.parametrize("genotype", TEMPLATES)
def test_f26_fx1_fr3_fr4_a_template_gives_its_pools_targets_kit_and_credits(genotype):
    cy = joined(Table("forge"), genotype)
    figures, targets = (each.split() for each in TEMPLATES[genotype].split("|"))
    found = [*(each.maximum for each in cy.meters.values()), FORGE.figures(None, cy)["speed"]]
    assert found == list(map(int, figures))
    assert {name: skill_named(name).total(cy) for name in cy.stats if skill_named(name)} == dict(
        zip(targets[::2], map(int, targets[1::2]), strict=True)
    )
    assert len(cy.items) >= 5
    assert all(name.lower() in gear.catalogue() for name in cy.items)
    step = 50 if genotype in ("Goth", "Morph", "Psycho", "Shifter", "Vampire") else 100
    assert cy.money / step in (range(2, 21) if genotype == "Human" else range(1, 11))


def test_f8_fx2_f71_f72_the_sheet_works_out_speed_load_and_weight():
    table = Table("forge")
    cy = joined(
        table, "rager", {"pe": 25, "pa": 20, "me": 10}, build="Male", height="6’8”", background="Ex-army"
    )
    told = FORGE.particulars(table.state, cy)
    assert (told["yards a round"], told["top speed"]) == (
        "10 walking, 20 in combat, 40 running",
        "20 MPH (32 KPH)",
    )
    assert told["carries"] == "250 lb (112.5 kg), and presses 500 lb (225 kg)"
    assert (cy.details["weight"], cy.details["background"]) == ("513 lb (233 kg)", "Ex-army")
    table.adjust("Cy pe = 15")
    assert (
        FORGE.particulars(table.state, table["Cy"])["yards a round"] == "9 walking, 18 in combat, 36 running"
    )


def test_what_is_bought_comes_out_of_the_rolled_credits():
    bare, shopper = (
        joined(Table("forge"), "Vampire"),
        joined(Table("forge"), "Vampire", items=("switchblade",), clothes="skirt or dress"),
    )
    assert shopper.money == bare.money - 35
    assert set(shopper.items) ^ set(bare.items) == {
        "Switchblade knife",
        "Silk dress",
        "Dress shirt",
        "Vinyl pants",
    }


@pytest.mark.parametrize(
    ("given", "reason"),
    [
        ({"stats": {"pe": 21}}, "Attributes cost 156 points, and you have 155"),
        ({"stats": {"ps": 26, "pe": 19}}, "PS must be from 1 to 25"),
        (
            {"stats": {"melee": 16, "military": 14}},
            "Melee cannot be 16 while Combat, the tier above it, is 15",
        ),
        (
            {"stats": {"Melee: Knife": 16, "military": 0, "etiquette": 14}},
            "Melee Knife cannot be 16 while Melee",
        ),
        ({"stats": {"medicine": 1}}, "Skills cost 156 points"),
        ({"stats": {"grok": 15, "military": 0}}, "Grok belongs to another genotype"),
        ({"stats": {"juggling": 15, "military": 0}}, "“Juggling” is no skill"),
        ({"stats": {"ip": 50}}, "Only the GM sets ip"),
        ({"items": ("Kilt", "Backpack")}, "That comes to 110 credits, and you have 100"),
        ({"items": ("Gun (firearm x9)",)}, "not on sale"),
        ({"generation": "1st"}, "No Rager of the 1st generation"),
        ({"generation": "3rd", "age": "41"}, "A Rager of the 3rd generation is 40 at most"),
        ({"age": "old"}, "number of years"),
        ({"height": "tall"}, "like 5'9 or 175 cm"),
    ],
)
def test_f11_f27_f70_each_refusal_of_a_new_icon_has_its_reason(given, reason):
    with pytest.raises(Refusal, match=reason):
        joined(Table("forge"), "Rager", **given)


STEPS = {
    "F16": "impossible -100|highly difficult -80|difficult -60|challenging -40|tricky -20|easy 20|"
    "very easy 40|obvious 60|simplistic 80|Child’s Play 100",
    "F17": "torso 0|arm -20|leg -20|head -20|hand -40|feet -40|face -40|eyes -60|finger -60|toe -60|"
    "pupil -80|nail -80|absurd -100",
    "F18": "still 0|walking 0|running -20|evasive -40",
    "F20 FX9 FX10": "closing 14 0|closing 15 20|closing 24 20|leaving 25 -40|leaving 44 -40|closing 45 60|"
    "closing 74 60|closing 75 80|leaving 94 -80|closing 95 100|closing at 50 mph, closing 3 60|"
    "leaving 90 closing 100 20",
    "F21": "25 yards 0|26 yards -20|50 m -20|51 yards -40|76 yards -60|101 yards -80|126 yards -100|"
    "900 yards -100|point-blank 20|touching 40|grappling 60|restrained 80|suicide 100",
    "F22 FX11": "poor light -20|low light -40|dusk -60|twilight -80|dark -100|bright -20|halogen -40|"
    "intense -60|painful -80|blinding -100|dusk + halogen -100|low light, strobes -60",
}


@pytest.mark.parametrize("scale", STEPS)
def test_each_step_of_a_scale_moves_the_target_by_its_figure(scale):
    table = table_with()
    for words, _, amount in (each.rpartition(" ") for each in STEPS[scale].split("|")):
        told = understand(table.state, GM, table["Icon"].id, f"roll {50 - int(amount)} {words}")
        assert (words, told.odds) == (words, Fraction(1, 2))


@pytest.mark.parametrize(
    ("text", "target"),
    [
        ("melee", 75),
        ("Combat: Melee", 75),
        ("pa+combat+melee", 75),
        ("PA + Combat − 20", 30),
        ("melee knife", 100),
        ("ps + melee", 61),
        ("physical strength plus 5", 16),
        ("unarmed", 50),
        ("hide", 25),
        ("acrobatics", 12),
        ("writing", 18),
        ("emotional", 13),
        ("computer", 39),
        ("police", 14),
        ("speak French to order dinner", 23),
        ("speak German", 19),
        ("sound", 14),
        ("under 50, aim head", 30),
    ],
)
def test_f12_fx4_a_target_is_the_tiers_held_and_the_narrowests_attribute(text, target):
    """F48, F52, F53, F54, F55, F56, F57, FR5 and FR23."""
    stats = {"pe": 12, "ps": 11, "pa": 25, "ma": 13, "ms": 14, "combat": 25, "melee": 25, "melee knife": 25}
    stats |= {"communication": 3, "writing": 2, "language": 5, "Speak French": 4}
    odds = understand(
        (table := table_with(stats, ("Toolkit",))).state, GM, table["Icon"].id, f"roll {text}"
    ).odds
    assert odds == Fraction(target, 100)


@pytest.mark.parametrize(
    "text", ["roll under the truck", "roll pa + combta", "roll 40 50", "roll melee + hide"]
)
def test_what_is_not_wholly_a_target_is_free_text(text):
    table = table_with()
    assert read_move(table.state, table["Icon"], text) is None


def test_a_misspelt_skill_is_pointed_out():
    table = table_with()
    assert (
        "Did you mean “combat”?"
        in understand(table.state, GM, table["Icon"].id, "roll pa+combta").warnings[0]
    )


def test_every_modifier_is_itemised_on_the_target_and_none_is_on_the_roll():
    table = table_with({"combat": 25, "melee": 25, "pa": 95}, ("Tanto",))
    table.give(ChangeScene(GM, values={"light": "Poor Light", "distance": 30, "speed": "closing 20"}))
    table.adjust("Icon drinks 2; Icon vitality = 9; Icon is blessed (+3); Ash is walking")
    rolled = first_roll(table, "Icon", "attack Ash in the leg running")
    assert rolled.modifiers == ()
    assert {each.name: each.amount for each in rolled.target.modifiers} == {
        **{"Combat": 25, "Melee": 25, "PA": 95, "aiming at the leg": -20, "poor light": -20, "30 yards": -20},
        **{
            "closing at 20 mph": 20,
            "running": -20,
            "drink": -5,
            "fatigue": -20,
            "blessed": 3,
            "victim walking": 20,
        },
    }
    assert rolled.target.number == 83
    ruled = table.rule(
        "Icon", Step("roll", Check("1d100", 40, at_most=True), modifiers=(Modifier("Luck", 9),))
    )
    called = next(line.rolled for line in table.draft(ruled).rows[0].lines if line.rolled)
    assert (called.modifiers, called.target.number) == ((), 49)
    with pytest.raises(Refusal, match="daylight, poor light"):
        table.give(ChangeScene(GM, values={"light": "halogen"}))


class Faces:
    """Dice that show one face for each character."""

    def __init__(self, faces):
        self.by_actor = {f"character:{key}": face for key, face in faces.items()}

    def faces(self, address, *, secret):
        return ScriptedFaces(deque([self.by_actor[address.actor]]))


@pytest.mark.parametrize("tie", ["reactor", "actor"])
def test_success_and_contest_rates_are_those_of_exact_arithmetic(tie):
    table = table_with(forge_contest_tie=tie)
    table.give(ChangeScene(GM, free_play=True))
    ash, icon, faces = table["Ash"].id, table["Icon"].id, range(1, 101)

    def wins(mine, theirs, a, b):
        return a <= mine and (b > theirs or a > b or (a == b and tie == "actor"))

    def played(text, a, b=0):
        facts = DeclareAction(ASH, ash, text, source=Faces({ash: a, icon: b})).decide(table.state)
        return next(f.event.succeeded for f in facts if isinstance(f.event, Concluded))

    for target in 0, 37, 100, 130:
        assert sum(played(f"roll {target}", a) for a in faces) == min(target, 100)
    for mine, theirs in product((0, 1, 45, 100, 120), repeat=2):
        exact = Fraction(sum(wins(mine, theirs, a, b) for a in faces for b in faces), 10_000)
        assert understand(table.state, ASH, ash, f"contest {mine} against Icon {theirs}").odds == exact
    edges = (1, 2, 29, 30, 31, 44, 45, 46, 100)
    for a, b in product(edges, repeat=2):
        assert played("contest 45 against Icon 30", a, b) == wins(45, 30, a, b)


@pytest.mark.parametrize("rounding", ["nothing", "targets"])
def test_the_odds_of_an_attack_allow_for_the_defenders_tumble(rounding):
    table = table_with({"combat": 10, "athletics": 5, "acrobatics": 5}, forge_rounding=rounding)

    def rounded(target):
        return (target + 5) // 10 * 10 if rounding == "targets" else target

    defences = [rounded(25 + (tumble // 2 if tumble <= rounded(25) else 0)) for tumble in range(1, 101)]
    hits = sum(b > defence or a > b for a, defence, b in product(range(1, 41), defences, range(1, 101)))
    offer = next(each for each in available_moves(table.state, ASH, table["Ash"].id) if each.name == "attack")
    assert offer.odds == Fraction(hits, 100**3)


# Cost, then any multiplier or durability, then Trauma.
GEAR = {
    "F65": "first aid kit 175 25|tool kit 175 50",
    "F66": "backpack 10 25|datagoggles 200 100|datapad 150 100|earphone 250 25|laptop 850 150|"
    "wireless phone 75 50|wristcomp 500 100",
    "F67": "baseball bat 100 5 100|boot knife 50 3 100|booze bottle 5 2 3 10 20|flashlight 50 2 100|"
    "joltstick 300 4 150|spiked knuckles 125 3 150|spring baton 175 4 100|survival knife 150 4 100|"
    "switchblade knife 35 3 75|tanto knife 200 5 100|walking stick 50 3 50",
    "F68": "corset 125 5 75|combat boots 300 15 200|pleather boots 75 5 100|work boots 200 10 150|"
    "biker jacket 250 15 150|cloak 250 15 75|combat jacket 400 20 200|pleather jacket 125 10 100|"
    "trenchcoat 250 15 200|vinyl jacket 50 5 50",
    "F69": "bodysuit 100 25|blouse 85 25|dress shirt 75 25|fishnet shirt 40 15|overalls 40 100|"
    "silk dress 200 40|sleeveless dress 65 50|sweatshirt 45 40|t-shirt 20 25|bdu pants 100 75|"
    "business slacks 45 35|denim jeans 35 50|dress skirt 80 35|floaty skirt 20 15|kilt 100 50|"
    "leather skirt 140 75|sweatpants 15 20|tights 15 10|vinyl pants 25 20|sandals 25 25|sneakers 100 50|"
    "business skirt 80 35|dress shoes 100 50",
}


@pytest.mark.parametrize("source", GEAR)
def test_gear_has_the_books_figures(source):
    entries = [each for each in gear.catalogue().values() if each.source == source]
    found = {" ".join([each.name.lower(), *map(str, each.figures.values())]) for each in entries}
    assert found == set(GEAR[source].split("|"))


def test_the_composer_warns_of_a_power_merely_rolled_and_refuses_a_blow_from_afar():
    table = table_with({"enhance": 5, "chan": 5}, ("Pistol (firearm x6)",))

    def told(text):
        return understand(table.state, GM, table["Icon"].id, text)

    assert "starts no power" in told("roll chan").warnings[0]
    assert told("attack Ash fist 30 yards").refusal == (
        "Ash is 30 yards off, and Icon covers 15 at this pace (house rule: Reach). Add “running”."
    )
    assert told("attack Ash fist 31 yards").refusal.endswith("Get closer first.")
    assert told("attack Ash 31 yards").refusal == told("attack Ash fist 30 yards running").refusal == ""


def treating(table):
    table.adjust("Ash trauma -20")
    table.act("Icon", "treat Ash")
    table.publish(table.rule("Icon", Step("succeeds")))


def test_a_medic_is_warned_before_breaking_a_treatment_off():
    treating(table := table_with())
    for text, warns in ("attack Bo", True), ("roll 50", True), ("drink 1", False), ("pass", False):
        warnings = understand(table.state, GM, table["Icon"].id, text).warnings
        assert any("breaks off the treatment" in each for each in warnings) == warns


def test_a_retired_medic_heals_nobody():
    treating(table := table_with())
    table.give(RetireCharacter(GM, table["Icon"].id))
    table.adjust("an hour goes by")
    assert table["Ash"].meter("trauma").value == 70


def test_a_treatment_begun_before_medics_were_recorded_runs_its_course():
    treating(table := table_with())
    table.add([Fact(MarkSet(table["Ash"].id, "medic of mending", None), None)])
    table.adjust("Icon is dead; an hour goes by")
    assert table["Ash"].meter("trauma").value == 71


def test_a_retired_savant_lets_go():
    table = table_with({"savoir": 15, "vertigo": 15})
    table.act("Icon", "use vertigo on Ash")
    table.publish(table.rule("Icon", Step("succeeds")))
    assert table["Ash"].has("reeling")
    table.give(RetireCharacter(GM, table["Icon"].id))
    table.publish()
    assert not table["Ash"].has("reeling")


@pytest.mark.parametrize(
    ("words", "needs_gm"),
    [
        ("", False),
        ("dark", False),
        ("in the leg", False),
        ("daylight", True),
        ("3 feet", True),
        ("easy", True),
    ],
)
def test_a_player_who_claims_to_be_better_placed_than_the_scene_waits_for_the_gm(words, needs_gm):
    table = table_with()
    table.give(ChangeScene(GM, values={"light": "poor light", "distance": 10}))
    move = read_move(table.state, table["Ash"], f"attack Icon {words}")
    assert rule_named(table.state, "attack").needs_gm(table.state, table["Ash"], move) == needs_gm


def test_the_odds_of_powercycle_count_only_rolls_that_reach():
    table = table_with({"grok": 25, "powercycle": 25})
    odds = [
        understand(table.state, GM, table["Icon"].id, f"use powercycle {words}").odds
        for words in ("", "10 yards", "30 yards wired", "30 yards")
    ]
    assert odds == [Fraction(each, 100) for each in (65, 26, 6, 0)]


def test_each_spelling_of_putting_a_weapon_away_is_one_move():
    table = table_with(items=("Tanto",))
    icon, texts = table["Icon"], ("sheathe", "I holster my tanto", "put away the tanto knife", "sheath")
    moves = [read_move(table.state, icon, each) for each in texts]
    in_full = [rule_named(table.state, each.name).in_full(table.state, icon, each) for each in moves]
    assert in_full == [Move("sheathe", {"weapon": "Tanto knife"})] * 4
    assert read_move(table.state, icon, "put away my doubts and seek") is None


def test_a_new_icon_has_a_history_and_tongues():
    given = {"tongue": "asl", "history": "A docker", "ambition": "To own the dock", "age": "30"}
    table = Table("forge")
    cy = joined(table, "Rager", {"Speak Czech": 5, "military": 10}, **given)
    assert FORGE.particulars(table.state, cy)["Language target"] == "20, Speak ASL 30, Speak Czech 25"
    assert (cy.details["history"], cy.details["ambition"]) == ("A docker", "To own the dock")
    assert Budget("Born", "2070") in FORGE.budgets(table.state, cy)


@pytest.mark.parametrize("line", ["Ash takes 3 credits", "Ash takes 2 drinks", "Ash takes 1 cloak"])
def test_taking_a_thing_is_not_read_as_harm(line):
    with pytest.raises(Refusal, match="is for harm"):
        Table("forge").adjust(line)


def test_fr20_a_d100_breaks_a_tie_in_the_order_of_a_fight():
    firsts = set()
    for seed in range(6):
        table = Table("forge", seed)
        table.act("Ash", "attack Bo")
        table.act("Bo", "attack Ash")
        rolls = [f.event for f in resolve(table.state, table.seeds, GM) if isinstance(f.event, Rolled)]
        assert rolls[2].actor == max(rolls[:2], key=lambda each: each.roll.total).actor
        firsts.add(rolls[2].actor)
    assert len(firsts) == 2


@pytest.mark.parametrize(
    ("ash", "bo", "rolls"),
    [
        ("contest 50 against Cy", "treat Cy", 2),
        ("contest 50 against Bo", "drink 3", 2),
        ("seek", "hide", 2),
        ("seek", "seek", 0),
        ("roll 50", "treat Cy", 0),
        ("attack Bo", "pass", 0),
        ("I look about", "I wait", 0),
    ],
)
def test_fr20_a_tie_is_broken_only_where_order_matters_and_takes_no_scripted_face(ash, bo, rolls):
    text = f"""ruleset = "forge"
    characters = [{{ name = "Ash" }}, {{ name = "Bo", npc = true }},
        {{ name = "Cy", pools = {{ trauma = 9 }} }}]
    turns = [{{ actions = {{ Ash = "{ash}", Bo = "{bo}" }}, faces = {{ Ash = [7] }} }}]"""
    [turn] = Rehearsal(read_scenario(text.encode())).play("s")
    thrown = [f.event for f in turn.facts if isinstance(f.event, Rolled)]
    assert [each.purpose for each in thrown].count("order of action") == rolls
    own = [e for e in thrown if e.purpose != "order of action" and e.actor == turn.before.cast()[0].id]
    assert [each.roll.total for each in own] == [7] * (not ash.startswith("I "))


def test_f10_fh1_the_odds_count_a_free_drink_and_a_seekers_tie():
    table = Table("forge")

    def odds(text):
        return understand(table.state, ASH, table["Ash"].id, text).odds

    assert odds("roll 50 and drink 2") == Fraction(45, 100)
    assert odds("roll 50 to drink 2") == Fraction(50, 100)
    assert odds("contest 50 against Bo hide") > odds("contest 50 against Bo sight") > 0


def test_f26_the_sheet_shows_the_roll_for_starting_credits():
    table = Table("forge")
    cy = joined(table, "Vampire", items=("switchblade",))
    rolled = cy.money + 35
    assert FORGE.particulars(table.state, cy)["starting credits"] == (
        f"rolled {rolled // 50} on 1d10, × 50 = {rolled}, of which 35 went on gear"
    )


def test_fx17_armour_takes_its_durability_off_a_hit_and_wears_by_as_much():
    table = table_with(items=("Pleather jacket",))
    table.adjust("Icon takes 23 damage")
    assert table["Icon"].meter("trauma").value == 90 - 13
    assert FORGE.stance(table.state, table["Icon"])["armour"] == "Pleather jacket 10 (90 left)"
    table.adjust("Icon gains Pleather jacket; Icon's jacket wears 90")
    assert table["Icon"].items == {"Pleather jacket": 1}
    assert FORGE.stance(table.state, table["Icon"])["armour"] == "Pleather jacket 10 (100 left)"


@pytest.mark.parametrize("seed", range(3))
def test_powers_treatment_drink_and_bleeding_pass_in_bulk_as_they_do_by_rounds(seed):
    table, random = Table("forge", seed), Random(seed)
    sure = Step("succeeds")
    powers = {
        "Rager": "berserk",
        "Spectre": "blood",
        "Savant": "boost 3",
        "Goth": "franken",
        "Shifter": "rhino",
    }
    for genotype in random.sample(sorted(powers), 2):
        table.give(AddCharacter(GM, genotype, npc=True, sheet={"genotype": genotype}))
        table.act(genotype, f"use {powers[genotype]}")
        table.publish(table.rule(genotype, sure))
        table.adjust(f"{genotype} takes {random.randint(30, 130)} damage to the head")
    table.adjust(f"Bo trauma -40; Bo drinks 3; Ash stat doctor = 9; Bo carries {random.randint(140, 160)} lb")
    table.act("Ash", f"treat Bo {random.choice(['medicine', 'doctor'])}")
    table.publish(table.rule("Ash", sure))
    table.adjust(random.choice(["Ash is running", "Ash is asleep", "party is fighting"]))
    assert len(assert_bulk_is_round_by_round(table, HOUR + random.randint(1, 99))) < 80


def test_the_bundled_act_has_icons_to_take_and_a_doorman_who_fights_back():
    text = FORGE.adventures["the-cold-ledger"].decode() + (
        '[[turns]]\nactions = { Brick = "attack Doorman" }\nfaces = { Brick = [20], Doorman = [99] }\n'
        'expect = ["Doorman.trauma == 94"]\n'
        '[[turns]]\nfaces = { Doorman = [99] }\nexpect = ["Doorman failed", "Scrap is hidden"]\n'
    )
    turns = list(Rehearsal(read_scenario(text.encode())).play("a"))
    assert [each for turn in turns for each in turn.checked if not each.held] == []
    assert len(turns[0].before.party()) == 5


def test_the_bundled_act_can_be_played_to_its_end():
    text = (
        FORGE.adventures["the-cold-ledger"].decode()
        + """
[[turns]]
actions = { Brick = "go Dance Floor", Sliver = "go Service Alley" }
expect = ["stage is Onto the dance floor"]

[[turns]]
before = "unlock Service Alley to Pump Hall"
actions = { Sliver = "go Rusted Hatch" }
expect = ["stage is Into the pump hall", "Sliver in Pump Hall"]

[[turns]]
actions = { Brick = "go Iron Stair" }
expect = ["stage is Up to the office"]

[[turns]]
then = ["Harrow gives 1 ledger to Brick", "stage The ledger goes home begins"]
expect = ["the adventure is over", "Brick.ip == 100", "Ping.influence == 1"]
"""
    )
    turns = list(Rehearsal(read_scenario(text.encode())).play("a"))
    assert [each for turn in turns for each in turn.checked if not each.held] == []
    assert len(turns) == 4


def test_a_scenario_may_repeat_a_turn_for_a_day_but_not_without_limit():
    text = 'title = "Wait"\nruleset = "forge"\n[[turns]]\nrepeat = {}\n'
    assert read_scenario(text.format(24 * HOUR).encode()).turns[0].repeat == 14_400
    with pytest.raises(Refusal, match="from 1 to 15,000"):
        read_scenario(text.format(15_001).encode())
