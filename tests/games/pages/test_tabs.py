"""A campaign's tabs, and the links under each."""

from selectolax.lexbor import LexborHTMLParser

PLAYERS_TABS = ["Game", "Chat", "Cast", "About", "History"]


def links(person, path, selector):
    return LexborHTMLParser(person.open(path).text).css(selector)


def labels(person, path, selector):
    return [each.text() for each in links(person, path, selector)]


def test_a_player_has_five_tabs_and_the_gm_one_more(make_table):
    table = make_table(players=["Ash"], open_turns=True)
    assert labels(table.ash, "", ".tabs a") == labels(table.passer_by, "", ".tabs a") == PLAYERS_TABS
    assert labels(table.gm, "", ".tabs a") == [*PLAYERS_TABS, "GM"]
    assert "Desk" in labels(table.ash, "", ".thread-tools > a")
    assert labels(table.gm, "", ".sub-tabs a") == []
    for path, marked in {
        f"cast/{table.ash.character}/": ["Cast", "Characters"],
        "seats/": ["Cast", "Seats"],
        "rules/write/": ["About", "Rules"],
        "turns/": ["History", "Replay"],
        "world/timers/": ["GM", "World", "Timers"],
        "discord/": ["GM", "Settings"],
    }.items():
        assert labels(table.gm, path, "main nav a[aria-current]") == marked


def test_the_gms_tab_opens_the_desk_while_there_is_one(make_table):
    table = make_table(players=[])
    assert links(table.gm, "", ".tabs a")[-1].attrs["href"] == table.url("desk/")
    table.set(status="finished")
    assert links(table.gm, "", ".tabs a")[-1].attrs["href"] == table.url("world/")
