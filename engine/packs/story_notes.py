"""What the log notes of a pack, so that its turns can be told without it."""

import re
from collections.abc import Collection, Mapping

from msgspec.structs import replace

from engine.events import log
from engine.names import figure_key, name_key
from engine.packs.format import PackFile
from engine.play.story.phrasebook import Phrasebook
from engine.reading.own_entries import TypedEntry
from engine.world.entry import CONDITION, Entry, Use, called
from engine.world.pack import Listed

# Under `[story.meters]`, it leaves a meter out of the status block.
ASIDE = "aside"


def watched_in(file: PackFile, entries: Collection[TypedEntry]) -> tuple[str, ...]:
    """The stats that rolls are made against, and the meters that have a threshold or pay a cost."""
    against = " ".join(str(each.against) for each in entries)
    costs = " ".join(each.cost for each in entries)
    stats = {figure_key(each) for each in re.findall(r"target\.(\w+)", against)}
    paid = figure_key(costs)
    meters = (
        name
        for each in file.meters
        if (name := figure_key(each.name)) in paid
        or re.sub(r"\d+", "@power", name) in paid
        or each.thresholds
    )
    aside = {
        figure_key(name) for name, word in (file.story.meters if file.story else {}).items() if word == ASIDE
    }
    return (
        *sorted(stats & set(map(figure_key, file.stats))),
        *(name for name in meters if name not in aside),
    )


def phrases_of(file: PackFile, typed: Mapping[str, TypedEntry], listing: Mapping[str, Listed]) -> str:
    """Its `[story]` as JSON, with the names of the entries that one can be under. Everyone may read it."""
    story = file.story or Phrasebook()
    hidden = {key for key, each in listing.items() if each.hidden}
    lasting = (key for key, each in typed.items() if each.lasting and listing[key].kind != CONDITION)
    story = replace(
        story,
        moves={key: words for key, words in story.moves.items() if name_key(key) not in hidden},
        called={key: name for key, name in story.called.items() if name_key(key) not in hidden},
        entries={key: Entry(called(listing[key].name), use=Use()) for key in lasting if key not in hidden},
    )
    return "" if story == Phrasebook() else log.encode(story)
