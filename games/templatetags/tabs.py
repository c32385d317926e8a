"""The tabs of a campaign that follow its threads, and the pages under each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from django import template

from engine.commands.quests import steered
from engine.world.stash import Stash
from games.addresses import address_of
from games.reads.reader import Reader

register = template.Library()


def _is_gm(reader: Reader) -> bool:
    return reader.viewer.is_gm


def _has_pages(reader: Reader) -> bool:
    cast = reader.state.characters
    return _is_gm(reader) or any(not e.character or cast[e.character].is_npc for e in reader.pages.values())


def _has_things(reader: Reader) -> bool:
    """Whether the stash holds anything, or the reader could add to it."""
    carries = any(each.items or each.money for each in reader.own_characters)
    return _is_gm(reader) or carries or reader.state.stash != Stash()


@dataclass(frozen=True)
class Section:
    """A link under a tab. It is marked on each page whose path starts with its own, or one of `also`."""

    label: str
    route: str
    arguments: tuple[str, ...] = ()
    also: tuple[str, ...] = ()
    is_for: Callable[[Reader], object] = lambda reader: True


# A tab opens the first of its sections that is for the reader, and is left out if none is.
TABS = {
    "Cast": [
        Section("Characters", "cast", also=("join/", "move-in/")),
        Section("Stash", "stash", is_for=_has_things),
        Section("Seats", "table", also=("applications/", "placeholders/"), is_for=lambda r: not r.solo_game),
    ],
    "About": [
        Section("Premise", "campaign_page", ("premise",)),
        Section("Rules", "campaign_page", ("rules",)),
        Section("Pages", "wiki", is_for=_has_pages),
        Section("Map", "map", is_for=lambda reader: reader.state.rooms),
    ],
    "History": [
        Section("Replay", "history"),
        Section("Votes", "votes", is_for=lambda reader: steered(reader.state)),
        Section("Charts", "charts"),
        Section("The book", "book"),
        Section("Archive", "archive", also=("fork/",)),
        Section(
            "Retcons",
            "retcons",
            also=("undone/",),
            is_for=lambda reader: _is_gm(reader) or reader.state.furthest_undone,
        ),
        Section("The veil", "veil", is_for=_is_gm),
    ],
    "GM": [
        Section("Desk", "desk", is_for=lambda reader: _is_gm(reader) and reader.may_post_turn),
        Section("World", "world", is_for=_is_gm),
        Section("Pace", "pace", is_for=_is_gm),
        Section("Listing", "listing", is_for=_is_gm),
        Section("Settings", "campaign_settings", also=("quest/", "discord/", "battle-map/"), is_for=_is_gm),
    ],
}


class Link(NamedTuple):
    label: str
    address: str
    is_current: bool


class Tabs(NamedTuple):
    links: list[Link]
    # The label and the sections of the tab that the page is under, if any.
    current: str
    sections: list[Link]


@register.simple_tag
def campaign_tabs(reader: Reader, path: str) -> Tabs:
    within = path.removeprefix(address_of("thread", reader.campaign.pk))

    def link(section: Section) -> Link:
        address = address_of(section.route, reader.campaign.pk, *section.arguments)
        return Link(section.label, address, path.startswith(address) or within.startswith(section.also))

    tabs = Tabs([], "", [])
    for label, sections in TABS.items():
        if links := [link(each) for each in sections if each.is_for(reader)]:
            is_current = any(each.is_current for each in links)
            tabs.links.append(Link(label, links[0].address, is_current))
            if is_current:
                tabs = Tabs(tabs.links, label, links)
    return tabs
