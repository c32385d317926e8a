"""Who runs a campaign: co-GMs, handing it over, taking it on when its GM has gone, and leaving it."""

from accounts.models import User
from engine.commands.campaign import is_removed
from engine.commands.command import decide
from engine.commands.seats import LetBack, RemoveMember, SetGm, TakeOn
from engine.commands.turn import may_post_turn
from engine.refusal import OutOfTurn, Refusal
from engine.world.permissions import require_gm
from games.appending.notices import notify
from games.appending.writer import Writer
from games.models import Application, Desk, Handover, Member, Vacancy
from games.pacing.waitlist import fill_seats_from_waitlist
from games.reads.seating.vacancy import DAYS_OF_NOTICE, DAYS_OF_SILENCE, gm_presence
from games.writes.acting import acting


def set_gm(user: User, campaign_id: int, name: str, *, is_gm: bool, hand_over: bool = False) -> None:
    """Makes a member a GM or a player, even one who was removed. With `hand_over`, the user steps down."""
    with acting(user, campaign_id) as (writer, member):
        chosen = writer.roster.number_named(name)
        if not is_gm and is_removed(writer.state, chosen):
            writer.do(LetBack(member, chosen))
            notify(writer, "seat", [chosen], "The GM has let you back in.")
        changed = writer.do(SetGm(member, chosen, is_gm))
        if is_gm and not writer.roster.has_account(chosen):
            raise Refusal(f"{writer.roster.name_of(chosen)} no longer has an account.")
        if changed and is_gm:
            _start_as_gm(writer, chosen)
        if changed and chosen != member:
            text = "You are now a GM here." if is_gm else "You are no longer a GM here."
            notify(writer, "seat", [chosen], text)
        if hand_over and member is not None:
            writer.do(SetGm(member, member, is_gm=False))
        if not any(map(writer.roster.has_account, writer.state.gms())):
            raise Refusal("A campaign needs a GM who has an account. Make someone else one first.")
        _release_invalid_claim(writer)


def remove_member(user: User, campaign_id: int, name: str) -> None:
    """Removes a member, with their application, their notice to take over and any handover link."""
    with acting(user, campaign_id) as (writer, member):
        gone = writer.roster.number_named(name)
        writer.do(RemoveMember(member, gone))
        Application.objects.filter(campaign=writer.campaign, member=gone).delete()
        Vacancy.objects.filter(campaign=writer.campaign, member=gone).delete()
        Handover.objects.filter(member=writer.roster.members[gone]).delete()
        fill_seats_from_waitlist(writer)
        _release_invalid_claim(writer)


def take_on(user: User, campaign_id: int) -> str:
    """Makes the user the GM of an abandoned campaign. The GM gets notice first, as it reveals secrets."""
    with acting(user, campaign_id) as (writer, member):
        facts = decide(writer.state, TakeOn(member or 0))
        presence, gms = gm_presence(writer.campaign, writer.state, writer.now), writer.state.gms()
        if presence.may_be_taken:
            writer.append(facts)
            _start_as_gm(writer, writer.state.gms()[0])
            Vacancy.objects.filter(campaign=writer.campaign).delete()
            _release_invalid_claim(writer)
            others = (
                each for each in writer.state.members if each != member and writer.state.has_joined(each)
            )
            notify(writer, "seat", others, f"{user.username} has taken the campaign on as its GM.")
            return "You are now this campaign's GM."
        if presence.notice:
            raise OutOfTurn(
                f"The GM has {DAYS_OF_NOTICE} days to answer {writer.roster.name_of(presence.notice.member)}."
            )
        if not presence.is_silent:
            raise OutOfTurn(f"That needs a GM who has done nothing for {DAYS_OF_SILENCE} days.")
        Vacancy.objects.update_or_create(
            campaign=writer.campaign, defaults={"member": member, "asked_at": writer.now}
        )
        text = f"{user.username} may take the campaign on in {DAYS_OF_NOTICE} days, unless you act in it."
        notify(writer, "desk", gms, text, page="table")
        return f"The GM has been told. If nothing is heard in {DAYS_OF_NOTICE} days, take over here."


def still_here(user: User, campaign_id: int) -> None:
    """Records that the GM is active, which cancels a notice to take the campaign over."""
    with acting(user, campaign_id) as (writer, member):
        require_gm(writer.state, member, "keep the campaign")


def _start_as_gm(writer: Writer, member: int) -> None:
    """Marks a new GM as active, so that their silence is not counted from when they joined."""
    Member.objects.filter(campaign=writer.campaign, number=member).update(active_at=writer.now)


def _release_invalid_claim(writer: Writer) -> None:
    """Releases the desk's claim if its holder may no longer post the turn."""
    state = writer.state
    for desk in Desk.objects.filter(campaign=writer.campaign, poster__isnull=False).exclude(
        wanted=Desk.Wanted.PUBLISH
    ):
        if not may_post_turn(state, desk.poster):
            desk.poster, desk.revision = None, desk.revision + 1
            desk.save()
