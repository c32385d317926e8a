import re
from datetime import timedelta

import pytest
import time_machine
from django.utils import timezone

from games import tasks
from games.models import Desk, Event
from games.store.drafts import read_draft
from games.store.logged_events import read_events
from games.writes import resolving, task_failures
from tests.games.table import words


def karma(table):
    return table.gm.get("state/now/")["karma"]


def test_the_turn_post_has_each_action_with_its_roll_then_who_did_not_act_and_karma(karma_table):
    table = karma_table
    table.ash.act("climb the wall")
    table.bo.call("post", f"characters/{table.bo.character}/pass/")
    post = table.gm.publish("Dawn.", narrations={table.ash.character: "It crumbles."})
    text = words(post["html"])
    order = [
        "Dawn.",
        "to climb the wall",
        "Ash climb the wall",
        "1d6",
        "It crumbles.",
        "Bo passes",
        "Cy did not act.",
        "Karma",
        "−999,999,999,999",
    ]
    assert sorted(order, key=text.index) == order
    assert [1 <= roll["total"] <= 6 for roll in post["rolls"]] == [True]
    assert table.gm.get("")["turn"] == 2


def test_an_amended_action_is_paid_once_and_a_withdrawn_one_or_a_pass_not_at_all(karma_table):
    table = karma_table
    table.ash.act("run")
    table.ash.act("walk")
    table.bo.act("hide")
    table.bo.call("delete", f"characters/{table.bo.character}/action/")
    table.cy.act("Pass.")
    text = words(table.gm.publish()["html"])
    assert ("walk" in text, "run" in text, "hide" in text) == (True, False, False)
    assert karma(table) == {"ash-player": "-1", "bo-player": "0", "cy-player": "0", "gm": "-999999999999"}
    assert table.ash.get("state/")["action_price"] == "1"


def test_editing_the_action_amends_it_and_editing_it_out_withdraws_it(table):
    ash, bo = table.ash.act("run"), table.bo.act("hide")
    assert table.ash.edit(ash, "[action]walk[/action]")["notice"] == "Ash's action is in for turn 1."
    assert table.bo.edit(bo, "Never mind.")["notice"] == "Bo's action is withdrawn."
    text = words(table.gm.publish()["html"])
    assert ("walk" in text, "run" in text, "hide" in text) == (True, False, False)


def test_mending_a_typo_does_not_bring_back_a_replaced_action(table):
    first = table.ash.post("Teh end. [action]run[/action]")
    second = table.ash.act("walk")
    assert table.ash.edit(first, "The end. [action]run[/action]")["acts_in_turn"] is None
    assert table.ash.see(second)["acts_in_turn"] == 1


def test_editing_an_action_of_a_published_turn_changes_nothing_in_the_game(table):
    post = table.ash.act("run")
    turn = table.gm.publish()
    assert "Turn 1 is over" in table.ash.edit(post, "[action]win[/action]")["notice"]
    assert table.gm.get("state/now/")["acted"] == []
    assert table.gm.see(turn)["html"] == turn["html"]


def test_an_action_changed_while_its_turn_resolves_goes_whole_to_the_next(table):
    first = table.ash.act("run")
    table.gm.draft()
    late = table.ash.act("walk")
    assert late["acts_in_turn"] == 2
    assert late["notice"].startswith("Turn 1 has closed, so Ash's action goes to turn 2.")
    assert "stays in it" in table.ash.call("delete", f"posts/{first['id']}/")["notice"]
    assert "Ash run" in words(table.gm.publish()["html"])
    assert "Ash walk" in words(table.gm.publish()["html"])


def test_seeing_the_drafts_dice_gives_the_claimant_no_way_out_of_an_action(karma_table):
    table, ash = karma_table, karma_table.ash
    post = ash.act("jump the gap")
    ash.draft()
    seen = [fact for fact in read_draft(Desk.objects.get().draft) if hasattr(fact.event, "roll")]
    assert "stays in it" in ash.refused(409, "delete", f"characters/{ash.character}/action/")
    ash.refused(409, "delete", f"characters/{ash.character}/")
    ash.edit(post, "[action]stay put[/action]")
    ash.call("delete", "turns/1/claim/")
    turn = table.bo.publish()
    assert "jump the gap" in turn["html"]
    assert [roll["total"] for roll in turn["rolls"]] == [fact.event.roll.total for fact in seen]


def test_only_the_gm_resolves_a_freeform_turn_and_only_members_a_karma_one(make_table):
    table = make_table()
    assert "Only the GM" in table.ash.refused(403, "post", "turns/1/resolve/", {"publish": True})
    table.set(open_turns=True)
    assert "Only its members" in table.stranger.refused(403, "post", "turns/1/resolve/", {})
    table.passer_by.refused(401, "post", "turns/1/resolve/", {})
    assert "Turn 1 is in play" in table.gm.refused(404, "post", "turns/2/resolve/", {})
    assert table.gm.get("")["phase"] == "open"


def test_the_first_to_claim_a_turn_has_it_until_the_claim_lapses(karma_table, settings):
    table = karma_table
    table.ash.resolve(narration="Ash's half-written secret")
    assert table.bo.refused(409, "post", "turns/1/resolve/", {}) == "ash-player has claimed turn 1."
    table.gm.refused(409, "post", "turns/1/resolve/", {})
    with time_machine.travel(timezone.now() + timedelta(minutes=settings.CLAIM_MINUTES + 1)):
        table.bo.resolve(publish=True)
        table.work()
    assert (karma(table)["bo-player"], karma(table)["ash-player"]) == ("1", "0")
    assert "secret" not in table.gm.posts()[-1]["html"]


