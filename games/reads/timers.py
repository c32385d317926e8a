"""Timers as a reader knows them. Only the GM's state holds what they will do."""

from msgspec import Struct

from engine.effects.verbs.after import waiting_lines
from engine.names import name_key
from engine.reading.consequences.writing import write_consequence
from engine.world.scene import Scene
from engine.world.state import State
from engine.world.timer import Fuse, Timer
from games.reads.places import known_scene


class KnownTimer(Struct, frozen=True):
    timer: Timer
    scene: Scene | None
    fuse: Fuse | None
    then: list[str]


def known_timers(state: State) -> list[KnownTimer]:
    """Returns the timers in the state, the soonest first."""
    timers = sorted(state.timers.values(), key=lambda each: (each.left, name_key(each.name)))
    return [_known(state, timer) for timer in timers]


def _known(state: State, timer: Timer) -> KnownTimer:
    fuse = state.screen.fuses.get(timer.id)
    lines = (*fuse.then, *waiting_lines(state, timer.id)) if fuse else ()
    then = [write_consequence(state, each) for each in lines]
    return KnownTimer(timer, known_scene(state, timer.scene), fuse, then)
