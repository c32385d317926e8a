"""What passives do to how far a use goes, how many it falls on, and how long it lasts."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.effects.passives import Passives
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.mechanics.sides import company
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

# The tag of a use that a passive has given a further target.
SPREAD = "spread"


def with_longer_range(state: State, user: Character, entry: Entry, tags: Iterable[str]) -> Entry:
    passives = Passives(state, user)
    if not passives.waits_for("doubles range"):
        return entry
    for _, least in passives.for_the_core("doubles range", Situation(user, tags=frozenset(tags))):
        far = {name: 2 * feet for name, feet in entry.figures.items() if name in ("range", "long_range")}
        if not far and "reach" in entry.figures and isinstance(least, int):
            far = {"reach": max(entry.figures["reach"], least)}
        return replace(entry, figures=entry.figures | far)
    return entry


def further_target(play: Play) -> Character | None:
    passives = Passives(play.turn.state, play.user)
    if not passives.waits_for("also affects"):
        return None
    others = (e for e in (*company(play.turn.state, play.user), play.user) if e.id not in play.target_ids)
    return next(
        (each for each in others if passives.for_the_core("also affects", play.situation(each))), None
    )


def lengthened(play: Play, rounds: int) -> int:
    passives = Passives(play.turn.state, play.user)
    if play.is_ruling or not passives.waits_for("doubles time"):
        return rounds
    limits = (most for _, most in passives.for_the_core("doubles time", play.situation()))
    return max([rounds, *(min(2 * rounds, most) for most in limits if isinstance(most, int))])
