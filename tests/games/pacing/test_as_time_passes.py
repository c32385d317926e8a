"""What the sweep and the hourly tidying do to a campaign, on a moved clock."""

from datetime import UTC, datetime

import pytest

from tests.games.browser_form import form_on
from tests.games.pacing.asking import (
    DAY,
    apply,
    cast,
    deadline,
    line,
    missed,
    pace,
    place,
    plans,
    roles,
    told,
)
from tests.games.table import words


def utc(*moment):
    return datetime(2027, *moment, tzinfo=UTC)


@pytest.mark.parametrize("closed_by", ["wait", "draft", "the GM"])
def test_turning_autopilot_on_publishes_the_closed_turn_that_waits(clock, table, closed_by):
    table.ash.act("run")
    if closed_by == "the GM":
        table.gm.draft()
    else:
        pace(table, turn_seconds=DAY, on_deadline=closed_by)
    clock.wait(days=2)
    assert (
        "Turn 1 is being published"
        in form_on(table.gm, "pace/", "Save the pace").send(on_deadline="publish").text
    )
    clock.wait(seconds=5)
    assert (place(table), table.gm.posts()[-1]["author"]) == ((2, "open"), None)


def test_turning_autopilot_on_leaves_the_gms_half_written_turn_alone_and_says_so(clock, table):
    table.gm.resolve(narration="The door creaks, and")
    assert (
        "waits for you on the desk"
        in form_on(table.gm, "pace/", "Save the pace").send(on_deadline="publish").text
    )
    clock.wait(days=2)
    assert place(table) == (1, "closed")


def test_a_closed_turn_goes_out_when_a_paused_autopilot_is_started(clock, table):
    pace(table, turn_seconds=DAY)
    clock.wait(days=1)
    table.gm.call("post", "deadline/", {"paused": True})
    pace(table, turn_seconds=DAY, on_deadline="publish")
    clock.wait(days=1)
    assert place(table) == (1, "closed")
    table.gm.call("post", "deadline/", {"paused": False})
    clock.wait(seconds=5)
    assert place(table) == (2, "open")


@pytest.mark.parametrize("order_comes_last", [False, True])
def test_closing_early_does_not_wait_for_a_standing_order(clock, table, order_comes_last):
    pace(table, close_when_ready=True, on_deadline="publish")
    steps = [lambda: plans(table.cy, standing_order="keep watch"), lambda: table.bo.act("hide")]
    table.ash.act("run")
    for step in reversed(steps) if order_comes_last else steps:
        clock.wait(seconds=10)
        assert place(table) == (1, "open")
        step()
    for _ in range(3):
        clock.wait(seconds=10)
    assert (place(table), "keep watch" in table.gm.posts()[-1]["html"]) == ((2, "open"), True)


def test_a_claim_lapses_an_hour_after_its_last_use_and_hands_back_its_words(clock, karma_table):
    table = karma_table
    table.ash.resolve(narration="Half a thought")
    clock.wait(minutes=50)
    table.ash.resolve(narration="Half a thought, and more")
    clock.wait(minutes=59)
    assert "ash-player has claimed" in table.bo.refused(409, "post", "turns/1/resolve/", {})
    clock.wait(minutes=2)
    post = table.bo.publish("Bo tells it.")
    assert (post["author"], "Half a thought" in post["html"]) == ("bo-player", False)
    assert "Half a thought, and more" in table.ash.open().text


def test_autopilot_without_deadlines_outlasts_a_claim_that_is_left(clock, karma_table):
    table = karma_table
    pace(table, close_when_ready=True, on_deadline="publish")
    table.ash.draft()
    clock.wait(minutes=59)
    assert place(table) == (1, "closed")
    clock.wait(minutes=2)
    assert place(table) == (2, "open")


def test_an_offered_seat_is_held_for_seven_days_and_then_passed_on(clock, table):
    table.set(seats=4)
    table.gm.call("post", "applications/", {"username": "stranger"})
    apply(table, "dee")
    clock.wait(days=6, hours=23)
    assert line(table.gm) == [("stranger", "offered"), ("dee", "waiting")]
    assert "A seat is being held for you" in table.stranger.open().text
    clock.wait(hours=1)
    assert (cast(table)[3:], line(table.gm)) == (["Dee"], [])
    assert "has gone to the next in line" in told(table.stranger, "seat")[-1]
    table.stranger.call("post", "characters/", {"name": "Late"}, expect=202)


