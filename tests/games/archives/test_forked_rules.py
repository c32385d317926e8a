"""What a player's fork keeps of the GM's stats and meters."""

from engine.events.log import read_state
from engine.world.meter import Regeneration
from tests.games.archives.test_forking import fork, secrets_in


def test_a_players_fork_keeps_the_stats_and_as_much_of_each_meter_as_they_may_know(table):
    gm = table.gm
    spy = gm.add_npc("zqspy", hidden=True)
    thresholds = [
        {"at": 0, "condition": "unconscious", "then": ["reveal zqspy"]},
        {"at": 2, "condition": "zqcursed"},
        {"at": 5, "condition": "bloodied"},
    ]
    gm.call(
        "post",
        "meters/",
        {"name": "hp", "maximum": 7, "regeneration": {"amount": 1}, "thresholds": thresholds},
    )
    gm.call("post", "meters/", {"name": "zqcover", "maximum": 3, "character": spy})
    gm.call("post", "meters/", {"name": "mana", "maximum": 3, "character": table.bo.character})
    gm.call("post", "stats/", {"name": "dex", "value": 2})
    gm.publish(rulings={"consequences": "Bo hp -2; Bo hp +2"})
    gm.call("post", "stats/", {"name": "later", "value": 1})

    made = fork(table.ash)
    assert secrets_in(made) == set()
    rules = read_state(made.row.whole_state).screen.meter_rules
    assert [each.condition for each in rules[0]["hp"].thresholds] == ["unconscious", "bloodied"]
    assert (rules[0]["hp"].regeneration, [*rules[table.bo.character]]) == (Regeneration(1), ["mana"])
    newcomer = made.gm.add_npc("Dee")
    assert read_state(made.row.whole_state).characters[newcomer].numbers == {"dex": 2, "hp": 7}
