"""Lifting the veil at a campaign's end."""

from django.db.models import Q

from accounts.models import User
from engine.commands.retcon import LiftVeil
from engine.events.campaign import MemberJoined
from engine.events.seat import RoleChanged
from games.appending.writer import Writer
from games.models import Event, TurnSeeds
from games.store.logged_events import read_events
from games.writes.acting import acting_as_gm


def lift_veil(user: User, campaign_id: int) -> None:
    """Lifts the veil, which opens the GM's secrets and the seeds. Repeating it is harmless."""
    with acting_as_gm(user, campaign_id, "lift the veil") as (writer, member):
        rows = TurnSeeds.objects.filter(campaign=writer.campaign).order_by("turn_seq")
        seeds = {seq: bytes(secret) for seq, secret in rows.values_list("turn_seq", "secret")}
        writer.do(LiftVeil(member, _only_ever_gms(writer), writer.seeds.public, seeds))


def _only_ever_gms(writer: Writer) -> list[int]:
    """Returns past and present GMs, except any who shared a secret with only the GMs as a player."""
    log = Event.objects.filter(campaign=writer.campaign)
    gms: set[int] = set()
    # Each member's spells as anything but a GM, as the seqs between which they lie. None is still going on.
    spells: dict[int, list[tuple[int, int | None]]] = {}
    for seq, body in read_events(log.filter(type__in=("member_joined", "role_changed"))):
        assert isinstance(body.event, MemberJoined | RoleChanged)
        own = spells.setdefault(body.event.member, [(0, None)])
        is_playing = own[-1][1] is None
        if body.event.role == "gm" and is_playing:
            gms.add(body.event.member)
            own[-1] = own[-1][0], seq
        elif body.event.role != "gm" and not is_playing:
            own.append((seq, None))

    def has_whispers(member: int) -> bool:
        playing = Q()
        for start, end in spells[member]:
            playing |= Q(seq__range=(start, end or writer.campaign.seq))
        secrets = log.filter(playing, audience__contains=[member], audience__contained_by=list(gms))
        return secrets.filter(type__in=("text_written", "action_declared")).exists()

    return [each for each in gms if not has_whispers(each)]
