"""Ends a campaign when its last member's account is deleted."""

from accounts.models import User
from engine.commands.campaign import ChangeCampaign
from games.appending.notices import notify
from games.appending.writer import Writer
from games.models import Application, Campaign, Member
from games.reads.departures import others_in
from games.writes.acting import writing


def lock_campaigns(user: User) -> None:
    """Locks all of the user's campaigns, in order, until the transaction ends."""
    own = Campaign.objects.filter(pk__in=Member.objects.filter(user=user).values("campaign"))
    list(own.order_by("pk").select_for_update(no_key=True).values_list("pk"))


def end_abandoned_campaigns(instance: User, **_: object) -> None:
    """Ends each running campaign that is left with nobody."""
    for member in Member.objects.filter(user=instance).order_by("campaign_id"):
        with writing(member.campaign_id, even_archived=True) as writer:
            state = writer.state
            is_playing = state.is_running and state.has_joined(member.number)
            if is_playing and not others_in(member.campaign_id, state, instance):
                _end(writer, member.number)


def _end(writer: Writer, last_member: int) -> None:
    line = Application.objects.filter(campaign=writer.campaign)
    waiting = line.exclude(member=last_member).values_list("member", flat=True)
    notify(writer, "seat", waiting, "The campaign has ended, so there will be no seat.")
    line.delete()
    writer.do(ChangeCampaign(writer.state.gms()[0], options={"status": "finished"}))
