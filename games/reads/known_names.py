"""The names that lead somewhere for a reader: those of the pages and characters that they know of."""

import re
from collections import Counter
from collections.abc import Iterable

from engine.world.state import State
from games.addresses import address_of
from games.rendering.name_links import NameLinks, Target
from games.store.wiki import WikiPage

_ARTICLE = re.compile(r"(?:The|An?) (?=[^\sa-z])")


def links_for(campaign_id: int, state: State, pages: Iterable[WikiPage]) -> NameLinks:
    """`state` and `pages` are filtered already. A title wins over a name, and both over a short form."""
    base, pages = address_of("thread", campaign_id), list(pages)
    described = {each.character for each in pages if each.character and each.about != "notes"}
    cast = [*state.billed(), *(state.characters[each] for each in described)]
    sheets = [
        (each, Target(f"{base}cast/{each.id}/", each.id not in described))
        for each in sorted(cast, key=lambda each: each.retired)
    ]
    titled = [(each, Target(f"{base}pages/{each.id}/")) for each in pages if each.title]
    named = [*((page.title, to) for page, to in titled), *((sheet.name, to) for sheet, to in sheets)]
    named += [(title, to) for page, to in titled for title in page.former_titles]
    named += [(name[start.end() :], to) for name, to in named if (start := _ARTICLE.match(name))]
    first_names = Counter(each.name.partition(" ")[0] for each in state.billed())
    for sheet, to in sheets:
        first = sheet.name.partition(" ")[0]
        if not sheet.is_npc and first_names[first] == 1 and not _ARTICLE.match(sheet.name):
            named.append((first, to))
    targets: dict[str, Target] = {}
    for name, to in named:
        targets.setdefault(name, to)
    return NameLinks(targets, {sheet.id: to.url for sheet, to in sheets})
