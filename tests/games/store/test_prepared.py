"""Statements that bypass psycopg's cursors must behave as if they had not."""

import signal
from datetime import UTC, datetime

import psycopg
import pytest
from django.db import DataError, OperationalError, ProgrammingError, connection, transaction

from games.outages import is_postgres_lost
from games.store.prepared import run

pytestmark = pytest.mark.django_db(transaction=True)
ADD = "INSERT INTO tally VALUES (%s) RETURNING pips"


@pytest.fixture
def elsewhere():
    with psycopg.connect(**connection.get_connection_params(), autocommit=True) as other:
        other.execute("CREATE TABLE tally (pips integer)")
        yield other
        connection.close()
        other.execute("DROP TABLE tally")


def committed(elsewhere):
    return [pips for (pips,) in elsewhere.execute("SELECT pips FROM tally ORDER BY pips")]


def test_it_commits_and_rolls_back_with_django(elsewhere):
    assert run(ADD, [1]) == [(1,)]
    with transaction.atomic():
        run(ADD, [2])
        with transaction.atomic():
            run(ADD, [3])
            transaction.set_rollback(True)
        assert committed(elsewhere) == [1]
    with transaction.atomic():
        run(ADD, [4])
        transaction.set_rollback(True)
    run(ADD, [5])
    assert committed(elsewhere) == [1, 2, 5]


def test_values_come_back_as_they_went():
    values = ["50%s 🎲", b"\0\xff", datetime(2026, 1, 2, tzinfo=UTC), [1, 2], None, True, 10**30]
    statement = "SELECT %s::text, %s::bytea, %s::timestamptz, %s::int[], %s::int, %s::bool, %s::numeric"
    assert run(statement, values) == [tuple(values)]


def test_a_statement_is_planned_once_though_its_first_run_fails():
    halve = "SELECT 2 / %s"
    with pytest.raises(DataError), transaction.atomic():
        run(halve, [0])
    assert run(halve, [1]) + run(halve, [2]) == [(2,), (1,)]
    assert run("SELECT count(*) FROM pg_prepared_statements WHERE statement = %s", ["SELECT 2 / $1"]) == [
        (1,)
    ]


def test_one_that_could_not_be_planned_is_planned_again(elsewhere):
    elsewhere.execute("ALTER TABLE tally RENAME TO mislaid")
    connection.close()
    with pytest.raises(ProgrammingError), transaction.atomic():
        run(ADD, [1])
    elsewhere.execute("ALTER TABLE mislaid RENAME TO tally")
    assert run(ADD, [1]) == [(1,)]


@pytest.mark.parametrize("when", ["before", "during"])
def test_a_lost_connection_is_known_for_one(elsewhere, when):
    def add():
        [(backend,)] = run("SELECT pg_backend_pid()", [])
        run(ADD, [1])
        if when == "before":
            elsewhere.execute("SELECT pg_terminate_backend(%s, 5000)", [backend])
        run("SELECT pg_terminate_backend(%s)", [backend])

    with pytest.raises(OperationalError, check=is_postgres_lost), transaction.atomic():
        add()
    run(ADD, [2])
    assert committed(elsewhere) == [2]


def test_a_time_limit_that_interrupts_it_leaves_nothing_half_read(elsewhere):
    def out_of_time(*_):
        raise TimeoutError

    def add():
        run(ADD, [1])
        signal.setitimer(signal.ITIMER_REAL, 0.05)
        run("SELECT pg_sleep(0.5) IS NULL", [])

    usual = signal.signal(signal.SIGALRM, out_of_time)
    try:
        with pytest.raises(TimeoutError), transaction.atomic():
            add()
    finally:
        signal.signal(signal.SIGALRM, usual)
    assert run(ADD, [2]) == [(2,)]
    assert committed(elsewhere) == [2]
