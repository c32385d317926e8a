"""The links by which players claim the characters kept for them. They are signed, and not stored."""

from dataclasses import dataclass

from django.core import signing
from django.http import Http404
from django.urls import reverse

from engine.world.character import Character
from games.models import Campaign
from games.reads.reader import Reader, whole_state_of

SPENT = "This link has been used or replaced. Ask the GM for a new one."


@dataclass(frozen=True)
class Claim:
    campaign: Campaign
    character: Character
    mark: int


def _signer() -> signing.Signer:
    return signing.Signer(salt="claim a character", sep=".")


def claim_link(reader: Reader, character: int) -> str | None:
    """Returns the path of the character's claim link, or None if it is not kept for a player."""
    reader.require_gm("see a character's link")
    if not (mark := reader.state.seat(character).kept):
        return None
    return reverse("claim_by_link", args=[_signer().sign(f"{reader.campaign.pk}-{character}-{mark}")])


def open_claim(code: str) -> Claim:
    try:
        campaign_id, key, mark = map(int, _signer().unsign(code).split("-"))
    except signing.BadSignature:
        raise Http404("This link is not whole. Copy all of it, or ask the GM for a new one.") from None
    if campaign := Campaign.objects.filter(pk=campaign_id).first():
        state = whole_state_of(campaign)
        if state.seat(key).kept == mark and not state.characters[key].retired:
            return Claim(campaign, state.characters[key], mark)
    raise Http404(SPENT)
