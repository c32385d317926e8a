"""Background work that always fails is set aside, shown, and in no other campaign's way."""

from datetime import timedelta

import psycopg
import pytest
import time_machine
from django.core.mail.backends.locmem import EmailBackend
from django.db import connection
from django.utils import timezone

from games import tasks
from games.models import Application, Campaign, Notice, TaskFailure
from games.notices.tasks import deliver_mail
from games.writes import resolving, retrying, schedule, seats, task_failures
from tests.games.notices.post_office import confirm_address
from tests.games.table import words

pytestmark = pytest.mark.usefixtures("tasks_run_here")


class Killed(BaseException):
    """Like SIGKILL, it gives the task no chance to note anything."""


@pytest.fixture
def clock():
    with time_machine.travel(timezone.now()) as traveller:
        yield traveller


@pytest.fixture
def table(make_table):
    return make_table(players=["Ash"])


@pytest.fixture
def admin(table):
    person = table.person("admin")
    person.user.make_admin()
    return person


def close_turn(table):
    table.gm.resolve(publish=True)


def set_deadline(table):
    table.gm.call("put", "schedule/", {"turn_seconds": 10})


def make_stale(table):
    Campaign.objects.filter(pk=table.id).update(projection_version=0)


def offer_seat(table):
    offer = {"stage": "offered", "place": 1, "offer_ends_at": timezone.now()}
    Application.objects.create(campaign_id=table.id, user=table.ash.user, member=2, **offer)


def break_for(table, monkeypatch, module, name, error):
    """Gives the list of tries."""
    tries, working = [], getattr(module, name)

    def failing(first, *rest):
        if getattr(getattr(first, "campaign", first), "pk", first) != table.id:
            return working(first, *rest)
        tries.append(first)
        raise error

    monkeypatch.setattr(module, name, failing)
    return tries


def sweep(clock, times):
    for _ in range(times):
        clock.shift(60)
        tasks.sweep()
        tasks.tidy()


@pytest.mark.parametrize(
    ("task", "make_due", "module", "name"),
    [
        (task_failures.TURN, close_turn, resolving, "_work"),
        (task_failures.DEADLINE, set_deadline, schedule, "meet_deadline"),
        (task_failures.REBUILD, make_stale, tasks, "rebuild"),
        (task_failures.OFFERS, offer_seat, seats, "end_offers"),
    ],
)
def test_a_task_that_always_fails_is_set_aside_and_shown_until_it_is_tried_again(
    table, make_table, admin, clock, monkeypatch, task, make_due, module, name
):
    other = make_table(players=[])
    make_due(table)
    close_turn(other)
    with monkeypatch.context() as patch:
        tries = break_for(table, patch, module, name, KeyError("a private word"))
        sweep(clock, task_failures.MAX_FAILURES + 2)
    assert (len(tries), other.row.turn) == (task_failures.MAX_FAILURES, 2)

    assert f"{task} failed 5 times" in words(table.gm.open("desk/").text)
    assert Notice.objects.filter(user=table.gm.user, text__contains="set aside").count() == 1
    listed = admin.open("/failed-tasks/").text
    assert f"{task} in The Salt Road" in words(listed)
    assert "KeyError" in listed
    assert "private word" not in listed

    (failed,) = table.gm.get("failed-tasks/")["results"]
    assert table.ash.get("failed-tasks/")["results"] == []
    table.ash.refused(403, "delete", f"failed-tasks/{failed['id']}/")
    other.gm.refused(404, "delete", f"failed-tasks/{failed['id']}/")
    table.gm.submit(f"/failed-tasks/{failed['id']}/", expect=403)
    table.gm.submit(f"failed-tasks/{failed['id']}/")
    tries = break_for(table, monkeypatch, module, name, KeyError())
    sweep(clock, 1)
    assert len(tries) == 1
    monkeypatch.undo()
    sweep(clock, 1)
    assert not TaskFailure.objects.exists()


def test_a_task_that_kills_its_worker_is_set_aside_too(table, clock, monkeypatch):
    close_turn(table)
    break_for(table, monkeypatch, resolving, "_work", Killed())
    for _ in range(task_failures.MAX_DEATHS):
        with pytest.raises(Killed):
            tasks.work_on_turn(table.id, table.row.turn_seq, swept=True)
        clock.shift(60)
    sweep(clock, 1)
    assert TaskFailure.objects.values_list("error", "retry_at").get() == (task_failures.DIED, None)
    monkeypatch.undo()
    assert table.gm.publish()["turn"] == 1
    assert not TaskFailure.objects.exists()


def test_a_try_that_postgres_cut_off_is_not_held_against_the_turn(table, clock):
    close_turn(table)
    before_postgres_started = timezone.now() - timedelta(days=1)
    last_try = {
        "failures": task_failures.MAX_DEATHS,
        "error": task_failures.DIED,
        "failed_at": before_postgres_started,
    }
    TaskFailure.objects.create(campaign_id=table.id, task=task_failures.TURN, **last_try)
    sweep(clock, 1)
    assert table.row.turn == 2


def test_a_campaign_that_holds_one_worker_is_given_no_other(table):
    close_turn(table)
    with psycopg.connect(**connection.get_connection_params()) as hung:
        hung.execute("SELECT pg_advisory_lock(hashtextextended(%s, 0))", [f"campaign {table.id}"])
        table.work()
        assert table.row.turn == 1
    table.work()
    assert table.row.turn == 2


def test_a_task_of_the_whole_site_that_fails_is_shown_to_the_admin(admin, monkeypatch):
    monkeypatch.setattr(tasks, "call_command", lambda _: 1 / 0)
    tasks.tidy.delay()
    assert "Admin 1 failed task" in words(admin.open("/").text)
    assert "games.tasks.tidy" in admin.open("/failed-tasks/").text
    assert "Nothing is failing" in admin.submit(f"/failed-tasks/{TaskFailure.objects.get().pk}/").text


def test_mail_that_was_given_up_can_be_sent_again(table, admin, clock, monkeypatch, mailoutbox):
    confirm_address(table.ash)
    table.gm.post("@Ash")
    with monkeypatch.context() as patch:
        patch.setattr(EmailBackend, "send_messages", lambda *_: 1 / 0)
        deliver_mail()
        assert "1 mail could not be sent" in admin.open("/failed-tasks/").text
        for _ in range(retrying.MAX_FAILURES):
            clock.shift(timedelta(days=1))
            deliver_mail()
    assert "Sending mail failed 16 times" in words(table.gm.open("desk/").text)
    admin.submit(f"/failed-tasks/{TaskFailure.objects.get().pk}/")
    deliver_mail()
    assert [mail.to for mail in mailoutbox] == [["ash-player@example.org"]]
