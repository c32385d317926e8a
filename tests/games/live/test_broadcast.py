"""Hints reach the websockets' groups, and a broker's faults cost a write only a warning."""

import asyncio
import os
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from channels_redis.pubsub import RedisPubSubChannelLayer
from redis import Redis

from games.broker.broadcast import broadcast_after_commit

HINT = {"type": "hint", "audiences": [None, [1, 2]], "user": None}


@pytest.fixture
def broadcast(db, django_capture_on_commit_callbacks):
    def send(*groups):
        with django_capture_on_commit_callbacks(execute=True):
            broadcast_after_commit(groups, HINT)

    return send


def use_broker(settings, url):
    settings.CHANNEL_LAYERS = {"default": settings.CHANNEL_LAYERS["default"] | {"CONFIG": {"hosts": [url]}}}


@async_to_sync
async def heard(settings, groups, send, before=lambda: None):
    """As in the web process, `before` and `send` share one event loop, and so one connection."""
    await sync_to_async(before)()
    layer = RedisPubSubChannelLayer(**settings.CHANNEL_LAYERS["default"]["CONFIG"])
    channels = [await layer.new_channel() for _ in groups]
    for group, channel in zip(groups, channels, strict=True):
        await layer.group_add(group, channel)
    with Redis.from_url(settings.REDIS_URL) as broker:
        while len(broker.pubsub_channels("*__group__*")) < len(groups):
            await asyncio.sleep(0.01)
    await sync_to_async(send)(*groups)
    messages = [await asyncio.wait_for(layer.receive(each), 10) for each in channels]
    await layer.flush()
    return messages


def test_each_group_hears_it(settings, broadcast):
    assert heard(settings, ["one", "two"], broadcast) == [HINT, HINT]


def test_it_is_heard_after_the_broker_closed_the_idle_connection(settings, broadcast):
    def send_and_disconnect():
        broadcast("nobody")
        with Redis.from_url(settings.REDIS_URL) as broker:
            assert broker.client_kill_filter(_type="normal", skipme=True) >= 1

    assert heard(settings, ["one"], broadcast, send_and_disconnect) == [HINT]


def test_a_broker_that_is_down_costs_only_a_warning(settings, broadcast, tmp_path, caplog):
    use_broker(settings, f"unix://{tmp_path}/nothing")
    broadcast("one")
    assert [each.levelname for each in caplog.records] == ["WARNING"]


def test_a_broker_that_hangs_costs_only_a_warning(settings, broadcast, monkeypatch, caplog):
    monkeypatch.setattr("games.broker.broadcast.SECONDS_TO_SEND", 0.05)
    path = Path(urlsplit(settings.REDIS_URL).path).with_name("silent")
    with socket.socket(socket.AF_UNIX) as silent:
        silent.bind(str(path))
        silent.listen()
        use_broker(settings, f"unix://{path}")
        broadcast("one")
    assert "the broker did not answer" in caplog.text


def test_it_is_heard_after_an_outage_in_which_hundreds_were_lost(settings, broadcast):
    real = Path(urlsplit(settings.REDIS_URL).path)
    later = real.with_name(f"later-{os.getpid()}")
    use_broker(settings, f"unix://{later}")

    def outage():
        for _ in range(300):
            broadcast("one")
        later.symlink_to(real)

    assert heard(settings, ["one"], broadcast, outage) == [HINT]


def test_a_refusal_is_logged_and_the_next_hint_still_goes(settings, broadcast, caplog):
    with Redis.from_url(settings.REDIS_URL) as broker:
        broker.execute_command("ACL SETUSER hinter on >secret +@all allchannels -publish")
        use_broker(settings, f"{settings.REDIS_URL}?username=hinter&password=secret")
        broadcast("one")
        broker.execute_command("ACL SETUSER hinter +publish")
        assert heard(settings, ["one"], broadcast) == [HINT]
        broker.acl_deluser("hinter")
    assert "were not told of a change" in caplog.text
