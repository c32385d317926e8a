"""What a deadline sets off: the reminder, closing the turn, and publishing it with no GM."""

from datetime import timedelta

from engine.moves.arguments import rule_named
from engine.world.character import Character
from engine.world.state import State
from games.appending.notices import notify, remind_channel
from games.appending.writer import Writer
from games.broker.worker_calls import request_desk_work
from games.composing.typed_rulings import TypedRulings, decode_rulings
from games.models import Desk, Schedule
from games.pacing import clock
from games.pacing.absence import waited_for
from games.reads.readiness import someone_acted
from games.store.drafts import current_desk

MOST_IDLE_TURNS = 3


def meet_deadline(writer: Writer, *, caller_publishes: bool) -> bool:
    """Sends the reminder, closes the turn or asks for it to be published, whichever is due.

    If `caller_publishes`, a turn that autopilot has closed with nothing on its desk is left to the caller.
    It returns whether one was.
    """
    state, schedule = writer.state, writer.schedule
    if schedule is None:
        return False
    is_ready = schedule.ready_at is not None and not schedule.is_paused and clock.may_close_early(writer)
    schedule.ready_at = None
    is_due = schedule.deadline_at is not None and schedule.deadline_at <= writer.now
    if not state.is_running:
        clock.set_deadline(writer, schedule, None)
    elif state.turn.phase != "open":
        schedule.remind_at = None
        schedule.save()
        if is_due:
            _closed_turn_is_due(writer, schedule)
    elif is_ready or is_due:
        return _time_is_up(writer, schedule, caller_publishes)
    else:
        if schedule.remind_at and schedule.remind_at <= writer.now:
            schedule.remind_at = None
            _remind(writer)
        schedule.save()
    return False


def take_closed_turn(writer: Writer) -> str:
    """Hands a closed turn to autopilot as the GM turns that on, and returns a message for them."""
    state, schedule = writer.state, writer.schedule
    if schedule is None or state.turn.phase != "closed" or not state.is_running:
        return ""
    desk, number = _desk(writer), state.turn.number
    if state.is_gm(desk.poster) and desk.wanted != Desk.Wanted.PUBLISH:
        if desk.narration(state.viewer(desk.poster)) or decode_rulings(desk.rulings) != TypedRulings():
            return f"Turn {number} has a GM's rulings or narration, so it waits for you on the desk."
        desk.poster, desk.revision = None, desk.revision + 1
        desk.save()
    if schedule.is_paused:
        return f"Turn {number} has closed, and goes to autopilot when the clock is started."
    _closed_turn_is_due(writer, schedule)
    desk.refresh_from_db()
    if desk.wanted == Desk.Wanted.PUBLISH:
        return f"Turn {number} is being published."
    if why := _needs_a_gm(state):
        return f"Turn {number} waits on the desk: {why}"
    return (
        f"Turn {number} is claimed by {writer.roster.name_of(desk.poster)}, and goes out if the claim lapses."
    )


def _desk(writer: Writer) -> Desk:
    return Desk.objects.get_or_create(campaign=writer.campaign, turn_seq=writer.campaign.turn_seq)[0]


def _remind(writer: Writer) -> None:
    state, missing = writer.state, waited_for(writer)
    for member in {each.member for each in missing if each.member and not state.seat(each.id).steered}:
        own = [each for each in missing if each.member == member]
        notify(writer, "deadline", [member], _reminder(state, own))
    if missing:
        remind_channel(writer, _reminder(state, missing))


def _reminder(state: State, missing: list[Character]) -> str:
    return f"Turn {state.turn.number} closes soon, and waits for {', '.join(each.name for each in missing)}."


def _time_is_up(writer: Writer, schedule: Schedule, caller_publishes: bool) -> bool:
    state, on_autopilot = writer.state, schedule.is_on_autopilot
    number, gms = state.turn.number, state.gms()
    if on_autopilot and schedule.idle_turns >= MOST_IDLE_TURNS and not someone_acted(state):
        # The turn stays open, so that the first player back can set the game going with nobody's help.
        schedule.is_asleep = True
        clock.set_deadline(writer, schedule, None)
        text = f"Autopilot has stopped until someone acts: nobody has for {MOST_IDLE_TURNS + 1} turns."
        notify(writer, "desk", gms, text)
        return False
    clock.close_turn(writer, None, saves_schedule=False)
    if caller_publishes and on_autopilot and not (_needs_a_gm(writer.state) or current_desk(writer.campaign)):
        return True
    schedule.save()
    if schedule.on_deadline == Schedule.Then.WAIT:
        notify(writer, "desk", gms, f"Turn {number} has closed, and waits for you.")
    else:
        _draft_or_publish(writer, _desk(writer), on_autopilot)
    return False


def _closed_turn_is_due(writer: Writer, schedule: Schedule) -> None:
    """Handles the deadline of a turn that was closed by hand. A GM's draft is never published for them."""
    clock.set_deadline(writer, schedule, None)
    if not schedule.is_on_autopilot or (desk := _desk(writer)).wanted == Desk.Wanted.PUBLISH:
        return
    if writer.state.is_gm(desk.poster):
        notify(
            writer,
            "desk",
            writer.state.gms(),
            f"Turn {writer.state.turn.number} is due, and is on your desk.",
        )
    elif desk.holder is not None:
        clock.set_deadline(writer, schedule, desk.lapses_at + timedelta(seconds=1))
    else:
        desk.poster, desk.approved_key, desk.revision = None, "", desk.revision + 1
        _draft_or_publish(writer, desk, on_autopilot=True)


def _draft_or_publish(writer: Writer, desk: Desk, on_autopilot: bool) -> None:
    state, why = writer.state, _needs_a_gm(writer.state)
    number, gms = state.turn.number, state.gms()
    if on_autopilot and not why:
        request_desk_work(desk, Desk.Wanted.PUBLISH)
        return
    # Where anyone may post the turn, the draft is for whoever claims it.
    desk.poster = None if state.options["open_turns"] else gms[0]
    request_desk_work(desk, Desk.Wanted.DRAFT)
    text = (
        f"Autopilot has stopped at turn {number}: {why}"
        if on_autopilot
        else f"Turn {number} has closed, and its draft is on your desk."
    )
    notify(writer, "desk", gms, text)


def _needs_a_gm(state: State) -> str:
    for key, action in state.actions.items():
        actor = state.characters[key]
        if state.in_free_play(actor):
            continue
        if key in state.questions:
            return f"your question about {actor.name}'s action has no answer."
        for move in action.move.in_order if action.move else ():
            if (rule := rule_named(state, move.name)).needs_gm(state, actor, move):
                return f"only you can judge {actor.name}'s {rule.called}."
    return ""
