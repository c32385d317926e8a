"""The addresses that a campaign has had, which its posts' links to one another still spell."""

from collections import defaultdict
from collections.abc import Iterable

from django.conf import settings

from engine.archive.records import Home
from games.models import Campaign, Picture, Post, Prose
from games.models.permanent import FormerHome
from games.rendering.moved_links import CAMPAIGN_LINK
from games.rendering.prose import uploaded_keys

_PICTURE_PATH = len("pictures/.webp") + 32


def homes_of(campaign: Campaign) -> tuple[Home, ...]:
    former = FormerHome.objects.filter(campaign=campaign).order_by("through")
    here = Home(campaign.pk, tuple(dict.fromkeys(settings.ALLOWED_HOSTS)), campaign.seq)
    return (*(Home(each.former_id, tuple(each.hosts), each.through) for each in former), here)


def keep_homes(campaign: Campaign, homes: Iterable[Home]) -> None:
    FormerHome.objects.bulk_create(
        FormerHome(campaign=campaign, former_id=each.campaign, hosts=list(each.hosts), through=each.through)
        for each in homes
    )


def find_home(campaign: Campaign) -> bool:
    """Works out from its links where an archive was made, if it does not say. Returns whether it could.

    It is the one campaign whose every linked post is a post here. Among several, linked pictures decide.
    """
    posts = set(Post.objects.filter(campaign=campaign).values_list("seq", flat=True))
    pictures = set(Picture.objects.filter(campaign=campaign).values_list("key", flat=True))
    linked: dict[int, set[int]] = defaultdict(set)
    hosts: dict[int, set[str]] = defaultdict(set)
    pictured: set[int] = set()
    linking = Prose.objects.filter(campaign=campaign, text__contains="/campaigns/")
    for text in linking.values_list("text", flat=True).iterator():
        for link in CAMPAIGN_LINK.finditer(text):
            former_id = int(link["campaign"])
            if link["post"]:
                linked[former_id].add(int(link["post"]))
                hosts[former_id].update([link["host"].lower()] if link["host"] else [])
            elif pictures.intersection(uploaded_keys(text[link.start() : link.end() + _PICTURE_PATH])):
                pictured.add(former_id)
    # A fork links to its source, and has copies of its pictures.
    source = _forked_from(campaign)
    fitting = {key for key, seqs in linked.items() if seqs <= posts} - source
    if pictured - source:
        fitting &= pictured
    if len(fitting) != 1:
        return False
    [former_id] = fitting
    keep_homes(campaign, [Home(former_id, tuple(sorted(hosts[former_id])), campaign.seq)])
    return True


def _forked_from(campaign: Campaign) -> set[int]:
    openings = Prose.objects.filter(campaign=campaign, text__startswith="Forked from [url=")
    links = (CAMPAIGN_LINK.search(text) for text in openings.values_list("text", flat=True))
    return {int(link["campaign"]) for link in links if link}
