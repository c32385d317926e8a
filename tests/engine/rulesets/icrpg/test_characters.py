"""Making a character, growing one, its slots, the order of play, and a GM's own entries."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from engine.commands.adjust import Give
from engine.commands.campaign import ChangeCampaign
from engine.commands.cast import AddCharacter
from engine.commands.entries import DefineEntry
from engine.commands.resolution import resolve
from engine.commands.scenes import ChangeScene
from engine.events.turn import Rolled
from engine.play.report import status_block
from engine.reading.composer import available_moves, understand
from engine.reading.own_entries import TypedEntry
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.rulesets.icrpg import book_lists
from tests.engine.rulesets.icrpg.fight import Fight
from tests.engine.table import ASH, GM, Table

RULES = ruleset_named("icrpg")
FOUR = ("Maps", "Iron Shield", "Warhammer", "Polar Pack")


def made(kind="Warrior", form="Human", items=(), stats=None, *, options=None, **sheet):
    fight = Fight()
    fight.give(ChangeCampaign(GM, options=options or {}))
    fight.state = replace(
        fight.state, characters={k: c for k, c in fight.state.characters.items() if c.name != "Ash"}
    )
    fight.give(
        AddCharacter(ASH, "Ash", stats or {}, sheet={"type": kind, "life_form": form, **sheet}, items=items)
    )
    return fight


def options(fight, choice):
    return next(
        (list(e.options) for e in RULES.sheet_choices(fight.state, fight["Ash"]) if e.name == choice), []
    )


@pytest.mark.parametrize("world", book_lists.TYPES)
def test_i23_i29_every_type_and_life_form_can_be_made_with_each_of_its_picks(world):
    for kind, form in zip(book_lists.TYPES[world], book_lists.LIFE_FORMS[world] * 2, strict=False):
        abilities = [each.name for each in book_lists.listed_in(kind) if "starting" in each.tags]
        loot = [each.name for each in book_lists.listed_in(kind) if "starting loot" in each.tags]
        assert len(abilities) == 3 <= len(loot)
        for ability, item in zip(abilities * 2, loot, strict=False):
            made(kind, form, (ability, item), story="Left home.").play(f"? Ash has {ability}, Ash has {item}")


def test_i24_i25_ix6_points_go_anywhere_and_the_life_form_comes_on_top():
    made(stats=dict.fromkeys(["str", "dex", "con", "int", "wis", "cha"], 1)).play("? Ash.int 2, Ash.hp 10")
    made(form="Dwarf", stats={"str": 6, "weapon": 3, "ultimate": 1}).play("? Ash.str 7, Ash.weapon 3")
    made("Pilot", "Geno", ("Gifted DEX",), {"dex": 6}).play("? Ash.dex 8, not Ash has Gifted DEX")
    made("Pilot", "Mecha", motive="directive").play("gm Ash is defying | wait | ? Ash.hp 17")


@pytest.mark.parametrize(
    ("sheet", "said"),
    [
        ({"stats": {"str": 4, "dex": 3}}, "Stats cost 7 points"),
        ({"stats": {"basic": 4, "gun": 1}}, "Effort cost 5 points"),
        ({"stats": {"hearts": 2}}, "Only the GM sets hearts"),
        ({"form": "Mecha"}, "A Warrior is from Alfheim, and a Mecha is not"),
        ({"items": (*FOUR, "Great Sword")}, "Basic loot: you have picked 5, and may have 4"),
        ({"items": FOUR, "options": {"icrpg_basic_loot_picks": 3}}, "may have 3"),
        ({"items": ("Slayer", "Defender")}, "Ability: you have picked 2"),
        ({"items": ("Slayer Mastery",)}, "Slayer Mastery is not on sale"),
        ({"items": ("Blaster",)}, "Blaster is not on sale"),
        ({"kind": "Priest", "items": ("Amber Beads", "Cleanse", "Forager")}, "WIS spells: you have picked 2"),
        ({"kind": "Echo", "form": "Kitt", "items": ("Tiny Kitt",)}, "Tiny Kitt is not on sale"),
    ],
)
def test_ir1_ir2_a_sheet_over_its_budget_is_refused_with_the_reason(sheet, said):
    with pytest.raises(Refusal, match=said):
        made(**sheet)


def test_a_milestone_ability_may_be_the_first():
    made(items=("Berserk",)).play("? Ash has Berserk | Ash attack Orc using Berserk: 1 2 1 | ? Ash.hp 8")


def test_the_sheet_has_room_for_powers_and_augments():
    fight = made(powers="Flight 1, Ice 1, Speed 1", augments="Crystal eye").play("gm Ash powers = Flight 2")
    assert (fight["Ash"].details["powers"], fight["Ash"].details["augments"]) == ("Flight 2", "Crystal eye")


@pytest.mark.parametrize(
    ("kind", "form", "known", "unknown"),
    [("Bard", "Elf", "Henryk", "Xevos"), ("Echo", "Kitt", "Xevos", "Henryk")],
)
def test_a_character_knows_the_news_of_its_own_world(kind, form, known, unknown):
    fight = made(kind, form)
    briefing = RULES.creation(fight.state, fight["Ash"])[-1]
    assert len(briefing.lines) == 6
    for told in str(briefing), str(RULES.particulars(fight.state, fight["Ash"])):
        assert (known in told, unknown in told) == (True, False)


def test_ir2_ir42_options_allow_two_abilities_and_a_small_kitt():
    chosen = {"icrpg_starting_abilities": 2, "icrpg_small_kitt": True}
    made("Echo", "Kitt", ("Blip", "Changer", "Tiny Kitt"), options=chosen).play(
        "? Ash.max 5, Ash has Changer"
    )


def test_i24_i25_i29_what_is_left_unspent_waits_on_the_sheet():
    fight = made("Navigator", "Geno", ("Blaster", "Vac Suit", "Jump Pack"), {"wis": 5, "magic": 4})
    picks = {
        "stats": "+1 DEX",
        "geno gift": "Gifted DEX",
        "ability": "Farseer",
        "navigator loot": "Boost Helmet",
        "basic loot": "Link Armor",
    }
    fight.play("refused choose starting effort = +1 Gun")
    for pick, option in picks.items():
        fight.play(f"choose starting {pick} = {option} | refused choose starting {pick} = {option}")
    fight.play("? Ash.dex 3, Ash has Farseer, Ash has Boost Helmet, Ash.defense 2")
    assert "to choose" not in RULES.stance(fight.state, fight["Ash"])


def test_a_name_alone_makes_a_character_that_can_play_and_be_finished_later():
    table = Table("icrpg")
    table.give(AddCharacter(ASH, "Di"))
    due = {e.name: e.help for e in RULES.sheet_choices(table.state, table["Di"]) if e.is_due}
    assert [int(each.split()[2]) for each in due.values()] == [6, 4, 1, 1, 4]
    assert RULES.stance(table.state, table["Di"])["to choose"] == "starting picks"
    assert understand(table.state, ASH, table["Di"].id, "check str").odds == Fraction(11, 20)


def test_spells_picked_at_creation_are_the_ones_that_the_loot_brings():
    fight = made("Priest", "Elf", ("Book of Truths", "Cleanse", "Forager"))
    assert "You have 3 to choose." in [each.help for each in RULES.sheet_choices(fight.state, fight["Ash"])]
    fight.play("? casts Cleanse, slots 1 | choose drop = Book of Truths | ? not casts Cleanse")


def test_i30_i31_ir21_milestones_are_the_gms_and_abilities_stop_at_five():
    fight = made(items=("Slayer",)).play("refused choose milestone = Berserk | gm Ash milestones +8")
    fight.play(
        " | ".join(f"choose milestone = {each}" for each in ("Defender", "Berserk", "Hurler", "Revenge"))
    )
    assert {each.partition(":")[0] for each in options(fight, "milestone")} == {
        "Weapon Gem",
        "Shield Glove",
        "Battle Standard",
        "Ever Stronger",
    }
    fight.play("choose milestone = +1 STR | choose milestone = +1 STR | ? Ash.str 2, Ash.milestones 2")
    with pytest.raises(Refusal, match="carries no"):
        fight.give(Give(ASH, fight["Ash"].id, fight["Bo"].id, "Slayer"))


def test_i32_ix6_sixty_natural_twenties_give_three_masteries_and_no_fourth():
    fight = made("Mage", "Elf").play("gm Ash mastery = 19 | refused choose mastery = Dark Pact Mastery")
    fight.play(
        "Ash check str: 20 | ? Ash.mastery 0 | choose mastery = Dark Pact | ? Ash has The Master's Skull"
    )
    for left in ["Spell Scholar Mastery", "Wild Power Mastery"], ["Wild Power Mastery"]:
        fight.play("gm Ash mastery = 19 | Ash check str: 20")
        assert options(fight, "mastery") == left
        fight.play(f"choose mastery = {left[0]}")
    fight.play("gm Ash mastery = 19 | Ash check str: 20 | ? Ash.mastery 19, not shows mastery")


def test_i34_ir22_ten_slots_work_and_ten_are_only_carried():
    fight = made().play(
        "gm " + "; ".join(f"Ash gains Thing{n}" for n in range(9)) + "; Ash gains Iron Shield"
    )
    fight.play("? Ash.defense 0, slots 9 | refused choose equip = Iron Shield")
    fight.play("choose stow = Thing1 | choose equip = Iron Shield | ? Ash.defense 3, slots 10")
    fight.play(
        "gm " + "; ".join(f"Ash gains Spare{n}" for n in range(9)) + "; Ash gains Blaster; Ash gains 9 money"
    )
    fight.play("refused gm Ash gains Fireball | gm Ash gains Cleanse | ? casts Cleanse, casts Blaster")


def test_i33_i36_ir37_powers_and_lore_are_free_text_for_the_gm():
    fight = made().play("gm Ash trait Power of Flight")
    fight.act("Ash", "I fly at the Wizard's Lock")
    assert fight.state.actions[fight["Ash"].id].move is None
    assert [line for row in fight.draft().rows for line in row.lines] == []


def test_ir16_a_player_gives_the_coin_but_not_to_one_who_has_it():
    fight = Fight().play("gm Ash gains Hero Coin; Cy gains hero coin")
    with pytest.raises(Refusal, match="only one hero coin"):
        fight.give(Give(ASH, fight["Ash"].id, fight["Cy"].id, "Hero Coin"))
    fight.give(Give(ASH, fight["Ash"].id, fight["Bo"].id, "Hero Coin"))
    fight.play("? Ash.hero_coin 0, Bo.hero_coin 1, Cy.hero_coin 1")


@pytest.mark.parametrize("seed", range(8))
def test_i1_ir17_the_highest_roll_starts_and_the_order_holds_for_the_scene(seed):
    table = Table("icrpg", seed)
    table.give(AddCharacter(GM, "Orc", npc=True))

    def round_played():
        for name in "Orc", "Bo", "Ash":
            table.act(name, "look about")
        facts = resolve(table.state, table.seeds, GM)
        rolls = [(f.event.actor, f.event.total) for f in facts if isinstance(f.event, Rolled)]
        return rolls, [row.name for row in table.publish().rows]

    rolls, order = round_played()
    seats, deciding = ["Ash", "Bo", "Orc"], rolls[3:] or rolls
    winner = [table["Ash"].id, table["Bo"].id, None].index(max(deciding[-3:], key=lambda each: each[1])[0])
    assert order == seats[winner:] + seats[:winner]
    assert round_played() == ([], order)
    table.give(ChangeScene(GM, name="The next day"))
    assert round_played()[0]


def test_i7_the_target_is_in_every_status_block():
    fight = Fight().play("gm scene target = 15; Bo is scanned; Bo gains Scan Unit | Bo use Scan Unit")
    assert {f.value for each in status_block(fight.state) for f in each.figures if f.label == "target"} == {
        "14"
    }
    assert fight.state.scene(0).values["target"] == 15


def test_the_dying_run_out_of_time_while_it_passes():
    Fight().play("gm Ash hp = 0 | gm time passes 50: 2 1 1 | ? Ash is dead")


def test_the_composer_offers_only_what_the_character_has():
    fight = Fight().play("gm Ash gains Fireball; Ash gains Hero Coin; Ash trait Berserk; Ash trait Thief")
    offers = {each.name: each for each in available_moves(fight.state, ASH, fight["Ash"].id)}
    labels = {
        (o.name, f.parameter.name): [c.label for c in f.choices] for o in offers.values() for f in o.fields
    }
    assert not {"use", "stabilize", "hide", "regroup"} & offers.keys()
    assert labels["cast", "entry"] == ["Fireball"]
    assert labels["attack", "target"] == ["Orc", "Rat", "Elk"]
    assert (labels["attack", "using"], labels["check", "topic"]) == (["Berserk"], ["stealth"])
    assert "reroll if I miss" in labels["attack", "coin"]


def test_a_gms_own_weapon_ability_spell_and_move_work_as_the_books_do():
    fight = Fight()
    for written in (
        TypedEntry("Frost Axe", "item", tags="melee, cold", passives=["on hit if this: target stripped 2"]),
        TypedEntry("Grudge", "ability", passives=["easy if attack, target undead"]),
        TypedEntry("Sunburst", "spell", roll="wis", success=["foes take magic if target undead"]),
        TypedEntry("Headbutt", aim="foe", roll="hard con", success=["target takes basic", "hp -1"]),
    ):
        fight.give(DefineEntry(GM, written))
    fight.play("gm Ash gains frost axe; Ash trait Grudge; Ash gains Sunburst; Orc trait undead")
    fight.play("Ash attack Orc: 7 6 | ? Orc.hp 24, Orc.sundered 2, slots 1")
    fight.play(
        "Ash cast Sunburst: 10 9 | ? Orc.hp 15, Rat.hp 30 | Bo headbutt Rat: 13 4 | ? Rat.hp 26, Bo.hp 9"
    )


def test_a_gms_entry_that_reads_nothing_or_never_ends_does_not_stop_the_game():
    fight = Fight()
    lines = ["bonus @target.str defense", "on attack: attacks chained & attacks chained"]
    fight.give(DefineEntry(GM, TypedEntry("Frenzy", "ability", aim="foe", passives=lines)))
    fight.play("gm Ash trait Frenzy; Orc hearts = 9999 | ? Ash.defense 0")
    fight.act("Ash", "attack Orc")
    assert "the chain was cut here" in " ".join(line.text for line in fight.draft().rows[0].lines)


@pytest.mark.parametrize(
    ("action", "caught"),
    [
        ("cast Fireball at Orc", "Ash, Bo"),
        ("cast Atom Palm", "Bo"),
        ("attack Orc", "Ash, Bo"),
        ("cast Fireball at Elk", ""),
    ],
)
def test_a_player_is_warned_of_the_friends_in_a_blast(action, caught):
    fight = Fight().play("gm Ash gains Fireball; Ash gains Atom Palm; Ash gains Ion Grenade Sling")
    fight.play("gm Cy place = -2; Elk place = 2")
    warnings = understand(fight.state, ASH, fight["Ash"].id, action).warnings
    assert warnings == (f"As things stand, it also catches {caught}.",) * bool(caught)
