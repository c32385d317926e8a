"""A turn's deadline: setting it, and closing the turn with all that comes of closing."""

from datetime import datetime

from engine.commands.seats import CountMissed
from engine.commands.turn import CloseTurn
from engine.state import State
from games.live.hints import hint_after_commit
from games.models import Schedule
from games.pacing import absence
from games.pacing.calendar import next_deadline, reminder_before
from games.store.writer import Writer
from games.writes.worker_calls import nudge


def set_deadline(writer: Writer, schedule: Schedule, deadline: datetime | None) -> None:
    schedule.deadline_at = deadline
    schedule.remind_at = reminder_before(deadline, writer.now) if deadline and deadline > writer.now else None
    schedule.save()
    hint_after_commit(writer.campaign.pk, "log")


def wind(writer: Writer) -> None:
    """Gives the turn in play a whole deadline from now, if it is to have one."""
    if schedule := writer.schedule:
        schedule.is_asleep, schedule.left_when_paused = False, None
        runs = writer.state.turn.phase == "open" and writer.state.is_running and not schedule.is_paused
        set_deadline(writer, schedule, next_deadline(schedule, writer.now) if runs else None)


def note_life(writer: Writer) -> None:
    """Free play leaves no action in the turn, but its players are not idle."""
    if (schedule := writer.schedule) and schedule.idle_turns:
        schedule.idle_turns = 0
        schedule.save()
        if schedule.is_asleep:
            wind(writer)


def someone_acted(state: State) -> bool:
    """Standing orders, NPCs and actions that wait in free play would be there turn after turn for ever."""
    actors = (state.characters[key] for key, action in state.actions.items() if not action.standing)
    return any(not each.is_npc and not state.in_free_play(each) for each in actors)


def is_ready(state: State) -> bool:
    return someone_acted(state) and not state.missing()


def keep_time(writer: Writer, before: State) -> None:
    """Follows a change to the game: a new turn, a finished campaign, the last action in, or the first."""
    state, schedule = writer.state, writer.schedule
    if schedule is None:
        return
    has_woken = schedule.is_asleep and someone_acted(state)
    if has_woken or (state.turn.number, state.is_running) != (before.turn.number, before.is_running):
        wind(writer)
    may_close = state.turn.phase == "open" and state.is_running and not schedule.is_paused
    # The task looks again, so an action withdrawn meanwhile keeps the turn open.
    if may_close and schedule.close_when_ready and is_ready(state):
        schedule.ready_at = writer.now
        schedule.save()
        nudge("meet_deadline", writer.campaign.pk)


def close_turn(writer: Writer, by: int | None) -> None:
    """Does nothing to a turn that is closed already."""
    state, schedule = writer.state, writer.schedule
    if state.turn.phase == "open" and state.is_running:
        absence.run_standing_orders(writer)
        # Nobody misses a turn that was closed before its deadline, or while the game was paused.
        early = schedule and (
            schedule.is_paused or (schedule.deadline_at and schedule.deadline_at > writer.now)
        )
        absence.flag_seats(writer, writer.do(CountMissed(excused=bool(early))))
        if schedule:
            schedule.idle_turns = 0 if someone_acted(state) or by is not None else schedule.idle_turns + 1
            schedule.ready_at, schedule.is_asleep = None, False
            # A turn that a member closes and then leaves must still go out on autopilot.
            keeps_deadline = by is not None and schedule.on_deadline == Schedule.Then.PUBLISH
            set_deadline(writer, schedule, schedule.deadline_at if keeps_deadline else None)
    writer.do(CloseTurn(by))
