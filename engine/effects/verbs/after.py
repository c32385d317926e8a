"""Effects that wait on a timer."""

import re
from collections.abc import Callable, Iterator, Mapping

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine import consequence as c
from engine.consequence import TARGET, USER, Effect, Later
from engine.effects.play import RULING, Play
from engine.effects.rules import rules_of
from engine.effects.running import run
from engine.effects.verb import Joiner, Line, Verb, Whom
from engine.mechanics.amounts import AMOUNT, read_amount
from engine.names import free_name
from engine.turn import Turn
from engine.world.audience import GM_ONLY
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State
from engine.world.value import OptionValue

_PENDING = "effects"


class Pending(Struct, frozen=True):
    """What a timer will do. It is kept whole, so that a later change to the entry leaves it alone."""

    entry: Entry
    user: int
    targets: tuple[int, ...]
    tags: tuple[str, ...]
    numbers: dict[str, int]
    then: tuple[Effect, ...]

    @property
    def is_ruling(self) -> bool:
        return self.entry.kind == RULING.kind


class After(Verb):
    name = Later.verb
    examples = (("after 1d4: party takes 3 & noise 2 in Hall", "Starts a timer."),)

    def read(self, line: Line) -> Later | None:
        m = re.fullmatch(rf"after ({AMOUNT})(?: rounds?)?", line.what, re.I)
        return Later(read_amount(m[1]), line.read(line.rest)) if m else None

    def write(self, effect: Later, joined: Joiner) -> tuple[str, str]:
        return f"after {effect.rounds}", joined(effect.then)

    def run(self, play: Play, whom: Whom, effect: Later) -> None:
        play = play if effect.on == USER else play.at(*whom)
        turn, before = play.turn, set(play.turn.state.timers)
        title = "Countdown" if play.is_ruling else play.entry.name
        name = free_name(title, (each.name for each in turn.state.timers.values()))
        hidden = turn.audience == GM_ONLY
        if play.is_ruling and not play.target_ids:
            turn.do(c.StartTimer(name, effect.rounds, hidden, then=tuple(map(c.as_consequence, effect.then))))
            return
        rounds = play.situation().settled(turn.state, effect.rounds)
        scene = play.targets[0].scene if play.is_ruling else None
        turn.do(c.StartTimer(name, rules_of(turn.state).timer_length(play, rounds), hidden, scene=scene))
        entry, tags = replace(play.entry, use=None, passives=(), lasting=()), tuple(sorted(play.tags))
        due = Pending(entry, play.user_id, play.target_ids, tags, play.numbers, effect.then)
        for key in turn.state.timers.keys() - before:
            turn.remember(key, _PENDING, msgspec.json.encode(due).decode())


def timer_fired(turn: Turn, values: Mapping[str, OptionValue]) -> None:
    if _PENDING in values:
        due = msgspec.json.decode(str(values[_PENDING]), type=Pending)
        run(Play(turn, due.entry, due.user, due.targets, set(due.tags), due.numbers), due.then)


def pending_on(state: State, timer: int) -> Pending | None:
    kept = state.recall(timer, _PENDING)
    return None if kept is None else msgspec.json.decode(str(kept), type=Pending)


def waiting_lines(state: State, timer: int) -> Iterator[c.Consequence]:
    """What a GM's `after` keeps on a timer for its targets, with each of them named."""
    if (due := pending_on(state, timer)) and due.is_ruling:
        for effect in due.then:
            yield from with_names(due, effect)


def with_names(due: Pending, effect: Effect) -> list[c.Consequence]:
    """Returns the effect as consequences that name its user, or each of its targets."""
    if isinstance(effect, c.Do) and getattr(effect.consequence, "who", None) != c.SELF:
        return [c.as_consequence(effect)]
    if effect.on == TARGET:
        return [c.Perform(each, effect) for each in due.targets]
    return [c.Perform(due.user or c.SELF, effect)]


def call_off(turn: Turn, character: Character, is_meant: Callable[[Character, Effect], bool]) -> None:
    """Spares the character what timers would do to it as their target. `is_meant` is given the user."""
    for timer in list(turn.state.timers.values()):
        if (due := pending_on(turn.state, timer.id)) is None:
            continue
        user = turn.state.characters[due.user]
        if character.id in due.targets and all(e.on == TARGET and is_meant(user, e) for e in due.then):
            if others := tuple(key for key in due.targets if key != character.id):
                turn.remember(timer.id, _PENDING, msgspec.json.encode(replace(due, targets=others)).decode())
            else:
                turn.do(c.StopTimer(timer.name))
