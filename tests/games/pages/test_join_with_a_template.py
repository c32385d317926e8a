"""Making an Iconoclast icon on the page, where the genotype shapes the steps, and letting it rest."""

from tests.games.table import words


def sheet(table, name):
    return next(each for each in table.gm.get("characters/")["results"] if each["name"] == name)


def test_a_new_genotype_redraws_the_steps_before_anything_is_made(make_table):
    table = make_table("forge", seats_each=2)
    chosen = {"name": "Vera", "sheet-genotype": "Rager", "stat-ps": 15}
    page = table.ash.submit("join/", expect=200, **chosen, **{"drawn-for": "Human"})
    assert "now follows your new choice" in words(page.text)
    assert (page.context["form"]["stat-ps"].value(), page.context["form"]["name"].value()) == (25, "Vera")

    own = {
        "drawn-for": "Rager",
        "stat-pa": 25,
        "stat-military": 5,
        "own-2-0": "Melee: Knife",
        "own-2-0-value": 10,
    }
    table.ash.submit("join/", **chosen, **own)
    vera = sheet(table, "Vera")
    assert (vera["particulars"]["Combat target"], "doctor" in vera["stats"]) == (
        "40, Melee 55, Melee Knife 65, Unarmed 45",
        False,
    )
    assert vera["money"] in range(100, 1001, 100)


def test_hours_go_by_from_the_page_and_from_the_api(make_table):
    table = make_table("forge")
    table.gm.call("post", "adjustments/", {"consequences": ["Ash meta = 0"]})
    table.gm.call("post", "time/", {"duration": "two hours"})
    table.gm.submit("world/", form="time", **{"time-rounds": "Half an hour"})
    assert sheet(table, "Ash")["meters"]["meta"]["value"] == 25
    assert "Time passes: 2 hours. Ash: meta +20" in words(table.gm.posts()[-2]["html"])


def test_points_that_were_shared_out_outlast_a_change_of_type(make_table):
    chosen = {"sheet-type": "Mage", "stat-int": 4, "ware-3-0": "on", "drawn-for": "Warrior|Human"}
    form = make_table("icrpg", players=()).stranger.submit("join/", redraw=1, **chosen).context["form"]
    assert (form["stat-int"].value(), form["ware-3-0"].value()) == ("4", False)


def test_basic_loot_outlasts_a_change_of_type_within_its_world(make_table):
    stranger = make_table("icrpg", players=()).stranger

    def ticked(kind):
        chosen = {"sheet-type": kind, "ware-3-0": "on", "ware-5-1": "on", "drawn-for": "Warrior|Human"}
        form = stranger.submit("join/", redraw=1, **chosen).context["form"]
        shelves = ((each["step"].title, shelf) for each in form.sections() for shelf in each["shelves"])
        return [(title, ware.name) for title, shelf in shelves for ware, box in shelf["wares"] if box.value()]

    ability, loot = ticked("Warrior")
    assert (ability[0], loot[0]) == ("Ability", "Basic loot")
    assert ticked("Mage") == [loot]
    assert ticked("Pilot") == []
