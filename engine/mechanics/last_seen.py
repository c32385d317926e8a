"""While groups are kept apart, keeps a thing as it was for those who know of it and no longer follow it."""

from engine.events.screen import LastSeenSet
from engine.events.world import SightLost
from engine.turn import Turn
from engine.world.audience import GM_ONLY, Audience, shared, together
from engine.world.thing import Sighting, Thing


def leave_behind(turn: Turn, old: Thing | None, new: Thing, knowers: Audience) -> None:
    """Keeps `old` for the `knowers` who no longer follow the thing. Call it once `new` has been told."""
    before = turn.state.last_seen.get(new.id, ())
    held = _still_needed([*before, Sighting.of(old)] if old else [*before], new.audience)
    if new.audience == knowers:
        for each in held:
            if each.thing:
                turn.record(SightLost(new.id, each.audience), each.audience)
        held = []
    elif knowers is not None:
        held += _forgotten(turn, new.id, held, knowers)
    if (kept := tuple(_still_needed(held, new.audience))) != before:
        turn.record(LastSeenSet(new.id, kept), GM_ONLY)


def _still_needed(sightings: list[Sighting], followers: Audience) -> list[Sighting]:
    """Returns the sightings, without any whose whole audience has seen the thing since."""
    needed, since = [], followers
    for each in reversed(sightings):
        if shared(since, each.audience) != each.audience:
            needed.append(each)
            since = together([since, each.audience])
    return needed[::-1]


def _forgotten(turn: Turn, key: int, held: list[Sighting], knowers: Audience) -> list[Sighting]:
    """Takes the thing from each member who has a copy and may no longer know of it."""
    blanks = []
    for reader in map(turn.state.reader, turn.state.members):
        theirs = [each for each in held if reader.sees(each.audience)]
        if reader.member and theirs and theirs[-1].thing and not reader.sees(knowers):
            for each in theirs:
                turn.record(SightLost(key, each.audience), (reader.member,))
            blanks.append(Sighting((reader.member,)))
    return blanks
