from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import pytest

from engine.rulesets.units.soul import SoulPower
from games import tasks
from games.models import Event, Schedule
from games.pacing.calendar import next_deadline
from tests.games.pacing.asking import DAY, deadline, pace, place, told
from tests.games.table import words

NEW_YORK = "America/New_York"


def utc(*moment):
    return datetime(2027, *moment, tzinfo=UTC)


def test_a_weekly_deadline_resolved_late_keeps_its_local_hour_across_a_clock_change(clock, table):
    pace(table, weekdays=[" Wednesday"], hour="20:00", time_zone="america/new york", on_deadline="publish")
    assert deadline(table) == utc(3, 11, 1)
    clock.go_to(utc(3, 11, 1, 40))
    assert (place(table), deadline(table)) == ((2, "open"), utc(3, 18, 0))


@pytest.mark.parametrize(
    ("schedule", "now", "due"),
    [
        ({"turn_seconds": 2 * DAY, "skip_weekends": True}, utc(3, 5, 18), utc(3, 9, 18)),
        ({"turn_seconds": DAY // 2, "skip_weekends": True}, utc(3, 6, 9), utc(3, 8, 12)),
        ({"turn_seconds": 3600, "skip_weekends": True, "time_zone": NEW_YORK}, utc(3, 13, 2), utc(3, 13, 3)),
        ({"turn_seconds": DAY, "skip_weekends": True, "time_zone": NEW_YORK}, utc(3, 12, 17), utc(3, 15, 16)),
        ({"weekdays": [0, 3], "hour": time(20)}, utc(3, 8, 19), utc(3, 11, 20)),
        ({"weekdays": [0], "hour": time(0, 30)}, utc(3, 7, 23), utc(3, 15, 0, 30)),
        ({"weekdays": [6], "hour": time(2, 30), "time_zone": NEW_YORK}, utc(3, 10), utc(3, 14, 7, 30)),
    ],
)
def test_when_a_turn_is_due(schedule, now, due):
    assert next_deadline(Schedule(**schedule), now) == due


def test_after_three_days_of_downtime_one_turn_resolves(clock, table):
    pace(table, turn_seconds=DAY, on_deadline="publish")
    clock.wait(days=3, hours=1)
    clock.wait(seconds=5)
    assert place(table) == (2, "open")
    assert told(table.ash, "deadline") == []


def test_each_reader_sees_the_deadline_in_their_own_time_zone(clock, table):
    pace(table, turn_seconds=DAY)
    table.ash.user.time_zone = "Asia/Tokyo"
    table.ash.user.save()
    assert "Tue 9 Mar, 21:00 JST" in table.ash.open().text
    assert "Tue 9 Mar, 12:00 UTC" in table.bo.open("/").text


def test_the_gm_extends_and_pauses_the_deadline(clock, table):
    pace(table, turn_seconds=DAY)
    table.ash.refused(403, "post", "deadline/", {"paused": True})
    table.gm.submit("pace/deadline/", do="24")
    assert deadline(table) == utc(3, 10, 12)
    clock.wait(hours=12)
    table.gm.call("post", "deadline/", {"paused": True})
    clock.wait(days=10)
    assert (place(table), deadline(table)) == ((1, "open"), None)
    table.gm.submit("pace/deadline/", do="resume")
    assert deadline(table) == utc(3, 20, 12)


def test_only_those_who_have_not_acted_are_reminded_and_only_once(clock, table):
    pace(table, turn_seconds=2 * DAY)
    table.ash.act("run")
    table.bo.act("pass")
    for hours in (35, 2, 1):
        clock.wait(hours=hours)
    assert [told(each, "deadline") for each in table.players] == [
        [],
        [],
        ["Turn 1 closes soon, and waits for Cy."],
    ]


def test_the_turn_closes_early_once_everyone_has_acted_or_passed(clock, table):
    pace(table, turn_seconds=DAY, close_when_ready=True, on_deadline="publish")
    for player, action in zip(table.players, ("run", "pass", "hide"), strict=True):
        clock.wait(seconds=10)
        assert place(table) == (1, "open")
        player.act(action)
    clock.wait(seconds=10)
    clock.wait(seconds=10)
    assert place(table) == (2, "open")


@pytest.mark.parametrize(("then", "has_draft"), [("wait", False), ("draft", True)])
def test_a_deadline_can_leave_the_turn_for_the_gm(clock, table, then, has_draft):
    pace(table, turn_seconds=DAY, on_deadline=then)
    table.ash.act("run")
    clock.wait(days=5)
    assert (place(table), bool(table.gm.get("turns/1/")["draft"])) == ((1, "closed"), has_draft)
    assert len(told(table.gm, "desk")) == 1
    assert "ready to be posted" in table.gm.open("/").text
    table.gm.publish()
    assert deadline(table) == utc(3, 14, 12)


def test_a_turn_that_publishes_itself_gets_the_default_ruling_and_earns_nobody_anything(clock, karma_table):
    table = karma_table
    pace(table, turn_seconds=DAY, on_deadline="publish")
    table.ash.act("whistle")
    clock.wait(days=1)
    post = table.gm.posts()[-1]
    assert (post["author"], [roll["notation"] for roll in post["rolls"]]) == (None, ["1d6"])
    assert sorted(table.gm.get("state/")["karma"].values()) == ["-1", "-1000000000000", "0", "0"]


def test_the_gms_click_the_deadline_and_a_retried_task_make_one_turn(clock, table):
    pace(table, turn_seconds=DAY, on_deadline="publish")
    turn_seq = table.row.turn_seq
    table.gm.resolve(publish=True)
    clock.wait(days=1)
    tasks.meet_deadline(table.id)
    table.gm.call("post", "turns/1/resolve/", {"publish": True})
    tasks.work_on_turn(table.id, turn_seq)
    assert (Event.objects.filter(type="turn_published").count(), place(table)) == (1, (2, "open"))


def test_autopilot_stops_at_a_move_that_only_a_gm_can_judge(clock, make_table, monkeypatch):
    table = make_table("units")
    monkeypatch.setattr(SoulPower, "needs_gm", lambda *_: True)
    pace(table, turn_seconds=DAY, on_deadline="publish")
    table.ash.act("soul 5 rewrite the world")
    clock.wait(days=1)
    assert place(table) == (1, "closed")
    assert told(table.gm, "desk") == ["Autopilot has stopped at turn 1: only you can judge Ash's soul."]


def test_autopilot_stops_when_nobody_acts_and_starts_again_when_someone_does(clock, table):
    pace(table, turn_seconds=DAY, on_deadline="publish")
    table.ash.call("patch", f"characters/{table.ash.character}/absence/", {"standing_order": "keep watch"})
    for _ in range(6):
        clock.wait(days=1, minutes=1)
    assert (place(table), deadline(table), len(told(table.gm, "desk"))) == ((4, "open"), None, 1)
    assert "autopilot has stopped" in table.bo.open().text
    table.bo.act("come back")
    clock.wait(days=1)
    assert place(table) == (5, "open")


def test_a_finished_campaign_has_no_deadline_and_an_archived_one_is_read_only(clock, table):
    pace(table, turn_seconds=DAY, on_deadline="publish")
    post = table.ash.post("Farewell.")
    table.set(status="archived")
    clock.wait(days=2)
    assert (place(table), deadline(table)) == ((1, "open"), None)
    assert "archived" in table.ash.refused(409, "post", "posts/", {"text": "x", "thread": "ooc"})
    table.ash.refused(409, "patch", f"posts/{post['id']}/", {"text": "x"})
    assert (
        "Salt Road" in table.ash.open("/").text,
        "Salt Road" in table.ash.open("/", status="archived").text,
    ) == (
        False,
        True,
    )
    table.set(status="active")
    assert deadline(table) == utc(3, 11, 12)


def test_the_home_page_lists_what_i_owe_soonest_first(clock, make_table):
    tables = [make_table() for _ in range(3)]
    pace(tables[1], turn_seconds=3 * DAY)
    pace(tables[2], turn_seconds=DAY)
    waiting = tables[0].ash.open("/").context["waiting"]
    assert [each.reader.campaign.pk for each in waiting] == [each.id for each in reversed(tables)]


@pytest.mark.parametrize(
    ("schedule", "why"),
    [
        ({"turn_seconds": 9}, "10 seconds"),
        ({"turn_seconds": 2**70}, "a year"),
        ({"weekdays": ["wed"]}, "its hour"),
        ({"turn_seconds": 60, "weekdays": ["wed"], "hour": "20:00"}, "not both"),
        ({"turn_seconds": 60, "time_zone": "Europe/Lodnon"}, "Europe/London"),
        ({"turn_seconds": 60, "on_deadline": "explode"}, "on_deadline"),
    ],
)
def test_a_bad_schedule_is_refused_and_starts_no_campaign(table, schedule, why):
    body = {"title": "T", "ruleset": "karma", "schedule": schedule}
    assert why in table.gm.refused(400, "post", "/api/v1/campaigns/", body)
    assert len(table.gm.get("/api/v1/campaigns/")["results"]) == 1


def test_the_pace_page_sets_a_schedule(clock, table):
    fields = {"unit": 86400, "length": "1.5", "time_zone": "UTC", "on_deadline": "draft", "hour": "20:00"}
    assert "Tick at least one" in table.gm.submit("pace/", expect=400, kind="weekly", **fields).text
    assert "Closes Wed 10 Mar, 00:00" in words(table.gm.submit("pace/", kind="after", **fields).text)


@pytest.mark.thorough
def test_six_seats_run_thirty_turns_on_autopilot_with_nobodys_help(clock, make_table):
    table = make_table("karma", ("Ash", "Bo", "Cy", "Dee", "Eli", "Fay"), seats=6, free_seat_after=3)
    everyday = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]
    pace(table, weekdays=everyday, hour="20:00", time_zone=NEW_YORK, on_deadline="publish")
    gus, hal = newcomers = [table.person(name) for name in ("gus", "hal")]
    for each in newcomers:
        each.call("post", "characters/", {"name": each.name.title()}, expect=202)
    gms_last_act = table.row.seq

    cast_by_turn = {}
    for turn in range(1, 31):
        if turn == 8:
            table.cy.call(
                "patch", f"characters/{table.cy.character}/absence/", {"away_through": "2027-03-24"}
            )
        playing = {each["player"] for each in table.gm.get("characters/")["results"] if not each["retired"]}
        silent = {table.ash: turn >= 4, table.bo: turn >= 10, table.cy: 8 <= turn <= 17}
        for player in (*table.players, *newcomers):
            if player.name in playing and not silent.get(player):
                player.act("press on")
        cast_by_turn[turn] = playing
        due = deadline(table)
        assert due.astimezone(ZoneInfo(NEW_YORK)).time() == time(20)
        clock.go_to(due + timedelta(minutes=turn))
        assert place(table) == (turn + 1, "open")

    assert deadline(table) == utc(4, 8, 0)
    assert [min(turn for turn, cast in cast_by_turn.items() if name in cast) for name in ("gus", "hal")] == [
        7,
        13,
    ]
    assert [
        max(t for t, cast in cast_by_turn.items() if each.name in cast) for each in table.players[:3]
    ] == [6, 12, 30]
    assert {len(cast) for cast in cast_by_turn.values()} == {6}
    assert told(gus, "seat") == ["A seat is yours: Gus is in the game."]
    assert (len(told(hal, "seat")), len(told(table.ash, "seat")), told(table.cy, "seat")) == (1, 2, [])
    assert {post["author"] for post in table.gm.posts(after=gms_last_act) if post["is_turn"]} == {None}


def test_a_turn_that_a_player_claims_and_leaves_still_goes_out_on_autopilot(clock, karma_table):
    table = karma_table
    pace(table, turn_seconds=1800, on_deadline="publish")
    table.bo.refused(409, "delete", "turns/1/claim/")
    table.ash.draft()
    clock.wait(minutes=31)
    assert place(table) == (1, "closed")
    clock.wait(minutes=30)
    assert (place(table), table.gm.posts()[-1]["author"]) == ((2, "open"), None)
    table.gm.draft()
    clock.wait(days=1)
    assert (place(table), told(table.gm, "desk")) == ((2, "closed"), ["Turn 2 is due, and is on your desk."])


def test_free_play_keeps_autopilot_awake(clock, make_table):
    table = make_table("units")
    pace(table, turn_seconds=DAY, on_deadline="publish")
    table.gm.call("patch", "scenes/0/", {"free_play": True})
    for _ in range(5):
        table.ash.act("task potter about")
        clock.go_to(deadline(table))
    assert place(table) == (6, "open")


def test_an_action_that_waits_in_free_play_does_not_close_turn_after_turn(clock, table):
    pace(table, turn_seconds=DAY, close_when_ready=True, on_deadline="publish")
    table.gm.call("patch", "scenes/0/", {"free_play": True})
    table.ash.act("ask the way")
    for _ in range(2):
        clock.wait(seconds=10)
    assert place(table) == (1, "open")
