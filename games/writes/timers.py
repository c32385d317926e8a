"""Starting timers, and hastening, delaying, revealing and stopping them."""

from collections.abc import Callable

from accounts.models import User
from engine.commands.timers import NOT_RUNNING, ChangeFuse
from engine.consequence import Consequence, Counted, RevealTimer, ShiftTimer, StartTimer, StopTimer
from engine.mechanics.amounts import read_amount
from engine.refusal import Refusal
from games.writes.adjustments import (
    Effects,
    apply_and_announce,
    editing_world,
    read_effects,
)
from games.writes.announcing import Announcement


def start_timer(
    user: User,
    campaign_id: int,
    name: str,
    length: str,
    *,
    hidden: bool = False,
    repeats: bool = False,
    counts: Counted = "rounds",
    scene: int | None = None,
    then: Effects = (),
) -> int:
    with editing_world(user, campaign_id) as (writer, member):
        fired = read_effects(writer.state, then)
        order = StartTimer(name, read_amount(length), hidden, repeats, counts, scene, fired)
        apply_and_announce(writer, member, [order])
        return writer.state.last_id


def change_fuse(user: User, campaign_id: int, timer: int, then: str, again: str) -> None:
    with editing_world(user, campaign_id) as (writer, member):
        writer.do(ChangeFuse(member, timer, then, again))


def shift_timer(user: User, campaign_id: int, timer: int, amount: str) -> Announcement:
    """Delays a timer by a positive amount, or hastens it by a negative one."""
    return _change(user, campaign_id, timer, lambda name: ShiftTimer(name, read_amount(amount)))


def reveal_timer(user: User, campaign_id: int, timer: int, *, shown: bool) -> Announcement:
    return _change(user, campaign_id, timer, lambda name: RevealTimer(name, shown))


def stop_timer(user: User, campaign_id: int, timer: int) -> Announcement:
    return _change(user, campaign_id, timer, StopTimer)


def _change(user: User, campaign_id: int, timer: int, change: Callable[[str], Consequence]) -> Announcement:
    with editing_world(user, campaign_id) as (writer, member):
        if timer not in writer.state.timers:
            raise Refusal(NOT_RUNNING)
        return apply_and_announce(writer, member, [change(writer.state.timers[timer].name)])
