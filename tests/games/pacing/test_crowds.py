"""Autopilot publishes a turn as it closes it, and a crowd of deadlines holds up nobody."""

from datetime import timedelta

import pytest
from celery import current_app
from django.utils import timezone

from games import tasks
from games.models import Desk, Event, Notice, Schedule, TaskFailure
from games.notices.mailing import send_due_mail
from games.writes import resolving
from tests.games.notices.post_office import confirm_address
from tests.games.pacing.asking import DAY, pace, place


class Killed(BaseException):
    """Like SIGKILL, it gives the task no chance to note anything."""


def fall_due(*tables):
    for table in tables:
        pace(table, turn_seconds=DAY, on_deadline="publish")
    Schedule.objects.update(deadline_at=timezone.now() - timedelta(seconds=1))


def fail_with(error):
    def fail(*_):
        raise error

    return fail


def test_one_task_closes_and_publishes_with_no_desk(table, monkeypatch):
    table.ash.act("whistle")
    fall_due(table)
    monkeypatch.setattr(Desk, "save", fail_with(Killed()))
    tasks.meet_due_deadlines()
    marks = Event.objects.filter(type__startswith="turn_").order_by("seq").values_list("type", flat=True)
    assert list(marks)[-3:] == ["turn_closed", "turn_published", "turn_opened"]
    assert Schedule.objects.get().deadline_at > timezone.now() + timedelta(hours=23)


@pytest.mark.parametrize("error", [KeyError(), Killed()])
def test_a_turn_that_fails_as_it_closes_is_closed_alone_and_left_to_its_desk(table, monkeypatch, error):
    fall_due(table)
    with monkeypatch.context() as patch:
        patch.setattr(resolving, "resolve", fail_with(error))
        if isinstance(error, Killed):
            with pytest.raises(Killed):
                tasks.meet_due_deadlines()
            assert place(table) == (1, "open")
            TaskFailure.objects.update(retry_at=timezone.now())
        tasks.meet_due_deadlines()
    assert (place(table), TaskFailure.objects.count()) == ((1, "closed"), 0)
    table.work()
    assert place(table) == (2, "open")


def test_a_worker_calls_itself_again_until_none_is_due(make_table, tasks_run_here, monkeypatch):
    tables = [make_table(players=[]) for _ in range(2)]
    fall_due(*tables)
    monkeypatch.setattr(tasks, "SECONDS_AT_A_STRETCH", 0)
    with monkeypatch.context() as patch:
        patch.setattr(tasks.meet_due_deadlines, "apply_async", lambda **_: None)
        tasks.meet_due_deadlines()
    assert sorted(each.row.turn for each in tables) == [1, 2]
    Schedule.objects.update(deadline_at=timezone.now())
    tasks.meet_due_deadlines()
    assert sorted(each.row.turn for each in tables) == [2, 3]


def test_a_turn_that_somebody_waits_for_goes_before_the_crowd():
    with current_app.connection_for_write() as broker, broker.SimpleQueue("in-line") as queue:
        tasks.meet_due_deadlines.apply_async(queue="in-line")
        tasks.work_on_turn.apply_async((1, 1), queue="in-line")
        taken = [queue.get(timeout=5).headers["task"] for _ in range(2)]
    assert taken == [tasks.work_on_turn.name, tasks.meet_due_deadlines.name]


def test_the_courier_is_called_once_for_many_turns(make_table, monkeypatch):
    tables, called = [make_table(players=[]) for _ in range(2)], []
    fall_due(*tables)
    monkeypatch.setattr(current_app, "send_task", lambda name, _: called.append(name))
    monkeypatch.setattr("django.db.transaction.on_commit", lambda send, robust: send())
    monkeypatch.setattr(tasks, "SECONDS_AT_A_STRETCH", 600)
    tasks.meet_due_deadlines()
    assert (Notice.objects.filter(kind="turn").count(), called) == (2, ["games.tasks.deliver_mail"])


def test_notices_with_no_address_are_settled_together(table, mailoutbox, django_assert_max_num_queries):
    confirm_address(table.ash)
    about = {"campaign_id": table.id, "kind": "seat", "turn": 1, "text": "Your seat is kept."}
    Notice.objects.update(due_at=None)
    Notice.objects.bulk_create(Notice(user=each.user, **about) for each in [table.gm] * 50 + [table.ash])
    with django_assert_max_num_queries(30):
        send_due_mail()
    assert [mail.to for mail in mailoutbox] == [["ash-player@example.org"]]
    assert not Notice.objects.filter(due_at__isnull=False).exists()
