"""When a turn that opens now is due."""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from games.models import Schedule

# A turn that opens just before one of its weekdays runs to the one after.
SHORTEST_WEEKLY_TURN = timedelta(hours=12)
EARLIEST_REMINDER = timedelta(days=1)
SATURDAY = 5
DAY = timedelta(days=1)


def next_deadline(schedule: Schedule, now: datetime) -> datetime | None:
    """Returns the next deadline. It counts from now, so that an outage does not shorten the turn."""
    if schedule.turn_seconds:
        return after(schedule, now, timedelta(seconds=schedule.turn_seconds))
    if not schedule.weekdays or schedule.hour is None:
        return None
    zone = ZoneInfo(schedule.time_zone)
    days = (now.astimezone(zone).date() + ahead * DAY for ahead in range(9))
    due = (
        datetime.combine(day, schedule.hour, zone).astimezone(UTC)
        for day in days
        if day.weekday() in schedule.weekdays
    )
    return next(each for each in due if each - now >= SHORTEST_WEEKLY_TURN)


def after(schedule: Schedule, now: datetime, span: timedelta) -> datetime:
    """Returns the time that is `span` later, not counting weekends if the schedule skips them."""
    now, zone = now.astimezone(UTC), ZoneInfo(schedule.time_zone)
    while schedule.skip_weekends:
        today = now.astimezone(zone).date()
        midnight = datetime.combine(today + DAY, time(), zone).astimezone(UTC)
        if today.weekday() < SATURDAY:
            if now + span <= midnight:
                break
            span -= midnight - now
        now = midnight
    return now + span


def time_left(schedule: Schedule, now: datetime, deadline: datetime) -> timedelta:
    """Returns the time until the deadline, not counting weekends if the schedule skips them."""
    left, zone = deadline - now, ZoneInfo(schedule.time_zone)
    while schedule.skip_weekends and now < deadline:
        today = now.astimezone(zone).date()
        midnight = datetime.combine(today + DAY, time(), zone).astimezone(UTC)
        if today.weekday() >= SATURDAY:
            left -= min(midnight, deadline) - now
        now = midnight
    return left


def reminder_before(deadline: datetime, now: datetime) -> datetime:
    return deadline - min((deadline - now) / 4, EARLIEST_REMINDER)