def test_a_sheet_for_an_offered_seat_still_goes_to_a_gm_who_approves_them_all(clock, table):
    table.set(seats=4, approve_characters=True)
    table.gm.call("post", "applications/", {"username": "stranger"})
    first, dee = apply(table, "stranger"), apply(table, "dee")
    table.gm.call("post", f"applications/{dee.application}/approve/")
    assert line(table.gm) == [("stranger", "applied"), ("dee", "waiting")]
    clock.wait(days=7)
    table.gm.call("post", f"applications/{first.application}/approve/")
    assert (cast(table)[3:], line(table.gm)) == (["Dee"], [("stranger", "waiting")])


def test_an_absence_ends_with_the_first_turn_after_its_last_day_where_the_player_lives(clock, table):
    ash = table.ash
    ash.user.time_zone = "America/Los_Angeles"
    ash.user.save()
    pace(table, turn_seconds=DAY - 6 * 3600, on_deadline="publish")
    plans(ash, away_through="2027-03-09", lend_to="bo-player")
    players = []
    for _ in range(4):
        table.cy.act("press on")
        clock.go_to(deadline(table))
        players.append((ash.get(f"characters/{ash.character}/")["player"], missed(table)[0]))
    # The last day ends at 08:00 UTC on the 10th, between the second deadline and the third.
    assert players == [("bo-player", 0), ("bo-player", 0), ("ash-player", 0), ("ash-player", 1)]


def test_a_campaign_is_taken_over_on_its_page_and_the_new_gms_silence_starts_then(clock, table):
    note = table.gm.post("[note]the butler[/note]")
    clock.wait(days=21)
    form_on(table.ash, "seats/", "Offer to take the campaign on").send()
    assert "may take the campaign on in 7 days" in told(table.gm, "desk")[0]
    clock.wait(days=7)
    asked = form_on(table.ash, "seats/", "Take it on").send()
    assert ("You take the place of gm" in words(asked.text), roles(table)["gm"]) == (True, "gm")
    table.ash.agree(asked)
    assert "21 days" in table.bo.refused(409, "post", "take-on/")
    assert "the butler" in table.ash.reads(note)


def test_someone_handed_an_old_campaign_is_not_taken_to_have_abandoned_it(clock, table):
    clock.wait(days=60)
    table.gm.call("patch", "members/ash-player/", {"role": "gm", "hand_over": True})
    assert "21 days" in table.bo.refused(409, "post", "take-on/")


def test_the_clock_stands_still_over_a_weekend_in_which_the_clocks_go_forward(clock, table):
    clock.go_to(utc(3, 12, 17))
    pace(table, turn_seconds=DAY, skip_weekends=True, time_zone="America/New_York", on_deadline="publish")
    clock.go_to(utc(3, 15, 15, 59))
    assert (place(table), len(told(table.ash, "deadline"))) == ((1, "open"), 1)
    clock.go_to(utc(3, 15, 16))
    assert (place(table), deadline(table).replace(second=0)) == ((2, "open"), utc(3, 16, 16))


def test_a_pause_does_not_turn_a_skipped_weekend_into_time_left(clock, table):
    clock.go_to(utc(3, 12, 18))
    pace(table, turn_seconds=DAY, skip_weekends=True)
    table.gm.call("post", "deadline/", {"paused": True})
    clock.go_to(utc(3, 16, 9))
    table.gm.call("post", "deadline/", {"paused": False})
    assert deadline(table) == utc(3, 17, 9)


def test_a_weekly_hour_that_comes_twice_as_the_clocks_go_back_makes_one_turn(clock, table):
    clock.go_to(utc(10, 28, 12))
    pace(table, weekdays=["sun"], hour="01:30", time_zone="Europe/London", on_deadline="publish")
    for hour in (0, 1, 2):
        clock.go_to(utc(10, 31, hour, 30))
    assert (place(table), deadline(table)) == ((2, "open"), utc(11, 7, 1, 30))
