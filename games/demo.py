"""The demo campaign: a short piece of fiction, played through the real write path."""

import tomllib
from importlib.resources import files
from typing import Any

from django.db import transaction

from accounts.models import User
from engine.events.forum import MAIN_TEXT
from games.models import Campaign, DemoCampaign
from games.store.roster import Roster
from games.writes import campaigns, characters, desk, posts, resolving
from games.writes.new_post import NewPost

GM = "the GM"


def demo_campaign() -> tuple[Campaign, dict[str, User]]:
    """The campaign, made if need be, and the account behind each part in it."""
    script = tomllib.loads((files("games") / "demo.toml").read_text(encoding="utf-8"))
    made = DemoCampaign.objects.first()
    campaign = made.campaign if made else _play(script)
    # The demo's own accounts joined first. Anyone who has joined since is real, and gets no link.
    members = zip([GM, *script["cast"]], Roster.of(campaign.pk).members.values(), strict=False)
    return campaign, {part: member.user for part, member in members if member.user and member.user.is_active}


def _new_account(name: str) -> User:
    """Never an existing one: its sign-in link is about to be printed."""
    taken = {
        each.lower()
        for each in User.objects.filter(username__istartswith=name).values_list("username", flat=True)
    }
    names = (name, *(f"{name}{number}" for number in range(2, len(taken) + 2)))
    return User.objects.create_user(next(each for each in names if each not in taken))


@transaction.atomic
def _play(script: dict[str, Any]) -> Campaign:
    users = {part: _new_account(f"demo-{part.split()[-1].lower()}") for part in (GM, *script["cast"])}
    campaign = campaigns.start_campaign(users[GM], script["title"], script["ruleset"])
    DemoCampaign.objects.create(campaign=campaign)
    cast = {
        name: characters.add_character(users[name], campaign.pk, name, stats).character or 0
        for name, stats in script["cast"].items()
    }
    for step in script["steps"]:
        user = users[step.get("by", GM)]
        if "post" in step:
            posts.write_post(user, campaign.pk, NewPost(step["post"], step.get("thread", "game")))
            continue
        campaign.refresh_from_db()
        narration = {cast[name]: text for name, text in step.get("deeds", {}).items()} | {
            MAIN_TEXT: step["turn"]
        }
        desk.resolve_turn(user, campaign.pk, campaign.turn, publish=True, narration=narration)
        resolving.work_on_turn(campaign.pk, campaign.turn_seq)
    return campaign