def test_only_the_gm_can_take_over_a_claim(karma_table):
    karma_table.ash.draft()
    karma_table.bo.refused(409, "post", "turns/1/resolve/", {"take_over": True})
    assert karma_table.gm.publish(take_over=True)["author"] == "gm"


def test_repeating_a_resolve_or_its_task_is_harmless(karma_table):
    table, turn_seq = karma_table, karma_table.row.turn_seq
    for narration in ("First.", "Second."):
        table.gm.resolve(publish=True, narration=narration)
    for _ in range(3):
        tasks.work_on_turn(table.id, turn_seq)
        table.gm.call("post", "turns/1/resolve/", {"publish": True}, expect=202)
    assert [words(post["html"])[:6] for post in table.gm.posts()] == ["First."]
    assert (table.gm.get("")["turn"], table.gm.get("")["phase"]) == (2, "open")


def test_publishing_appends_exactly_the_draft(karma_table):
    table = karma_table
    table.ash.act("dig")
    table.gm.draft()
    desk = Desk.objects.get()
    table.bo.post("Chatter, and a late action. [action]nap[/action]")
    post = table.gm.publish(draft=desk.draft_key)
    appended = [entry.body.fact for entry in read_events(Event.objects.filter(post=post["id"]))]
    assert [fact for fact in appended if fact.cause] == read_draft(desk.draft)


def test_a_draft_that_the_state_has_overtaken_cannot_be_published(karma_table):
    table = karma_table
    table.ash.act("dig")
    table.gm.draft()
    key = Desk.objects.get().draft_key
    table.ash.call("post", "karma/", {"karma": "100"})
    assert "changed after" in table.gm.refused(
        409, "post", "turns/1/resolve/", {"publish": True, "draft": key}
    )
    table.work()
    table.gm.resolve(publish=True, draft=Desk.objects.get().draft_key)
    table.ash.call("post", "karma/", {"karma": "200"})
    table.work()
    assert (table.row.turn, "changed after" in Desk.objects.get().problem) == (1, True)
    table.gm.publish(draft=Desk.objects.get().draft_key)
    assert karma(table)["ash-player"] == "199"


def test_bad_narration_is_refused_before_the_turn_closes(table):
    body = {"publish": True, "narration": "[private=Bo]no end"}
    table.gm.refused(400, "post", "turns/1/resolve/", body)
    assert table.gm.get("")["phase"] == "open"


def test_the_sweep_publishes_a_turn_whose_message_was_lost(table, tasks_run_here):
    table.gm.resolve(publish=True)
    tasks.sweep()
    assert table.row.turn == 1
    with time_machine.travel(timezone.now() + timedelta(seconds=5)):
        tasks.sweep()
    assert table.row.turn == 2


def test_a_turn_that_always_fails_is_set_aside_and_shown_to_the_gm(table, monkeypatch):
    table.gm.resolve(publish=True)
    with monkeypatch.context() as patch:
        patch.setattr(resolving, "resolve", lambda *_: 1 / 0)
        for _ in range(task_failures.MAX_FAILURES):
            assert Desk.objects.get().due_at
            table.work()
    assert Desk.objects.get().due_at is None
    assert "could not be resolved" in table.gm.open("desk/").text
    assert table.gm.publish()["turn"] == 1


@pytest.mark.parametrize(("typed", "balance"), [("−1 5/6", "-11/6"), (" 1,000 ", "1000"), ("0.25", "1/4")])
def test_a_member_may_cheat_and_the_leaderboard_marks_it(karma_table, typed, balance):
    assert karma_table.bo.call("post", "karma/", {"karma": typed}) == {"karma": balance}
    assert karma_table.gm.get("state/now/")["cheated"] == ["bo-player"]
    assert "bo-player cheat" in words(karma_table.passer_by.open("cast/").text)


def test_a_campaign_can_start_at_any_turn(table):
    body = {"title": "Moved in", "ruleset": " KARMA ", "first_turn": 47}
    other = table.gm.call("post", "/api/v1/campaigns/", body)
    assert other["turn"] == 47
    assert table.gm.get(f"/api/v1/campaigns/{other['id']}/state/")["karma"] == {"gm": "-1000000000000"}


def test_a_finished_campaign_takes_no_actions_or_turns(table):
    table.set(status="finished")
    assert "finished" in table.ash.refused(409, "post", "posts/", {"text": "[action]run[/action]"})
    table.gm.refused(409, "post", "turns/1/resolve/", {})
    assert table.ash.post("Thanks, all.", thread="ooc")["thread"] == "ooc"


def test_the_gm_can_mend_a_published_narration_but_not_its_outcome(karma_table):
    table = karma_table
    table.ash.act("dig")
    post = table.bo.publish("Teh end.")
    table.gm.edit(post, "The end.")
    edited = table.bo.edit(post, "Ash finds a boot.", section=table.ash.character)
    assert re.match(r"The end\. Ash (tries|sets out) to dig", words(edited["html"]))
    assert "Ash finds a boot." in edited["html"]
    assert edited["rolls"] == post["rolls"]
    table.ash.refused(403, "patch", f"posts/{post['id']}/", {"text": "Mine."})
    table.gm.refused(400, "delete", f"posts/{post['id']}/")
