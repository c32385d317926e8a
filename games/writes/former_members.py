"""Keeps the log in step with members who have gone: deleted accounts, and departures that gave no reason."""

from engine.commands.seats import RemoveMember, SetGm
from engine.events import Fact
from engine.events.seat import RoleChanged
from engine.world.audience import EVERYONE
from games.appending.writer import Writer
from games.models import Application, Event
from games.store.logged_events import read_events


def dismiss(writer: Writer, member: int) -> None:
    """Removes a deleted account's member, unless they are the last GM or the game has ended."""
    if writer.state.gms() == [member]:
        return
    if writer.state.is_gm(member):
        writer.do(SetGm(member, member, is_gm=False))
    if writer.state.is_running and writer.state.has_joined(member):
        writer.do(RemoveMember(writer.state.gms()[0], member))


def dismiss_deleted_accounts(writer: Writer) -> None:
    """Dismisses every member whose account is gone, so that no turn waits for them."""
    for each in writer.roster.members.values():
        if each.user_id is None and not each.is_placeholder:
            dismiss(writer, each.number)


def take_departures_for_removals(writer: Writer) -> None:
    """Marks past leavers as removed, in a log too old to say who left and who was removed."""
    state = writer.state
    changes = read_events(Event.objects.filter(campaign=writer.campaign, type="role_changed"))
    went = {body.event.member for _, body in changes if isinstance(body.event, RoleChanged)}
    in_line = set(Application.objects.filter(campaign=writer.campaign).values_list("member", flat=True))
    writer.append(
        Fact(RoleChanged(each, "guest", removed=True), EVERYONE)
        for each in sorted(went - in_line)
        if not state.has_joined(each) and writer.roster.has_account(each)
    )
