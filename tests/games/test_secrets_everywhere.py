"""Walks every route, the websocket and the mail as each viewer, looking for planted secrets.

Routes come from the URL configuration, so a new one is walked without being listed here.
"""

import asyncio
import itertools
import json
import re

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from asgiref.testing import ApplicationCommunicator
from django.db import transaction
from django.db.models import F
from django.urls import get_resolver

from games.live.routing import websocket_application, websocket_urlpatterns
from games.models import Notice, Post, Webhook
from games.notices.tasks import deliver_mail, deliver_to_discord
from tests.games.notices.post_office import TOKEN, Discord, MailServer, confirm_address
from tests.games.planted import ASH, BO, CY, GM, plant, values_in
from tests.games.routes import addresses, routes
from tests.games.table import Person, Table


def tell_of_every_post(people):
    """Whoever it is for, so that only the viewer filter stands between a secret and a notice."""
    for post, person in itertools.product(Post.objects.all(), people):
        Notice.objects.create(
            user=person.user, campaign_id=post.campaign_id, kind="mention", turn=post.turn, post=post.seq
        )


def queries_for(path, values):
    if path.endswith("/search/"):
        return [f"?q={word}" for word in ("zqprivate", "zqpublic", "Dusk", "Rain", "road", "zqwithdrawn")]
    if path.endswith("/game/write/"):
        return ["", *(f"?quote={seq}" for seq in values["post_id"])]
    if path.endswith("/events/"):
        return ["", "?after=100", "?after=200"]
    if path.endswith("/why/"):
        return ["", "?figure=rope"]
    if path.endswith(("/book/", "/book/download/")):
        return ["?mechanics=true"]
    if re.search(r"/(turns|replay)/\d+/$", path):
        return ["", f"?as={ASH}&seen_as={ASH}"]
    if path.endswith("/grids/"):
        return ["", "?turn=1"]
    if path.endswith("/bbcode/"):
        return ["", f"?member={ASH}"]
    threads = ["ooc", "premise", *values["thread_id"]]
    return [f"?thread={each}" for each in threads] if path.endswith("/posts/") else [""]


def everything_served(person, route, values):
    """Every GET of the route, and what a page answers to an empty form."""
    is_api, paths = route.startswith("api/"), list(addresses(route, values))
    for path in paths:
        for query in queries_for(path, values):
            response = (person.api if is_api else person.browser).get(path + query)
            assert response.status_code < 500 or path == "/healthz", path
            # A search page repeats what was asked for, in its field and in the links to sign in.
            asked, text = query[3:], response.getvalue().decode(errors="replace")
            yield path + query, text.replace(f'value="{asked}"', "").replace(f'q%3D{asked}"', "")
        if response.status_code == 405:
            break
    if not is_api and "logout" not in route:
        with transaction.atomic():
            text = person.browser.post(paths[-1]).getvalue().decode()
            # The link to sign in repeats the address that was asked for, which may have a name in it.
            yield f"POST {paths[-1]}", text.replace("%2F", "/").replace(f"next={paths[-1]}", "")
            transaction.set_rollback(True)


@pytest.mark.django_db
@pytest.mark.parametrize(
    "name", [ASH, "stranger", *(pytest.param(e, marks=pytest.mark.thorough) for e in (BO, CY, GM, None))]
)
def test_no_route_shows_a_secret_to_anyone_outside_its_audience(name):
    table = Table("karma")
    markers, private_campaign = plant(table)
    tell_of_every_post([*table.players, table.gm, table.stranger])
    markers[TOKEN] = set()
    Webhook.objects.create(campaign_id=table.id, url=f"http://127.0.0.1:1/api/webhooks/42/{TOKEN}")
    public, private = values_in(table.id, table.gm), values_in(private_campaign, table.gm)
    walked = [route for route in routes(get_resolver().url_patterns) if route != "api/v1/schema/"]
    any_marker = re.compile(f"({'|'.join(map(re.escape, markers))})(?![a-z])")

    person, found = Person(table, name), set()
    walks = [(route, public) for route in walked]
    # To the private campaign, every player is one more stranger.
    if name not in (ASH, BO, CY):
        walks += [(route, private) for route in walked if "campaign_id" in route]
    for where, text in (each for walk in walks for each in everything_served(person, *walk)):
        for marker in any_marker.findall(text):
            assert name in markers[marker], f"{name} saw {marker} at {where}"
            found.add(marker)
    # The walk does find each marker that this viewer may see, so it would find one that leaked.
    assert found == {marker for marker, readers in markers.items() if name in readers}


