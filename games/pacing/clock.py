"""A turn's deadline: setting it, and closing the turn with all that comes of closing."""

from datetime import datetime

from engine.commands.turn import CloseTurn
from engine.world.state import State
from games.appending.writer import Writer
from games.broker.hints import hint_after_commit
from games.broker.worker_calls import queue_after_commit
from games.models import Schedule
from games.pacing import absence
from games.pacing.calendar import next_deadline, reminder_before
from games.pacing.misses import count_misses
from games.pacing.quests import declare_winner
from games.reads.readiness import someone_acted


def set_deadline(writer: Writer, schedule: Schedule, deadline: datetime | None) -> None:
    _change_deadline(writer, schedule, deadline)
    schedule.save()
    hint_after_commit(writer.campaign.pk, "log")


def _change_deadline(writer: Writer, schedule: Schedule, deadline: datetime | None) -> None:
    schedule.deadline_at = deadline
    schedule.remind_at = reminder_before(deadline, writer.now) if deadline and deadline > writer.now else None


def restart_deadline(writer: Writer) -> None:
    """Gives an open turn a full deadline from now. On autopilot, a closed turn becomes due at once."""
    if schedule := writer.schedule:
        set_deadline(writer, schedule, _wound_up(writer, schedule))


def _wound_up(writer: Writer, schedule: Schedule) -> datetime | None:
    """Wakes the schedule, and returns the deadline of a turn whose clock starts now."""
    schedule.is_asleep, schedule.left_when_paused = False, None
    if not writer.state.is_running or schedule.is_paused:
        return None
    if writer.state.turn.phase == "open":
        return next_deadline(schedule, writer.now)
    return writer.now if schedule.is_on_autopilot else None


def reset_idle_turns(writer: Writer) -> None:
    """Counts a vote, or an action in free play, as activity, though it leaves no action in the turn."""
    if (schedule := writer.schedule) and schedule.idle_turns:
        schedule.idle_turns = 0
        schedule.save()
        if schedule.is_asleep:
            restart_deadline(writer)


def may_close_early(writer: Writer) -> bool:
    """Whether someone has acted, and everyone else has too or has a standing order."""
    return someone_acted(writer.state) and not absence.waited_for(writer)


def update_deadline(writer: Writer, before: State) -> None:
    """Restarts the deadline after a new turn or a change of status, and asks to close a ready turn."""
    state, schedule = writer.state, writer.schedule
    if schedule is None:
        return
    has_woken = schedule.is_asleep and someone_acted(state)
    if state.turn.number != before.turn.number:
        # The turn's opening is public, and sends the hint.
        _change_deadline(writer, schedule, _wound_up(writer, schedule))
        schedule.save()
    elif has_woken or state.is_running != before.is_running:
        restart_deadline(writer)
    may_close = state.turn.phase == "open" and state.is_running and not schedule.is_paused
    # The task looks again, so an action withdrawn meanwhile keeps the turn open.
    if may_close and schedule.close_when_ready and may_close_early(writer):
        schedule.ready_at = writer.now
        schedule.save()
        queue_after_commit("meet_deadline", writer.campaign.pk)


def close_turn(writer: Writer, by: int | None, *, saves_schedule: bool = True) -> None:
    """Declares a quest's vote, runs standing orders, counts misses and closes the turn, if it is open.

    A caller that may go on to open the next turn, which saves the schedule again, can save it itself.
    """
    if writer.state.turn.phase == "open" and writer.state.is_running:
        declare_winner(writer)
        state, schedule = writer.state, writer.schedule
        absence.run_standing_orders(writer)
        count_misses(writer, by)
        if schedule:
            schedule.idle_turns = 0 if someone_acted(state) or by is not None else schedule.idle_turns + 1
            schedule.ready_at, schedule.is_asleep = None, False
            _change_deadline(writer, schedule, _when_autopilot_steps_in(writer, schedule, by))
            if saves_schedule:
                schedule.save()
    writer.do(CloseTurn(by))


def _when_autopilot_steps_in(writer: Writer, schedule: Schedule, closer: int | None) -> datetime | None:
    """Returns when autopilot takes over a turn that a member has closed and may then abandon."""
    if closer is None or not schedule.is_on_autopilot or schedule.is_paused:
        return None
    return schedule.deadline_at or (None if writer.state.is_gm(closer) else writer.now)
