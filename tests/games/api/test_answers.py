"""Answers of routes that the other tests reach only through pages."""


def test_pasted_actions_a_called_roll_and_a_sheet_edit_say_what_happened(table):
    gm, ash = table.gm, table.ash
    assert len(gm.call("post", "pasted-actions/", {"text": "Ash: dig"}, expect=201)["notices"]) == 1
    rolled = gm.call("post", "rolls/", {"name": "Spot", "dice": "1d20", "against": 10})
    assert "Spot" in gm.reads({"id": rolled["post"]})
    gm.call("put", "editable/", {"parts": ["money"]})
    edited = ash.call("post", f"characters/{ash.character}/edits/", {"numbers": {"money": 7}})
    assert "7" in edited["lines"][0]


def test_a_timer_is_hidden_and_shifted(table):
    timer = f"timers/{table.gm.call('post', 'timers/', {'name': 'Tide', 'length': 3})['id']}/"
    assert "fuse" not in table.ash.get("timers/")["results"][0]
    fuse = table.gm.call("patch", timer, {"hidden": True})["fuse"]
    assert fuse == {"hidden": True, "again": None, "then": []}
    assert "Tide" in table.gm.call("post", timer + "shift/", {"amount": "2"})["lines"][0]


def test_an_npcs_copies_are_listed(table):
    copies = table.gm.call("post", f"npcs/{table.gm.add_npc('Rat')}/clone/", {"count": 2}, expect=201)
    assert [(each["npc"], each["hidden"]) for each in copies["results"]] == [(True, False)] * 2


def test_an_accepted_invitation_answers_with_its_campaign(table):
    code = table.gm.call("post", "invitations/")["code"]
    assert table.stranger.call("post", f"/api/v1/invitations/{code}/accept/")["id"] == table.id


def test_a_pasted_character_is_claimed_by_its_link_or_freely(table):
    pasted = table.gm.call("post", "pasted-sheets/", {"text": "Name: Dee\nPlayer: d\n\nName: Eve\nPlayer: e"})
    dee, eve = (f"characters/{each['id']}/" for each in pasted["results"])
    code = table.gm.get(dee + "link/")["url"].rstrip("/").rpartition("/")[2]
    assert table.stranger.call("post", f"/api/v1/claim/{code}/")["id"] == table.id
    table.gm.call("delete", eve + "link/", expect=204)
    table.bo.call("delete", f"characters/{table.bo.character}/")
    assert table.bo.call("post", eve + "claim/", expect=200)["name"] == "Eve"


def test_a_notice_is_marked_read(table):
    table.bo.post("Psst.", to=["Ash"])
    table.work()
    notice = table.ash.get("/api/v1/notices/")["results"][-1]
    before = table.ash.get("/api/v1/notices/unread/")["unread"]
    assert table.ash.call("post", f"/api/v1/notices/{notice['id']}/read/") == {"unread": before - 1}


def test_a_chosen_move_comes_back_as_text(table):
    table.gm.call("post", "entries/", {"name": "Shout"})
    chosen = table.ash.call("post", f"characters/{table.ash.character}/moves/", {"name": "Shout"})
    assert chosen["text"].lower() == "shout"


def test_a_stage_is_replaced(table):
    stage = table.gm.call("post", "stages/", {"name": "Ambush"})
    assert table.gm.call("put", f"stages/{stage['id']}/", {"name": "Ambush"}) == stage
