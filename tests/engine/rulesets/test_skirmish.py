"""What of Skirmish a scenario file cannot show: creation, odds, secrecy, the adventure and the docs."""

from fractions import Fraction
from itertools import product
from random import Random
from statistics import fmean, pstdev

import pytest

from engine.commands.campaign import Join, StartCampaign
from engine.commands.cast import AddCharacter, ClaimCharacter
from engine.commands.creation import budgets
from engine.moves.arguments import rule_named
from engine.reading.composer import available_moves, understand
from engine.reading.move_writing import move_text
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.rulesets.skirmish.goods import CATALOGUE
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from engine.scenario.setting_up import set_up
from engine.world.audience import Viewer
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from tests.engine.documented import DOCS
from tests.engine.rulesets.skirmish_tables import tables
from tests.engine.table import ASH, GM, Table

SKIRMISH = ruleset_named("skirmish")
ROLLS = [sum(faces) for faces in product(range(1, 7), repeat=3)]
ARRAY = {"vitality": 3, "endurance": 1, "bravery": 1, "luck": -2}


def over(number):
    return Fraction(sum(roll > number for roll in ROLLS), len(ROLLS))


@pytest.mark.parametrize(
    ("stats", "items", "reason"),
    [
        ({"luck": 3}, (), "Still to place: −2"),
        ({"cqc": 4, "knots": 2, "medical": 0}, (), "cost 16 points"),
        ({"cqc": 5}, (), "from −1 to"),
        ({}, ("N13", "Juggernaut"), "comes to 7 Mony"),
        ({}, ("N3",), "does not fit"),
        ({}, ("N13", "Spear"), "does not fit"),
        ({}, ("Big (N42, damage 99)",), "not on sale"),
        ({}, ("N14",), "Did you mean"),
    ],
)
def test_s1_s2_creation_is_refused_with_its_reason(stats, items, reason):
    with pytest.raises(Refusal, match=reason):
        Table("skirmish").give(AddCharacter(ASH, "Vera", ARRAY | stats, items=items))


# An N13 at medium range with Marksmanship +1 and Control +0, against Light armour.
HIT, SEMI, AUTO = over(9), over(10), over(11)
TWICE = 1 - (1 - HIT) ** 2


@pytest.mark.parametrize(
    ("action", "exposed", "hits", "damage"),
    [
        ("shoot Guard", "false", HIT, 2 * HIT),
        ("shoot Guard", "true", TWICE, 2 * TWICE),
        ("shoot Guard moving", "false", over(12), 2 * over(12)),
        ("shoot Guard head", "false", over(12), 5 * over(12)),
        (
            "shoot Guard semi 3",
            "true",
            SEMI * (1 - (1 - HIT) ** 3) + (1 - SEMI) * HIT,
            2 * HIT * (1 + 2 * SEMI),
        ),
        ("shoot Guard auto", "true", HIT, HIT * (9 * AUTO + 2 * (1 - AUTO))),
    ],
)
def test_s5_each_firing_mode_agrees_with_exact_arithmetic(action, exposed, hits, damage):
    text = f"""
        ruleset = "skirmish"
        rooms = [{{ name = "Yard", range = "medium", open = {exposed} }}]
        characters = [
            {{ name = "Ash", items = "N13", stats = {{ marksmanship = 1, control = 0 }} }},
            {{ name = "Guard", npc = true, items = "Light Armor", pools = {{ health = 30 }} }},
        ]
        turns = [{{ actions = {{ Ash = "{action}" }}, expect = ["Ash succeeded", "Guard.health < 30"] }}]
    """
    rehearsal = Rehearsal(read_scenario(text.encode()))
    runs = [next(rehearsal.play(str(seed))) for seed in range(1500)]
    ash = runs[0].before.party()[0]
    assert understand(runs[0].before, GM, ash.id, action).odds == hits
    landed = [run.checked[0].held for run in runs]
    lost = [30 - int(run.checked[1].found.split()[-1]) for run in runs]
    for sample, exact in (landed, hits), (lost, damage):
        assert fmean(sample) == pytest.approx(float(exact), abs=4 * pstdev(sample) / len(runs) ** 0.5)


def test_s2_a_whisper_to_another_room_needs_two_radios():
    table = Table("skirmish")
    table.draw_map()
    table.adjust("Bo moves to Tower; Ash gains Radio")
    with pytest.raises(Refusal, match="both of you need a Radio"):
        SKIRMISH.check_whisper(table.state, table["Ash"], [table["Bo"]])


@pytest.mark.parametrize(
    ("action", "stops"),
    [
        ("check agility to jump the gap", False),
        ("power 2 light the way", True),
        ("shoot Bo object", True),
        ("strike Bo object", True),
        ("shoot Bo cover", True),
        ("plant breaching", True),
        ("plant satchel", False),
        ("shoot Bo head", False),
        ("strike Bo", False),
    ],
)
def test_autopilot_stops_at_what_only_a_gm_can_judge(action, stops):
    table = Table("skirmish")
    table.adjust("Ash gains N13; Ash gains Knife; Ash gains Breaching; Ash gains Satchel; Ash trait Power")
    table.act("Ash", action)
    move = table.state.actions[table["Ash"].id].move
    assert rule_named(table.state, move.name).needs_gm(table.state, table["Ash"], move) == stops


