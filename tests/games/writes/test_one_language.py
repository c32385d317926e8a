"""The desk takes whatever an entry can say."""

from tests.games.table import words


def test_a_save_harm_and_a_summons_are_typed_at_the_desk_and_published(make_table):
    table = make_table("icrpg")
    table.gm.add_npc("Orc")
    table.ash.act("kicks the brazier over")
    step = {"consequences": "Orc saves 1d20 against 99: target takes 3 fire\nOrc summons Imp"}
    table.gm.resolve(rulings={"rows": {table.ash.character: {"steps": [step]}}})
    table.work()
    desk = table.gm.get(f"turns/{table.row.turn}/")
    told = " ".join(words(line["html"]) for row in desk["rows"] for line in row["lines"])
    assert "Imp joins Orc." in told
    table.gm.publish()
    cast = {each["name"]: each for each in table.ash.get("characters/")["results"]}
    assert "Imp" in cast
    assert cast["Orc"]["meters"]["hp"]["value"] == 7
