from tests.games.table import words

SHEET = {"stat-vitality": 3, "stat-endurance": 1, "stat-bravery": 1, "stat-strength": 0, "stat-luck": -2}
RIFLE, SNIPER, FRAG = "ware-2-6", "ware-2-7", "ware-2-18"


def named(table, name):
    from games.reads.reader import reader_of

    return next(each for each in reader_of(table.gm.user, table.id).state.cast() if each.name == name)


def test_a_player_buys_skills_and_goods_and_keeps_the_change(make_table):
    table = make_table("skirmish", seats_each=2)
    chosen = {**SHEET, "stat-cqc": 3, "own-1-0": "Lock picking", "own-1-0-value": 2, RIFLE: "on", FRAG: 2}
    table.ash.submit("join/", name="Vera", **chosen)
    vera = named(table, "Vera")
    assert (vera.stats["lock_picking"], vera.meter("health").value, vera.money) == (2, 13, 1)
    assert list(vera.items.values()) == [1, 2]


def test_a_refusal_gives_every_reason_and_keeps_every_choice(make_table):
    chosen = {**SHEET, "stat-luck": 3, "stat-cqc": 4, "stat-control": 3, RIFLE: "on", SNIPER: "on"}
    response = make_table("skirmish").ash.submit("join/", expect=400, name="Vera", **chosen)
    for reason in "too many at +3", "cost 18 points", "comes to 7 Mony", "Large + Medium, which does not fit":
        assert reason in words(response.text)
    assert response.context["form"][SNIPER].value()


def test_adding_up_needs_no_name_and_makes_no_character(make_table):
    response = make_table("skirmish").ash.submit("join/", expect=200, tally="1", **SHEET, **{RIFLE: "on"})
    assert "3 of 6 Mony" in words(response.text)
    assert not response.context["form"].errors


def test_the_gms_npc_has_no_budget(make_table):
    table = make_table("skirmish")
    table.gm.submit("join/", name="Ogre", npc="on", **{"stat-vitality": 20, RIFLE: "on", SNIPER: "on"})
    assert named(table, "Ogre").meter("health").value == 30


def test_a_unit_has_its_purpose_and_traits(make_table):
    table = make_table("units", seats_each=2)
    table.ash.submit(
        "join/", name="K9", stats="dex 3", **{"sheet-purpose": "Fetch", "sheet-traits": "Lucky -5"}
    )
    unit = named(table, "K9")
    assert (unit.details, unit.traits["lucky"].modifier, unit.stats) == ({"purpose": "Fetch"}, -5, {"dex": 3})
