"""What the site relies on from its Celery app."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from celery import current_app
from celery.signals import task_postrun, task_prerun
from django.db import OperationalError, connection
from kombu.exceptions import OperationalError as BrokerError
from redis import ConnectionError as RedisConnectionError
from redis.connection import AbstractConnection

from turnpost import resting
from turnpost.celery import app


def test_a_request_thread_sends_tasks_through_the_sites_app():
    with ThreadPoolExecutor() as pool:
        assert pool.submit(lambda: current_app.main).result() == "turnpost"


def test_sending_a_task_fails_at_once_while_the_broker_is_down(tmp_path):
    began = time.monotonic()
    with app.connection_for_write(f"redis+socket://{tmp_path}/gone") as gone, pytest.raises(BrokerError):
        app.send_task("games.tasks.sweep", connection=gone)
    # Celery's own retries would take six seconds or more.
    assert time.monotonic() - began < 2


def test_a_task_gets_a_new_connection_after_postgres_drops_the_old_one(transactional_db):
    with pytest.raises(OperationalError):
        connection.cursor().execute("SELECT pg_terminate_backend(pg_backend_pid())")

    task = SimpleNamespace(request=SimpleNamespace(is_eager=False))
    task_prerun.send(sender=None, task=task)

    connection.cursor().execute("SELECT 1")


def test_a_worker_that_finishes_a_task_while_the_broker_is_down_asks_for_another(servers, monkeypatch):
    def lost(*_, **__):
        raise RedisConnectionError

    with app.connection_for_read() as broker, broker.SimpleQueue("one") as queue:
        queue.channel.basic_qos(prefetch_count=1)
        queue.put("task")
        message = queue.get_nowait()
        assert not queue.channel.qos.can_consume()
        with monkeypatch.context() as patch:
            patch.setattr(AbstractConnection, "send_packed_command", lost)
            message.ack()
        assert queue.channel.qos.can_consume()


def test_mail_exports_and_rebuilds_are_not_in_the_queue_that_a_draft_is_in():
    tasks = ("work_on_turn", "deliver_mail", "slow_transfer", "refresh_projections")
    queues = [app.amqp.router.route({}, f"games.tasks.{task}")["queue"].name for task in tasks]
    assert queues == ["celery", "notices", "slow", "slow"]


def test_every_scheduled_task_exists():
    app.loader.import_default_modules()
    assert {entry["task"] for entry in app.conf.beat_schedule.values()} <= set(app.tasks)


def test_the_clerk_ends_itself_only_after_a_while_with_no_task(monkeypatch):
    signals = []
    monkeypatch.setattr(resting.os, "kill", lambda pid, number: signals.append(number.name))
    step, task = resting.Rest(None), SimpleNamespace(request=SimpleNamespace(is_eager=True))
    task_prerun.send(sender=None, task=task, task_id="export")
    step.last_busy -= 2 * resting.SECONDS_UNTIL_REST
    step.end_if_idle()
    task_postrun.send(sender=None, task=task, task_id="export")
    step.end_if_idle()
    assert signals == []
    step.last_busy -= 2 * resting.SECONDS_UNTIL_REST
    step.end_if_idle()
    assert signals == ["SIGTERM"]
