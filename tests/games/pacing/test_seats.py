import json

from games.models import Notice
from tests.games.pacing.asking import apply, cast, line, missed, plans, roles
from tests.games.table import words


def test_a_pass_is_not_a_missed_turn_and_acting_clears_the_count(clock, table):
    for _ in range(2):
        table.ash.act("pass")
        clock.wait(days=1)
        table.gm.publish()
    assert missed(table) == [0, 2, 2]
    assert "Bo missed 2" in words(table.passer_by.open().text)
    table.bo.act("wake up")
    clock.wait(days=1)
    table.gm.publish()
    assert missed(table) == [1, 0, 3]


def test_a_turn_closed_before_its_deadline_is_missed_by_nobody(table):
    table.gm.call("put", "schedule/", {"turn_seconds": 3600})
    table.gm.publish()
    assert missed(table) == [0, 0, 0]


def test_a_standing_order_runs_as_an_action_only_when_its_player_says_nothing(clock, make_table):
    table = make_table("units", karma=True)
    plans(table.ash, standing_order="[action]soul 2 hum[/action]")
    plans(table.bo, standing_order="soul 1")
    table.bo.act("pass")
    table.bo.refused(403, "get", f"characters/{table.ash.character}/absence/")
    assert "hum" not in json.dumps(table.bo.get("events/")) + table.bo.open("seats/").text
    clock.wait(days=1)
    text = table.cy.reads(table.gm.publish())
    assert ("Ash soul 2 hum standing order" in text, "Ash: strain +2" in text, "Bo passes" in text) == (
        True,
    ) * 3
    assert (table.gm.get("state/")["karma"]["ash-player"], missed(table)) == ("-1", [0, 0, 1])
    assert "1 to 5" in table.ash.refused(
        400, "patch", f"characters/{table.ash.character}/absence/", {"standing_order": "soul 8"}
    )


def test_nobody_waits_for_someone_away_and_a_lent_character_comes_back(clock, table):
    ash = table.ash.character
    table.ash.submit(f"cast/{ash}/absence/", text="", last_day="2027-03-10", lent_to="bo-player")
    assert ash not in table.gm.get("turns/1/")["missing"]
    assert table.bo.act("limp along", character=ash)["acts_in_turn"] == 1
    table.ash.refused(403, "post", "posts/", {"text": "Mine.", "character": ash})
    table.bo.refused(403, "patch", f"characters/{ash}/absence/", {"lend_to": "cy-player"})
    table.gm.publish()
    clock.wait(days=3)
    table.gm.publish()
    assert missed(table)[0] == 0
    assert table.ash.act("I am back")["character"] == ash
    assert "a year" in table.ash.refused(
        400, "patch", f"characters/{ash}/absence/", {"away_through": "9999-12-31"}
    )


def test_the_action_of_a_removed_player_does_not_run(karma_table):
    table = karma_table
    table.set(access="private")
    table.ash.act("burn it down")
    table.gm.draft()
    table.bo.refused(403, "delete", "members/ash-player/")
    table.ash.refused(409, "delete", "members/ash-player/")
    table.gm.call("delete", "members/ASH-player/")
    assert "burn" not in table.gm.publish()["html"]
    table.ash.refused(404, "get", "posts/")


def test_the_waitlist_moves_up_in_the_gms_order_when_a_character_dies(table):
    table.set(seats=3)
    dee, eli = apply(table, "dee"), apply(table, "eli")
    assert "You are on the waitlist" in dee.open().text
    assert "number 3 on the waitlist" in table.stranger.submit("join/", name="Fay").text
    table.stranger.call("delete", f"applications/{eli.application + 1}/")
    dee.refused(403, "post", "posts/", {"text": "Let me in."})
    dee.refused(403, "patch", f"applications/{dee.application}/", {"place": 1})
    table.gm.call("patch", f"applications/{eli.application}/", {"place": 1})
    assert line(table.passer_by) == [("eli", "waiting"), ("dee", "waiting")]
    table.gm.publish(rulings={"consequences": "Bo is dead"})
    assert (cast(table)[-1], line(table.gm)) == ("Eli", [("dee", "waiting")])
    table.set(seats=0)
    assert cast(table)[-1] == "Dee"


def test_someone_whom_the_gm_lists_is_held_a_seat_for_a_week(clock, table):
    table.set(seats=3, status="active")
    dee, eli = table.person("dee"), table.person("eli")
    for name in ("@DEE", "eli"):
        table.gm.call("post", "applications/", {"username": name})
    table.ash.call("delete", f"characters/{table.ash.character}/")
    assert line(table.gm) == [("dee", "offered"), ("eli", "waiting")]
    table.ash.call("post", "characters/", {"name": "Ash again"}, expect=202)
    clock.wait(days=7)
    assert eli.join("Eli").character
    assert line(dee) == [("ash-player", "waiting")]


