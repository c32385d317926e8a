"""What the pages say of a campaign's threads: their titles, their two tabs and which have news."""

from typing import NamedTuple

from django import template

from accounts.models import User
from engine.world.thread import GAME, OOC, STANDARD, Thread, ThreadId, private_line
from games.addresses import address_of
from games.pages.thread import thread_url
from games.reads import following
from games.reads.directory import OwnCampaign
from games.reads.reader import Reader
from games.reads.threads import SeenThread
from games.reads.unread import FirstUnread, first_unread

register = template.Library()

MOST_NEWS = 3
_LIST_PAGES = ("threads", "new_thread", "thread_settings")


class Link(NamedTuple):
    label: str
    address: str
    title: str = ""
    is_current: bool = False
    has_unread: bool = False


@register.filter
def title_for(thread: Thread, reader: Reader) -> str:
    return reader.title_of(thread)


@register.filter
def url_for(thread: Thread, reader: Reader) -> str:
    return thread_url(reader.campaign.pk, thread.id)


@register.filter
def seen_by(thread: Thread, reader: Reader) -> SeenThread:
    return SeenThread(reader, thread)


@register.filter
def table_talk_url(reader: Reader) -> str:
    return thread_url(reader.campaign.pk, OOC)


@register.filter
def private_line_url(reader: Reader) -> str:
    """The address of a player's own line, or "" for anyone else."""
    if reader.member is None or reader.viewer.is_gm or not reader.has_joined:
        return ""
    return thread_url(reader.campaign.pk, private_line(reader.member).id)


@register.filter
def first_unread_url(reader: Reader, thread: ThreadId = GAME) -> str:
    return address_of("first_unread", reader.campaign.pk, thread)


@register.filter
def has_many_threads(reader: Reader) -> bool:
    """Whether the reader has a thread beyond the standard two, or the GM has retitled or put one away."""
    changed = reader.state.threads.values()
    return any(not e.is_standard or e.archived or e.title != STANDARD[e.id].title for e in changed)


@register.simple_tag(takes_context=True)
def thread_tabs(context: template.Context) -> list[Link]:
    """Returns the main thread's tab, and one for the rest, which is plain Chat until there is more."""
    reader, thread = context["reader"], context.get("thread")
    here = thread.id if isinstance(thread, Thread) else None
    unread = _unread(reader, context.get("first_unread")).keys() - {here}
    is_listing = context["request"].resolver_match.url_name in _LIST_PAGES
    is_main, rest = here == GAME and not is_listing, unread - {GAME}
    main = Link("Game", thread_url(reader.campaign.pk, GAME), "", is_main, GAME in unread)
    if has_many_threads(reader) or is_listing or rest - {OOC} or here not in (None, GAME, OOC):
        address, is_current = address_of("threads", reader.campaign.pk), bool(is_listing or here)
        return [main, Link("Threads", address, "", is_current and not is_main, bool(rest))]
    if reader.solo_game and here != OOC:
        return [main]
    return [main, Link("Chat", table_talk_url(reader), STANDARD[OOC].title, here == OOC, bool(rest))]


def _unread(reader: Reader, known: FirstUnread | None) -> FirstUnread:
    if not reader.has_joined:
        return {}
    return first_unread([reader])[0] if known is None else known


@register.filter
def thread_news(own: OwnCampaign) -> list[Link]:
    """Returns a link to each of a few threads that have unread posts. That of the main one has no label."""
    reader = own.reader

    def label(thread: Thread) -> str:
        return "" if thread.is_main else "Chat" if thread == STANDARD[OOC] else reader.title_of(thread)

    threads = [each for each in reader.threads.values() if each.id in own.unread][:MOST_NEWS]
    return [Link(label(each), first_unread_url(reader, each.id)) for each in threads]


@register.simple_tag
def followed_campaigns(user: User) -> list[OwnCampaign]:
    return following.followed_campaigns(user) if user.is_authenticated else []
