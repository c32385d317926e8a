"""Leads the links in an imported or forked post to the campaign where it now is.

Prose is hashed, so it keeps the addresses that were typed.
"""

import re
from collections.abc import Callable

from django.conf import settings
from django.urls import reverse
from msgspec.structs import replace

from accounts.site_address import on_site
from games.models.permanent import FormerHome
from games.models.projections import CAMPAIGN_PAGES, Post
from games.rendering.pieces import Piece

CAMPAIGN_LINK = re.compile(
    r"(?<![\w/.:-])(?:(?i:https?://)?(?P<host>[\w.-]+|\[::1\])(?::[0-9]+)?)?"
    r"/campaigns/(?P<campaign>[0-9]{1,9})(?:/|(?![\w-]))"
    r"(?P<page>posts/(?P<post>[0-9]{1,9})/?|premise/|rules/|cast/|map/)?"
)
# With its first words, which for a bare address are that address.
_ANCHOR = re.compile(r"<a [^<>]*>[^<>]*")


def with_own_links(campaign_id: int, post: int, pieces: list[Piece]) -> list[Piece]:
    if not any("/campaigns/" in each.html for each in pieces):
        return pieces
    is_own, here = _former_self(campaign_id, post), reverse("thread", args=[campaign_id])

    def moved(anchor: re.Match[str]) -> str:
        return CAMPAIGN_LINK.sub(
            lambda link: here + (link["page"] or "") if is_own(link) else link[0], anchor[0]
        )

    return [replace(each, html=_ANCHOR.sub(moved, each.html)) for each in pieces]


def text_with_own_links(campaign_id: int, post: int, text: str) -> str:
    """Points a post's links at its present campaign, for text that will be posted again, as a quote."""
    if "/campaigns/" not in text:
        return text
    is_own = _former_self(campaign_id, post)
    return CAMPAIGN_LINK.sub(
        lambda link: _address(link, campaign_id, link["page"] or "") if is_own(link) else link[0], text
    )


def text_for_fork(post: Post, fork_id: int, text: str) -> str:
    """A link to a page that the fork has a copy of leads there. Other posts stay behind, with their links."""
    pages = Post.objects.filter(campaign=post.campaign_id, thread__in=CAMPAIGN_PAGES)
    copied = {str(seq): f"{thread}/" for seq, thread in pages.values_list("seq", "thread")}

    def moved(link: re.Match[str]) -> str:
        page = copied.get(link["post"]) if link["post"] else link["page"]
        is_ours = _leads_to(link, post.campaign_id, settings.ALLOWED_HOSTS)
        return _address(link, fork_id, page) if page and is_ours else link[0]

    return CAMPAIGN_LINK.sub(moved, text_with_own_links(post.campaign_id, post.seq, text))


def _former_self(campaign_id: int, post: int) -> Callable[[re.Match[str]], bool]:
    """Tells whether a link is to the campaign as it was addressed when the post was written."""
    home = FormerHome.objects.filter(campaign=campaign_id, through__gte=post).order_by("through").first()
    return lambda link: home is not None and _leads_to(link, home.former_id, home.hosts)


def _leads_to(link: re.Match[str], campaign_id: int, hosts: list[str]) -> bool:
    return int(link["campaign"]) == campaign_id and (not link["host"] or link["host"].lower() in hosts)


def _address(link: re.Match[str], campaign_id: int, page: str) -> str:
    """Returns a link's new address. It is absolute if the link was, since only those link without a tag."""
    path = reverse("thread", args=[campaign_id]) + page
    return on_site(path) if link["host"] else path
