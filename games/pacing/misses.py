"""Decides who has missed a turn, and warns those who keep missing them."""

from collections.abc import Iterable
from datetime import timedelta

from engine.commands.seats import CountMissed, SettleMissed, silent
from engine.english import plural
from engine.events import Fact
from engine.events.log import inert_names, read_body
from engine.events.turn import ActionDeclared
from engine.events.world import SceneHeld
from games.appending.writer import Writer
from games.models import Event
from games.models.snapshots import state_at
from games.pacing.absence import tell_players_and_gms

FAIR_TIME = timedelta(days=1)


def count_misses(writer: Writer, closer: int | None) -> None:
    """Records who missed the turn. Call it as the turn closes, once standing orders have run."""
    characters = silent(writer.state)
    had_time = _waited_for_long_enough(writer) if characters else set()
    excused = (
        each.id for each in characters if each.member == closer or (each.id, each.member) not in had_time
    )
    writer.do(CountMissed(frozenset(excused)))


def settle_misses(writer: Writer, poster: int | None, outcome: Iterable[Fact]) -> None:
    """Settles the turn's misses, and warns of repeated ones. Call it just before appending the outcome."""
    counted = [each for each in writer.state.party() if writer.state.seat(each.id).missed_this_turn]
    held = frozenset(fact.event.scene for fact in outcome if isinstance(fact.event, SceneHeld))
    writer.do(SettleMissed(poster, held))
    state = writer.state
    flag_after, free_after = int(state.options["flag_seat_after"]), int(state.options["free_seat_after"])
    for character in counted:
        if 0 < flag_after == state.seat(character.id).missed and character.scene not in held:
            text = f"{character.name} has missed {plural(flag_after, 'turn')} in a row."
            if free_after > flag_after:
                text += f" The seat is freed after {free_after}."
            tell_players_and_gms(writer, character.id, text)


def _waited_for_long_enough(writer: Writer) -> set[tuple[int, int | None]]:
    """Finds the characters, with their players, that have had a fair time to act in this turn.

    A fair time is a day, or half of a shorter turn that has run to its deadline.
    """
    campaign, schedule = writer.campaign, writer.schedule
    deadline = schedule.deadline_at if schedule else None
    if (schedule and schedule.is_paused) or (deadline and deadline > writer.now):
        return set()
    log = Event.objects.filter(campaign=campaign, seq__gte=campaign.turn_seq)
    stored = list(log.exclude(type__in=inert_names()).order_by("seq").values_list("seq", "body"))
    opened_at = read_body(stored[0][1]).at
    fair_time = min(FAIR_TIME, (writer.now - opened_at) / 2) if deadline else FAIR_TIME
    if opened_at > writer.now - fair_time:
        return set()
    # Others' actions change nothing for a character who is silent, so the past is seldom folded again.
    then, is_as_now = writer.state, True
    for seq, text in reversed(stored):
        if (body := read_body(text)).at <= writer.now - fair_time:
            then = then if is_as_now else state_at(campaign.pk, seq)
            break
        is_as_now = is_as_now and isinstance(body.event, ActionDeclared)
    able = [*then.missing(), *(then.characters[key] for key in then.actions)] if then.is_running else []
    return {(each.id, each.member) for each in able}
