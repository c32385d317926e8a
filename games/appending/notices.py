"""Puts notices and channel messages in the outbox, in the transaction of the append that they tell of."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Literal

from django.db.models import Q

from games.appending.inserting import insert_rows
from games.broker.notice_hints import hint_after_commit
from games.broker.worker_calls import queue_after_commit
from games.models import ChannelMessage, Notice, Post, Webhook

if TYPE_CHECKING:
    from games.appending.writer import Writer


def notify(
    writer: "Writer",
    kind: Literal["deadline", "seat", "desk"],
    members: Iterable[int],
    text: str = "",
    *,
    page: str = "",
) -> None:
    """Sends members a notice. `text` is one plain sentence that they may read.

    `page` names the route where they can answer it, if that is not the thread, or for "desk" the desk.
    """
    raise_notices(writer, Notice.Kind(kind), members, text=text, page=page)


def remind_channel(writer: "Writer", text: str) -> None:
    """Queues a public reminder for Discord. It is dropped if the turn closes before it is sent."""
    raise_message(writer, ChannelMessage.Kind.REMINDER, writer.state.turn.number, text=text)


def correct_channel(writer: "Writer", post: int) -> None:
    """Queues a rewrite of Discord's copy of each turn post that is this post or shows its action."""
    turns = Post.objects.filter(campaign=writer.campaign, campaign__webhook__is_gone=False, is_turn=True)
    for turn, seq in turns.filter(Q(seq=post) | Q(cites__contains=[post])).values_list("turn", "seq"):
        raise_message(writer, ChannelMessage.Kind.CORRECTION, turn, post=seq)


def raise_notices(
    writer: "Writer",
    kind: Notice.Kind,
    members: Iterable[int],
    *,
    post: int | None = None,
    text: str = "",
    page: str = "",
) -> None:
    users = [user for each in sorted(set(members)) if (user := writer.roster.members[each].user_id)]
    about = {"kind": kind, "turn": writer.state.turn.number, "post": post, "text": text, "page": page}
    send_notices([Notice(user_id=user, campaign=writer.campaign, **about) for user in users])


def send_notices(notices: list[Notice]) -> None:
    if notices:
        insert_rows(Notice, notices)
        hint_after_commit([each.user_id for each in notices])
        queue_after_commit("deliver_mail")


def raise_message(
    writer: "Writer", kind: ChannelMessage.Kind, turn: int, *, post: int | None = None, text: str = ""
) -> None:
    if webhook := Webhook.objects.filter(campaign=writer.campaign, is_gone=False).first():
        webhook.messages.create(kind=kind, turn=turn, post=post, text=text)
        queue_after_commit("deliver_to_discord")