def test_the_gm_reads_an_applicants_sheet_and_approves_or_declines_it(table):
    table.set(approve_characters=True)
    table.stranger.call("post", "characters/", {"name": "Dee", "stats": {"dex": 3}}, expect=202)
    eli = apply(table, "eli")
    assert "already a character" in eli.refused(400, "post", "characters/", {"name": "Ash"})
    assert (line(table.ash), line(eli)) == ([], [("eli", "applied")])
    assert "Dee dex 3" in words(table.gm.open("seats/").text)
    first = table.gm.get("applications/")["results"][0]["id"]
    table.stranger.refused(403, "post", f"applications/{first}/approve/")
    table.gm.submit(f"seats/waitlist/{first}/", do="approve")
    table.gm.submit(f"seats/waitlist/{eli.application}/", do="drop")
    assert cast(table) == ["Ash", "Bo", "Cy", "Dee"]
    assert Notice.objects.get(user=eli.user).text == "The GM has not given you a seat this time."


def test_the_gm_brings_back_a_character_whose_seat_was_freed(clock, table):
    table.set(free_seat_after=1)
    table.ash.act("stay")
    clock.wait(days=1)
    table.gm.draft()
    table.bo.act("sorry, late")
    table.gm.publish()
    assert cast(table) == ["Ash", "Bo"]
    table.gm.call("post", f"characters/{table.cy.character}/bring-back/")
    assert table.cy.act("back")["acts_in_turn"] == 2


def test_a_co_gm_sees_secrets_and_posts_turns_and_a_campaign_can_be_handed_over(table):
    note = table.gm.post("[note]the butler[/note]")
    table.ash.refused(403, "patch", "members/ash-player/", {"role": "gm"})
    assert "needs a GM" in table.gm.refused(400, "patch", "members/gm/", {"role": "player"})
    table.gm.call("patch", "members/ash-player/", {"role": "gm"})
    assert "the butler" in table.ash.reads(note)
    assert table.ash.publish()["author"] == "ash-player"
    table.gm.agree(table.gm.submit("seats/members/", member="bo-player", do="hand_over"))
    assert roles(table) == {"ash-player": "gm", "bo-player": "gm", "gm": "player", "cy-player": "player"}
    table.gm.refused(403, "post", "turns/2/resolve/", {})


def test_players_take_on_a_campaign_only_after_silence_and_unanswered_notice(clock, table):
    assert "21 days" in table.ash.refused(409, "post", "take-on/")
    clock.wait(days=22)
    table.stranger.refused(403, "post", "take-on/")
    table.ash.call("post", "take-on/")
    clock.wait(days=6)
    table.ash.refused(409, "post", "take-on/")
    table.gm.submit("seats/take-on/")
    clock.wait(days=2)
    assert "21 days" in table.ash.refused(409, "post", "take-on/")
    clock.wait(days=20)
    table.ash.call("post", "take-on/")
    clock.wait(days=7)
    assert "Take it on" in table.ash.open("seats/").text
    table.ash.call("post", "take-on/")
    assert (roles(table)["ash-player"], roles(table)["gm"]) == ("gm", "player")


def test_a_campaign_whose_gm_deleted_their_account_can_be_taken_on_at_once(table):
    table.gm.user.delete()
    table.ash.call("post", "take-on/")
    assert table.ash.publish()["turn"] == 1


def test_lending_moves_neither_the_bill_nor_the_right_to_retire(karma_table):
    table, ash = karma_table, karma_table.ash.character
    table.ash.act("spend")
    plans(table.ash, lend_to="bo-player")
    table.bo.refused(403, "delete", f"characters/{ash}/")
    plans(table.bo, ash, standing_order="jump off a cliff")
    table.gm.publish()
    karma = table.gm.get("state/")["karma"]
    assert (karma["ash-player"], karma["bo-player"]) == ("-1", "0")
    plans(table.ash, lend_to=None)
    assert "cliff" not in table.gm.publish()["html"]


def test_someone_removed_writes_no_more_and_a_deleted_account_is_not_waited_for(table):
    post = table.ash.post("Fine.")
    table.gm.call("delete", "members/ash-player/")
    table.ash.refused(403, "patch", f"posts/{post['id']}/", {"text": "Abuse."})
    table.bo.user.delete()
    assert table.gm.get("turns/1/")["missing"] == [table.cy.character]
