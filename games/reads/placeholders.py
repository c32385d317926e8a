"""A campaign's placeholders, for its GM and for whoever is offered one."""

from dataclasses import dataclass

from django.utils import timezone

from engine.world.audience import STRANGER
from engine.world.state import State
from engine.world.viewer_filter import seen_by
from games.models import Handover, Member
from games.reads.reader import Reader, whole_state_of


@dataclass
class Placeholder:
    name: str
    is_gm: bool
    characters: list[str]
    handover: Handover | None


def placeholders_of(reader: Reader) -> list[Placeholder]:
    reader.require_gm("see the links to placeholders")
    offers = Handover.objects.filter(member__campaign=reader.campaign, expires_at__gt=timezone.now())
    by_member = {each.member_id: each for each in offers}
    return [
        _placeholder(reader.state, each, by_member.get(each.pk))
        for each in reader.roster.members.values()
        if each.is_placeholder and each.number in reader.state.members
    ]


def offered(handover: Handover) -> Placeholder:
    return _placeholder(
        seen_by(STRANGER, whole_state_of(handover.member.campaign)), handover.member, handover
    )


def _placeholder(state: State, member: Member, handover: Handover | None) -> Placeholder:
    characters = [each.name for each in state.played_by(member.number)]
    return Placeholder(member.name, state.is_gm(member.number), characters, handover)
