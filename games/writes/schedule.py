"""The GM's say over deadlines, and the worker's part in meeting them."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import time, timedelta
from typing import Any

from accounts.models import User
from accounts.time_zones import known_time_zones
from engine.names import did_you_mean, name_key
from engine.refusal import OutOfTurn, Refusal
from games.appending.writer import Writer
from games.models import Schedule
from games.outages import is_outage
from games.pacing import autopilot, clock
from games.pacing.calendar import after, time_left
from games.writes.acting import acting_as_gm, writing
from games.writes.resolving import publish_unattended
from games.writes.task_failures import described

logger = logging.getLogger(__name__)

SHORTEST_TURN = timedelta(seconds=10)
LONGEST_TURN = timedelta(days=366)


@dataclass(frozen=True)
class Pace:
    turn_seconds: int | None = None
    weekdays: Sequence[int] = ()
    hour: time | None = None
    # By default, the GM's own.
    time_zone: str = ""
    skip_weekends: bool = False
    close_when_ready: bool = False
    on_deadline: str = Schedule.Then.WAIT


def set_pace(user: User, campaign_id: int, pace: Pace) -> str:
    """Saves the pace, and restarts the deadline if the timing changed. Returns a message for the GM."""
    with acting_as_gm(user, campaign_id, "set the campaign's deadlines") as (writer, _):
        fields = _fields(user, pace)
        schedule = writer.schedule or Schedule(campaign=writer.campaign)
        changed = {name for name, value in fields.items() if getattr(schedule, name) != value}
        for name in changed:
            setattr(schedule, name, fields[name])
        schedule.save()
        if schedule.is_asleep or changed - {"close_when_ready", "on_deadline"}:
            schedule.idle_turns = 0
            clock.restart_deadline(writer)
        clock.update_deadline(writer, writer.state)
        if "on_deadline" in changed and schedule.is_on_autopilot:
            return autopilot.take_closed_turn(writer)
        return ""


def keep_imported_pace(user: User, campaign_id: int, pace: Pace) -> None:
    """Saves an imported pace as paused, or autopilot would free the seats of players yet to arrive."""
    Schedule.objects.update_or_create(_fields(user, pace) | {"is_paused": True}, campaign_id=campaign_id)


def extend_deadline(user: User, campaign_id: int, span: timedelta) -> None:
    with _editing_schedule(user, campaign_id, "extend the deadline") as (writer, schedule):
        if schedule.deadline_at is None:
            raise OutOfTurn("No deadline is running, so there is none to extend.")
        if not timedelta() < span <= LONGEST_TURN - (schedule.deadline_at - writer.now):
            raise Refusal("A deadline can be moved later, up to a year from now.")
        clock.set_deadline(writer, schedule, after(schedule, max(schedule.deadline_at, writer.now), span))


def set_paused(user: User, campaign_id: int, *, paused: bool) -> None:
    """Pauses or resumes the deadline. It resumes with the time that was left, or at the next weekday."""
    with _editing_schedule(user, campaign_id, "pause the deadline") as (writer, schedule):
        if schedule.is_paused == paused:
            return
        schedule.is_paused, left = paused, schedule.left_when_paused
        if paused:
            deadline = schedule.deadline_at
            schedule.left_when_paused = time_left(schedule, writer.now, deadline) if deadline else None
            clock.set_deadline(writer, schedule, None)
        elif left is not None and schedule.turn_seconds and writer.state.turn.phase == "open":
            clock.set_deadline(writer, schedule, after(schedule, writer.now, max(left, SHORTEST_TURN)))
        else:
            clock.restart_deadline(writer)
        clock.update_deadline(writer, writer.state)


def meet_deadline(campaign_id: int, in_one_step: bool = True) -> None:
    """Does what the schedule has due. In a campaign archived meanwhile, it only clears the deadline.

    With `in_one_step`, autopilot closes and publishes a turn in one transaction. If that fails, the turn is
    closed alone and left to the desk's task, which counts its tries and tells the GM what is wrong.
    """
    is_publishing = False
    try:
        with writing(campaign_id, even_archived=True) as writer:
            if is_publishing := autopilot.meet_deadline(writer, caller_publishes=in_one_step):
                publish_unattended(writer)
    except Exception as error:
        if not is_publishing or is_outage(error):
            raise
        logger.warning("Campaign %s could not be published as it closed: %s", campaign_id, described(error))
        meet_deadline(campaign_id, False)


@contextmanager
def _editing_schedule(user: User, campaign_id: int, to: str) -> Iterator[tuple[Writer, Schedule]]:
    with acting_as_gm(user, campaign_id, to) as (writer, _):
        schedule = writer.schedule
        if schedule is None:
            raise OutOfTurn("This campaign has no deadlines. Set its pace first.")
        yield writer, schedule


def _fields(user: User, pace: Pace) -> dict[str, Any]:
    return asdict(_checked(pace)) | {
        "weekdays": sorted(set(pace.weekdays)),
        "time_zone": _zone(pace.time_zone or user.time_zone),
    }


def _checked(pace: Pace) -> Pace:
    seconds = pace.turn_seconds
    if seconds is not None and pace.weekdays:
        raise Refusal("A turn lasts a set time or runs to a weekday, not both.")
    if seconds is not None and not SHORTEST_TURN.total_seconds() <= seconds <= LONGEST_TURN.total_seconds():
        raise Refusal("A turn lasts from 10 seconds to a year.")
    if bool(pace.weekdays) != (pace.hour is not None):
        raise Refusal("A weekly deadline needs both its weekdays and its hour.")
    return pace


def _zone(typed: str) -> str:
    zones = {name_key(zone): zone for zone in known_time_zones()}
    if zone := zones.get(name_key(typed).replace(" ", "_")):
        return zone
    raise Refusal(f"There is no time zone “{typed[:80]}”.{did_you_mean(typed, zones.values())}")
