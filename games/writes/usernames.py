"""Keeps a user's name the same in every campaign, and from passing for anyone else's."""

from django.core.exceptions import ValidationError

from accounts.models import User
from engine.names import name_key
from games.appending.projector import rebuild_later
from games.models import Campaign, Member
from games.reads.directory import readers
from games.reads.reader import Reader
from games.writes.placeholders import rename_clashing_placeholders


def check_name(user: User, name: str) -> None:
    """Refuses a name that clashes in the user's campaigns. Hidden names are ignored, so none leaks."""
    for reader in readers(user, list(Campaign.objects.filter(member__user=user).order_by("pk"))):
        has_company = any(each.user_id not in (None, user.pk) for each in reader.roster.members.values())
        if has_company and name_key(name) in map(name_key, _names_of_others(reader)):
            raise ValidationError(
                f"In {reader.state.title}, a whisper to “{name}” is meant for someone else. "
                "Choose another name."
            )


def _names_of_others(reader: Reader) -> list[str]:
    state, own = reader.state, reader.member
    names = ["everyone"] if reader.viewer.is_gm else ["everyone", "gm", "dm"]
    names += [each.name for each in reader.roster.members.values() if each.number != own]
    names += [each.name for each in state.characters.values() if each.member != own]
    return names + [each.name for each in state.scenes.values()]


def follow_name(user: User) -> None:
    """Gives the user's members their new username, and renders their campaigns' posts again."""
    rename_clashing_placeholders(user, created=True)
    renamed = Member.objects.filter(user=user).exclude(name=user.username)
    campaign_ids = list(renamed.values_list("campaign_id", flat=True))
    renamed.update(name=user.username)
    for campaign_id in campaign_ids:
        rebuild_later(campaign_id)