def adventure(seed):
    table = Table(seed=seed)
    table.state, table.facts = State(), []
    table.give(StartCampaign("Kestrel Relay", "skirmish"))
    table.open()
    table.add(set_up(table.state, read_scenario(SKIRMISH.adventures["kestrel-relay"]), table.seeds, 0))
    for member, character in enumerate(table.state.party(), 2):
        table.give(Join(member))
        table.give(ClaimCharacter(member, character.id))
    return table


def test_the_ready_made_characters_keep_to_the_budgets():
    state = adventure(0).state
    assert [each.problem for sheet in state.party() for each in budgets(state, sheet) if each.problem] == []


@pytest.mark.parametrize(("intuition", "name"), [(20, "Armoury"), (-9, "Steel Door")])
def test_s9_a_spoke_keeps_its_plain_name_unless_intuition_finds_the_true_one(intuition, name):
    table = adventure(0)
    table.adjust(f"Wren stat intuition = {intuition}; Wren moves to Courtyard")
    member = table["Wren"].member
    assert name in [room.name for room in table.view(member).rooms.values()]
    seen = repr([fact for fact in table.facts if Viewer(member).sees(fact.audience)])
    assert ("Armoury" in seen) == (name == "Armoury")


@pytest.mark.parametrize(("skill", "told"), [(20, "Marta is hit for 5"), (-20, "The shot misses Marta.")])
def test_a_shot_from_out_of_sight_is_told_whole_without_naming_the_shooter(skill, told):
    table = adventure(0)
    table.adjust(f"Sentry stat marksmanship = {skill}")
    table.act("Marta", "go Courtyard")
    outside = Viewer(table["Dov"].member)
    seen = [line.text for row in table.publish().rows for line in row.lines if outside.sees(line.audience)]
    assert any(text.startswith(told) for text in seen)
    assert not any("Sentry" in text for text in seen)


ROUTE = ["Courtyard", "Watch Post", "Courtyard", "Bunker Hall", "Signals Office", "Transmitter"]


def sensible_actions(view, me, onward):
    here = [each for each in view.cast() if each.room == me.room and not each.is_out]
    foes = [each.name for each in here if each.is_npc and not each.has("incapacitated")]
    for foe in foes:
        target = f"{foe} or {foes[-1]}"
        yield from (f"shoot {target} {mode}" for mode in ("auto", "semi", "", "flanking"))
    if foes or me.meter("ammo").value * 2 < me.meter("ammo").maximum:
        yield from ["reload", "advance"]
    elif onward:
        yield f"go {onward}"


def play_to_the_end(seed):
    table, route = adventure(seed), list(ROUTE)
    while table.state.timers and (party := [each for each in table.state.party() if not each.is_out]):
        names = {key: room.name for key, room in table.state.rooms.items()} | table.state.true_names()
        if route and all(names[each.room] == route[0] for each in party):
            del route[0]
        onward = next((room.name for key, room in table.state.rooms.items() if [names[key]] == route[:1]), "")
        for me in party:
            for text in sensible_actions(table.view(me.member), me, onward):
                reading = understand(table.state, me.member, me.id, text)
                if reading.move and not reading.refusal:
                    table.act(me.name, text)
                    break
        table.publish()
    return table


def test_the_adventure_can_be_played_to_its_end_with_typed_actions():
    endings = [set(play_to_the_end(seed)["Marta"].traits) for seed in range(4)]
    assert {"took kestrel relay"} in endings


@pytest.mark.parametrize("seed", range(3))
def test_whatever_is_offered_can_be_played_and_each_viewer_folds_to_their_own_state(seed):
    table, random = adventure(seed), Random(seed)
    table.adjust("party max health = 90; party health = 90; party gains 2 Smoke; party gains Launcher")
    for _ in range(20):
        for me in table.state.party():
            offer = random.choice(available_moves(table.state, me.member, me.id))
            fields = [each for each in offer.fields if each.choices]
            picked = [each for each in fields if each.parameter.is_needed or random.random() < 0.2]
            text = move_text(
                table.state, offer.name, {f.parameter.name: random.choice(f.choices).label for f in picked}
            )
            reading = understand(table.state, me.member, me.id, text)
            if not reading.refusal:
                assert reading.move.name == offer.name
                table.act(me.name, text)
        table.publish()
    for viewer in Viewer(), *map(Viewer, range(2, 6)):
        own = State()
        for fact in table.facts:
            own = fact.event.apply(own) if viewer.sees(fact.audience) else own
        assert own == seen_by(viewer, table.state)


def test_s2_the_docs_tables_are_those_of_the_catalogue():
    assert len(CATALOGUE) == 32
    assert tables() in (DOCS / "rulesets/skirmish.md").read_text("utf-8")
