"""A Daemon's work on machines: how far Powercycle reaches, and how much data Grep has been through."""

from engine.effects.verbs.tell_gm import remind
from engine.rulesets.forge.asks import WIRED, Ask
from engine.rulesets.forge.reach import FEET_IN_A_YARD, feet_named
from engine.rulesets.forge.standing import USING, standing
from engine.turn import Turn
from engine.world.character import Character

# An entry with this tag reaches half its roll in yards by wire, and a quarter by air.
REACHES_BY_ITS_ROLL = "reaches by its roll"
GREPPING = USING + "grep"
SECONDS_IN_A_ROUND = 6
_SIZE, _SEARCHED = "kilobytes to search", "kilobytes searched"


def least_roll(ask: Ask) -> int:
    """The lowest that reaches the device, which is 0 if its distance is not named."""
    yards = -(-(feet_named(ask) or 0) // FEET_IN_A_YARD)
    return yards * (2 if WIRED in ask.tags else 4)


def size_search(turn: Turn, daemon: Character, kilobytes: int) -> None:
    turn.mark(daemon, _SIZE, kilobytes or None)


def search(turn: Turn, daemon: Character) -> None:
    """A round's worth. Grep ends when it has been through all the data."""
    if not daemon.has(GREPPING):
        return
    rate = sum(max(each.amount, 1) for each in standing(turn.state, daemon, "searches"))
    searched = int(daemon.marks.get(_SEARCHED, 0)) + rate * SECONDS_IN_A_ROUND
    size = daemon.marks.get(_SIZE)
    turn.mark(daemon, _SEARCHED, searched if size is None else min(searched, int(size)))
    if size is not None and searched >= int(size):
        turn.lift(daemon, GREPPING)


def search_ended(turn: Turn, daemon: Character) -> None:
    searched, size = int(daemon.marks.get(_SEARCHED, 0)), daemon.marks.get(_SIZE)
    if searched == size:
        turn.narrate(f"{daemon.name} has been through all {searched:,} kilobytes.", daemon)
        remind(turn, "Grep", "Say what turns up. If the data is encrypted, nothing does.")
    elif searched:
        turn.narrate(f"{daemon.name}'s search stops after {progress(daemon)}.", daemon)
    turn.mark(daemon, _SEARCHED, None)
    turn.mark(daemon, _SIZE, None)


def progress(daemon: Character) -> str:
    of_all = f" of {int(daemon.marks[_SIZE]):,}" if _SIZE in daemon.marks else ""
    return f"{int(daemon.marks.get(_SEARCHED, 0)):,}{of_all} kilobytes"
