"""The GM's next step is offered where they are."""

import re

from tests.games.world.using import send

CLOSE = "Close the turn and draft it"


def test_once_nobody_is_missing_the_gm_closes_the_turn_from_the_thread(table):
    table.ash.act("climb")
    table.bo.act("swim")
    assert CLOSE not in table.gm.open().text
    table.cy.act("run")
    assert CLOSE not in table.cy.open().text
    address, form = re.search(
        r'<form method="post" action="(\S+/desk/)">(.*?)</form>', table.gm.open().text, re.S
    ).groups()
    assert CLOSE in form
    table.gm.submit(address, **dict(re.findall(r'name="(\w+)" value="(\w+)"', form)))
    table.work()
    assert 'value="publish"' in table.gm.open("desk/").text
    assert CLOSE not in table.gm.open().text


def test_an_empty_table_leads_its_gm_to_the_invitations(make_table):
    table = make_table(players=())
    table.gm.post("The door stands open.")
    for path in "", "cast/", "world/":
        assert "settings/#invitations" in table.gm.open(path).text
    assert "#invitations" not in table.stranger.open().text


def test_an_npc_is_given_its_tactic_as_it_is_added(make_table):
    gm = make_table("icrpg", players=()).gm
    send(gm, "world/npcs/", "npc", name="Ghoul", tactic="fight")
    gm.call("post", "npcs/", {"name": "Rat", "tactic": "brawl"})
    assert [each["tactic"] for each in gm.get("npcs/")["results"]] == ["fight", "brawl"]
    assert "when hp &lt;= 5" in gm.open("world/npcs/").text


def test_a_tactic_of_a_move_without_its_target_says_what_is_wanted(make_table):
    gm = make_table("skirmish", players=()).gm
    said = gm.refused(400, "post", "npcs/", {"name": "Guard", "tactic": "Strike"})
    assert "The move strike needs its target" in said
    assert "“hold”" in said
    assert gm.get("npcs/")["results"] == []


def test_the_desk_says_so_once_a_player_has_claimed_the_turn(karma_table):
    def offers_to_take_over():
        return 'value="take_over"' in karma_table.gm.open("desk/").text

    karma_table.ash.act("climb")
    assert not offers_to_take_over()
    karma_table.bo.draft()
    assert offers_to_take_over()
