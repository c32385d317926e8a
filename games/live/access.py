"""Who is at a websocket, and may they still read the campaign? Sockets that ask together share queries."""

import asyncio
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from channels.db import database_sync_to_async
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.models import Session
from django.http import Http404
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from accounts.models import User
from accounts.tokens import users_for_tokens
from engine.world.audience import Viewer
from games.models import Campaign
from games.reads.reader import reader_for
from games.store.roster import Roster


class Credentials(NamedTuple):
    """A socket's API token or its session key. At most one is given."""

    token: str = ""
    session: str = ""


class AccessRequest(NamedTuple):
    campaign_id: int
    credentials: Credentials


class Admitted(NamedTuple):
    user_id: int | None
    viewer: Viewer
    seq: int


_gathering: tuple[set[AccessRequest], asyncio.Task[dict[AccessRequest, Admitted]]] | None = None


async def admit(request: AccessRequest) -> Admitted | None:
    """Checks a socket's access. The queries start after this call, so the answer is never stale."""
    global _gathering
    if _gathering is None:
        requests: set[AccessRequest] = set()
        _gathering = requests, asyncio.create_task(_answer(requests))
    requests, answers = _gathering
    requests.add(request)
    return (await asyncio.shield(answers)).get(request)


async def _answer(requests: set[AccessRequest]) -> dict[AccessRequest, Admitted]:
    """Checks the requests together, once every socket that the same message woke has asked."""
    global _gathering
    _gathering = None
    return await database_sync_to_async(admitted)(requests)


def admitted(requests: Collection[AccessRequest]) -> dict[AccessRequest, Admitted]:
    users, answers = users_behind({each.credentials for each in requests}), {}
    for campaign in Campaign.objects.filter(pk__in={each.campaign_id for each in requests}):
        roster = Roster.of(campaign.pk)
        # By member. All who are not members see the same.
        viewers: dict[int | None, Viewer | None] = {}
        for request in (each for each in requests if each.campaign_id == campaign.pk):
            user = users.get(request.credentials) or AnonymousUser()
            member = roster.number_of(user)
            if member not in viewers:
                viewers[member] = None
                with suppress(Http404):
                    viewers[member] = reader_for(user, campaign, roster).viewer
            if viewer := viewers[member]:
                answers[request] = Admitted(user.pk, viewer, campaign.seq)
    return answers


def users_behind(credentials: Collection[Credentials]) -> dict[Credentials, User]:
    by_token = users_for_tokens(each.token for each in credentials if each.token)
    found = {Credentials(token=key): user for key, user in by_token.items()}
    return found | dict(_signed_in([each.session for each in credentials if each.session]))


def _signed_in(keys: list[str]) -> Iterator[tuple[Credentials, User]]:
    """What `django.contrib.auth.get_user` checks, for many sessions at once."""
    live = Session.objects.filter(pk__in=keys, expire_date__gt=timezone.now())
    sessions = {each.pk: data for each in live if SESSION_KEY in (data := each.get_decoded())}
    users = User.objects.filter(is_active=True).in_bulk({data[SESSION_KEY] for data in sessions.values()})
    for key, data in sessions.items():
        user = users.get(int(data[SESSION_KEY]))
        if user and constant_time_compare(data.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash()):
            yield Credentials(session=key), user
