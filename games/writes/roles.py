"""Who runs a campaign: co-GMs, handing it over, taking it on when its GM has gone, and leaving it."""

from accounts.models import User
from engine.commands import decide
from engine.commands.command import require_gm
from engine.commands.seats import RemoveMember, SetGm, TakeOn
from engine.commands.turn import may_post_turn
from engine.refusal import OutOfTurn, Refusal
from games.models import Application, Desk, Vacancy
from games.notices import notify
from games.pacing.vacancy import DAYS_OF_NOTICE, DAYS_OF_SILENCE, standing_of
from games.store.writer import Writer
from games.writes.acting import acting


def set_gm(user: User, campaign_id: int, name: str, *, is_gm: bool, hand_over: bool = False) -> None:
    """With `hand_over`, the user steps down in the same stroke."""
    with acting(user, campaign_id) as (writer, member):
        chosen = writer.roster.number_named(name)
        if is_gm and not writer.roster.has_account(chosen):
            raise Refusal(f"{writer.roster.name_of(chosen)} no longer has an account.")
        if writer.do(SetGm(member, chosen, is_gm)) and chosen != member:
            notify(
                writer,
                "seat",
                [chosen],
                "You are now a GM here." if is_gm else "You are no longer a GM here.",
            )
        if hand_over and member is not None:
            writer.do(SetGm(member, member, is_gm=False))
        _free_the_desk(writer)


def remove_member(user: User, campaign_id: int, name: str) -> None:
    with acting(user, campaign_id) as (writer, member):
        gone = writer.roster.number_named(name)
        writer.do(RemoveMember(member, gone))
        Application.objects.filter(campaign=writer.campaign, member=gone).delete()
        Vacancy.objects.filter(campaign=writer.campaign, member=gone).delete()
        _free_the_desk(writer)


def take_on(user: User, campaign_id: int) -> str:
    """Gives the GM notice first, since whoever takes a campaign on reads all of its secrets."""
    with acting(user, campaign_id) as (writer, member):
        facts = decide(writer.state, TakeOn(member or 0))
        standing, gms = standing_of(writer.campaign, writer.state, writer.now), writer.state.gms()
        if standing.may_be_taken:
            writer.append(facts)
            Vacancy.objects.filter(campaign=writer.campaign).delete()
            _free_the_desk(writer)
            others = (
                each for each in writer.state.members if each != member and writer.state.has_joined(each)
            )
            notify(writer, "seat", others, f"{user.username} has taken the campaign on as its GM.")
            return "You are now this campaign's GM."
        if standing.notice:
            raise OutOfTurn(
                f"The GM has {DAYS_OF_NOTICE} days to answer {writer.roster.name_of(standing.notice.member)}."
            )
        if not standing.is_silent:
            raise OutOfTurn(f"That needs a GM who has done nothing for {DAYS_OF_SILENCE} days.")
        Vacancy.objects.update_or_create(
            campaign=writer.campaign, defaults={"member": member, "asked_at": writer.now}
        )
        text = f"{user.username} may take the campaign on in {DAYS_OF_NOTICE} days, unless you act in it."
        notify(writer, "desk", gms, text)
        return f"The GM has been told. If nothing is heard in {DAYS_OF_NOTICE} days, take over here."


def still_here(user: User, campaign_id: int) -> None:
    """Anything that a GM does would answer a notice. This is for when there is nothing to do."""
    with acting(user, campaign_id) as (writer, member):
        require_gm(writer.state, member, "keep the campaign")


def _free_the_desk(writer: Writer) -> None:
    """A draft stays with nobody who could no longer have claimed it."""
    state = writer.state
    for desk in Desk.objects.filter(campaign=writer.campaign, poster__isnull=False).exclude(
        wanted=Desk.Wanted.PUBLISH
    ):
        if not may_post_turn(state, desk.poster):
            desk.poster, desk.revision = None, desk.revision + 1
            desk.save()
