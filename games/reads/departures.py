"""What a user's campaigns would lose if the account were deleted."""

from django.urls import reverse

from accounts.forum import Departure, Obstacle
from accounts.models import User
from engine.commands.seats import owner_of
from engine.world.state import State
from games.models import Application, Member
from games.reads.directory import joined_by, readers
from games.reads.reader import Reader


def titles_of(user: User) -> list[str]:
    return [reader.state.title for reader in joined_by(user)]


def others_in(campaign_id: int, state: State, user: User) -> list[int]:
    """The other members who have joined and can still sign in."""
    members = Member.objects.filter(campaign_id=campaign_id, user__is_active=True).exclude(user=user)
    return [number for number in members.values_list("number", flat=True) if state.has_joined(number)]


def departure_of(user: User) -> Departure:
    effects, obstacles = [], []
    for reader in sorted(joined_by(user), key=lambda each: each.campaign.pk):
        state, key = reader.state, reader.campaign.pk
        others = others_in(key, state, user)
        if state.is_running and others and reader.viewer.is_gm and not any(map(state.is_gm, others)):
            obstacles.append(
                Obstacle(state.title, reverse("table", args=[key]), reverse("campaign_settings", args=[key]))
            )
        else:
            effects.append(f"{state.title}: {_what_happens(reader, others)}")
    applications = Application.objects.filter(user=user).select_related("campaign").order_by("pk")
    for reader in readers(user, [each.campaign for each in applications]):
        effects.append(f"{reader.state.title}: your request for a seat is withdrawn.")
    return Departure(effects, obstacles)


def _what_happens(reader: Reader, others: list[int]) -> str:
    state = reader.state
    if not state.is_running:
        return "it is over, and stays as it is."
    if not others:
        return "it ends, since nobody else is in it."
    sentences = ["you step down as a GM and leave." if reader.viewer.is_gm else "you leave."]
    for character in state.party():
        owner = owner_of(state, character)
        if owner == reader.member:
            sentences.append(f"{character.name} retires.")
        elif character.member == reader.member:
            sentences.append(f"{character.name} goes back to {reader.roster.name_of(owner)}.")
    return " ".join(sentences)