@pytest.mark.django_db
def test_no_delivered_mail_or_webhook_carries_a_secret_outside_its_audience(settings):
    table = Table("karma")
    markers, private_campaign = plant(table)
    people = [*table.players, table.gm, table.stranger]
    for person in people:
        confirm_address(person)
    with MailServer() as smtp, Discord() as discord:
        settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", smtp.port
        settings.WEBHOOK_HOSTS = [discord.host]
        tell_of_every_post(people)
        deliver_mail()
        Notice.objects.update(in_digest=True, due_at=F("at"))
        deliver_mail()
        for campaign in (table.id, private_campaign):
            webhook = Webhook.objects.create(campaign_id=campaign, url=discord.url)
            for post in Post.objects.filter(campaign_id=campaign):
                webhook.messages.create(kind="turn", turn=post.turn, post=post.seq)
        deliver_to_discord()

    sent = [(name, f"{each['Subject']} {each.get_body().get_content()}") for name, each in smtp.received]
    sent += [(None, json.dumps(body)) for _, body in discord.calls]
    seen_by = {
        marker: {name for name, text in sent if re.search(rf"{re.escape(marker)}(?![a-z])", text)}
        for marker in markers
    }
    assert {
        marker: names - markers[marker] for marker, names in seen_by.items() if names - markers[marker]
    } == {}
    for marker in ("zqpublic", "zqprivate", "zqwhisper", "zqnarration", "zqdeed", "zqnote", "zqtitle"):
        assert seen_by[marker] == markers[marker]


@pytest.mark.django_db(transaction=True)
def test_no_websocket_carries_a_secret_or_tells_of_one():
    table = Table("karma")
    people = (*table.players, table.gm, table.stranger, table.passer_by)
    paths = [
        path
        for route in routes(websocket_urlpatterns)
        if route
        for path in addresses(route, {"campaign_id": [table.id]})
    ]

    async def drain(socket):
        messages = []
        while not await socket.receive_nothing(1):
            messages.append(await socket.receive_output())
        return messages

    async def listen():
        sockets = {}
        for person, path in itertools.product(people, paths):
            headers = [(b"authorization", f"Token {person.token}".encode())] if person.name else []
            scope = {"type": "websocket", "path": path, "headers": headers}
            socket = ApplicationCommunicator(websocket_application, scope)
            await socket.send_input({"type": "websocket.connect"})
            if (person.name, path) == (None, "/ws/notices/"):
                assert (await socket.receive_output(10))["type"] == "websocket.close"
                await socket.send_input({"type": "websocket.disconnect", "code": 1000})
                continue
            sockets[person.name, path] = socket
            assert (await socket.receive_output(10))["type"] == "websocket.accept"
            await socket.receive_output(10)
        heard = []
        for step in (
            lambda: table.ash.post("Hush.", to=["Bo"]),
            lambda: plant(table),
            lambda: table.set(access="private"),
        ):
            await sync_to_async(step)()
            drained = await asyncio.gather(*map(drain, sockets.values()))
            heard.append({key: messages for key, messages in zip(sockets, drained, strict=True) if messages})
        for socket in sockets.values():
            await socket.send_input({"type": "websocket.disconnect", "code": 1000})
            await socket.wait(10)
        return heard

    whisper, planting, closing = async_to_sync(listen)()
    assert {name for name, _ in whisper} == {ASH, BO, GM}
    assert {name for name, path in whisper if path == "/ws/notices/"} == {BO}
    shapes = {tuple(json.loads(each["text"])) for messages in planting.values() for each in messages}
    assert shapes == {("kind", "seq"), ("kind", "unread")}
    closed = {name for (name, _), messages in closing.items() if messages[-1]["type"] == "websocket.close"}
    assert closed == {"stranger", None}
