"""An action may seek someone whom its player cannot see."""


def test_the_rules_answer_it_and_the_players_events_never_hold_the_name(make_table):
    table = make_table("icrpg", players=("Ash",))
    table.gm.add_npc("Zorbo")
    lines = ["hide Zorbo", "Ash gains Soulsense", "Ash wis = 10"]
    table.gm.call("post", "adjustments/", {"consequences": lines, "reason": "Setting up"})
    table.ash.act("use Soulsense seeking Zorbo")
    assert "zorbo" not in repr(table.row.state.actions).lower()
    assert "sought" not in str(table.ash.get("events/"))
    assert "Zorbo is close by" in table.ash.reads(table.gm.publish())
