from tests.games.table import words
from tests.games.world.using import adjust, last_post, send, sheet


def test_a_player_gives_only_their_own_things_to_someone_at_hand(keep):
    ash, bo = keep.ash, keep.bo
    adjust(keep.gm, "Ash gains 3 Rope", "Ash gains 9 money", "Cy moves to Hall")
    give = f"characters/{ash.character}/give/"
    send(ash, f"cast/{ash.character}/", "give", item="item:Rope", count=2, to=bo.character)
    assert last_post(keep.cy) == "Bo gains 2 Rope. Ash loses 2 Rope."
    ash.call("post", give, {"to": bo.character, "count": 4})
    assert [(sheet(each)["items"], sheet(each)["money"]) for each in (ash, bo)] == [
        ({"Rope": 1}, 5),
        ({"Rope": 2}, 4),
    ]
    assert "is not here" in ash.refused(400, "post", give, {"to": keep.cy.character})
    assert "not your character" in bo.refused(403, "post", give, {"to": bo.character})


def test_a_gift_from_a_hidden_npc_does_not_name_it(keep):
    ghost = keep.gm.add_npc("Ghost", hidden=True, items=["Key"])
    keep.gm.call("post", f"characters/{ghost}/give/", {"to": keep.ash.character, "item": "Key"})
    assert last_post(keep.ash) == "Ash gains 1 Key."
    assert "Ghost" not in keep.ash.open().text


def test_a_post_of_changes_can_be_quoted_and_withdrawn_without_undoing_them(keep):
    post = adjust(keep.gm, "Ash gains 1 Rope")["post"]
    for path in "", "edit/", "history/", "quote/":
        assert keep.gm.browser.get(keep.url(f"posts/{post}/{path}")).status_code < 500
    keep.gm.call("patch", f"posts/{post}/", {"text": "Found."}, expect=(200, 400, 403))
    keep.gm.call("delete", f"posts/{post}/")
    assert "Ash gains 1 Rope." in last_post(keep.ash)


def test_a_reaction_in_a_players_own_words_is_for_them_and_the_gm(table):
    page, path = f"cast/{table.ash.character}/", f"characters/{table.ash.character}/reactions/"
    send(table.ash, page, "reactions", text="I run.")
    assert [each.get(path)["text"] for each in (table.ash, table.gm, table.bo)] == ["I run.", "I run.", ""]
    assert "I run." not in table.bo.open(page).text
    assert table.ash.call("patch", path, {})["text"] == "I run."
    assert table.ash.call("patch", path, {"text": ""})["text"] == ""


def test_a_past_turn_keeps_its_sheets_and_map(keep):
    keep.gm.publish()
    adjust(keep.gm, "party moves to Hall", "Ash health -5")
    then, now = keep.ash.get("state/"), keep.ash.get("state/now/")
    assert [state["characters"][0]["meters"]["health"]["value"] for state in (then, now)] == [10, 5]
    assert [len(state["rooms"]) for state in (then, now)] == [2, 3]
    assert "in Hall" in words(keep.passer_by.open(f"cast/{keep.ash.character}/").text)
