"""The check that each websocket passes before every push."""

import asyncio
from datetime import timedelta

import pytest
from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from games.live import access
from games.live.access import AccessRequest, Credentials, admitted


def by_cookie(person):
    key = person.browser.cookies[settings.SESSION_COOKIE_NAME].value
    return AccessRequest(person.table.id, Credentials(session=key))


def by_token(person):
    return AccessRequest(person.table.id, Credentials(token=person.token))


def change_password(person):
    person.user.set_password("another one")
    person.user.save()


def account(person):
    return User.objects.filter(pk=person.user.pk)


def session(person):
    return Session.objects.filter(pk=by_cookie(person).credentials.session)


ENDINGS = {
    "signing out": (by_cookie, lambda person: session(person).delete()),
    "expiry": (by_cookie, lambda person: session(person).update(expire_date=timezone.now() - timedelta(1))),
    "a new password": (by_cookie, change_password),
    "a ban": (by_cookie, lambda person: account(person).update(is_active=False)),
    "a ban since lifted": (by_cookie, lambda person: account(person).update(times_banned=1)),
    "revoking the token": (by_token, lambda person: person.user.tokens.all().delete()),
    "a ban, for a token": (by_token, lambda person: account(person).update(is_active=False)),
}


@pytest.mark.parametrize(("way_in", "end"), ENDINGS.values(), ids=ENDINGS)
def test_a_socket_is_shut_out_alone_when_its_credentials_end(make_table, way_in, end):
    table = make_table(players=("Ash", "Bo"))
    table.set(access="private")
    ash, bo = way_in(table.ash), way_in(table.bo)
    assert admitted([ash, bo]).keys() == {ash, bo}
    end(table.ash)
    assert admitted([ash, bo]).keys() == {bo}


def test_any_number_of_sockets_cost_five_queries_and_each_keeps_its_own_view(
    table, django_assert_num_queries
):
    people = [table.gm, *table.players, table.stranger]
    requests = [way_in(each) for each in people for way_in in (by_cookie, by_token)]
    with django_assert_num_queries(5):
        answers = admitted(
            [*requests, AccessRequest(table.id, Credentials()), AccessRequest(table.id + 1, Credentials())]
        )
    assert [answers[each].viewer.member for each in requests] == [1, 1, 2, 2, 3, 3, 4, 4, None, None]
    assert [answers[each].user_id for each in requests[::2]] == [each.user.pk for each in people]
    assert len(answers) == len(requests) + 1


def test_sockets_that_ask_together_share_a_check_and_a_later_one_gets_its_own(monkeypatch):
    checks = []
    monkeypatch.setattr("channels.db.close_old_connections", lambda: None)
    monkeypatch.setattr(access, "admitted", lambda requests: checks.append(len(requests)) or {})

    async def ask():
        together = asyncio.gather(*(access.admit(AccessRequest(each, Credentials())) for each in range(3)))
        await asyncio.sleep(0)
        await asyncio.sleep(0)
        await asyncio.gather(together, access.admit(AccessRequest(0, Credentials())))

    async_to_sync(ask)()
    assert checks == [3, 1]
