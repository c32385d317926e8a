from tests.games.table import words
from tests.games.world.using import adjust


def test_the_rules_page_lists_the_house_rules_with_their_settings(make_table):
    page = words(make_table("skirmish", smoke_turns=7).ash.open("rules/").text)
    assert "Unarmed Anyone can punch or kick" in page
    assert "with the setting “Turns that smoke lasts”. In this game it is 7." in page
    assert page.count("In this game it is") == 1
    assert "differs from its book" not in words(make_table("freeform").ash.open("rules/").text)


def test_the_thread_and_the_sheet_say_why_a_gift_cannot_be_used(make_table):
    table = make_table("skirmish")
    adjust(table.gm, "Ash gains N5K", "Bo gains N13")
    table.ash.call(
        "post", f"characters/{table.ash.character}/give/", {"to": table.bo.character, "item": "N5K"}
    )
    assert "Bo cannot use the N5K" in words(table.bo.posts()[-1]["html"])
    sheet = words(table.bo.open(f"cast/{table.bo.character}/").text)
    assert ("house rule: Carrying" in sheet, "Leave something behind" in sheet) == (True, True)
