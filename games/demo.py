"""The demo's campaigns: each ruleset's `demo.toml`, played through the real write path."""

import tomllib
from dataclasses import dataclass
from typing import Any

from django.db import transaction

from accounts.models import User
from engine.events.forum import MAIN_TEXT
from engine.reading.composer import understand
from engine.ruleset.lookup import installed
from engine.world.thread import GAME
from games.composing.new_post import NewPost
from games.composing.readings import readings_of_post
from games.models import Campaign, DemoCampaign, Schedule
from games.reads.reader import reader_of
from games.reads.seating.line import WantedCharacter
from games.store.roster import Roster
from games.writes import campaigns, desk, posts, resolving
from games.writes.seats import ask_for_seat

GM = "the GM"


@dataclass(frozen=True)
class Demo:
    """A campaign, its accounts by the part that each plays, and any part that it `invites` a newcomer to."""

    campaign: Campaign
    accounts: dict[str, User]
    invites: dict[str, str]


@transaction.atomic
def demo_campaigns() -> list[Demo]:
    """Returns the demo's campaigns, and makes any that is missing."""
    made = {each.campaign.ruleset: each.campaign for each in DemoCampaign.objects.order_by("-pk")}
    gm, demos = None, []
    scripts = {name: tomllib.loads(each.demo.decode()) for name, each in installed().items() if each.demo}
    for ruleset, script in scripts.items():
        campaign = made.get(ruleset) or _play(ruleset, script, gm or _new_account("demo-gm"))
        # The demo's own accounts joined first. Anyone who has joined since is real, and gets no link.
        members = zip([GM, *script["cast"]], Roster.of(campaign.pk).members.values(), strict=False)
        accounts = {part: each.user for part, each in members if each.user and each.user.is_active}
        demos.append(Demo(campaign, accounts, script.get("invites", {})))
        gm = accounts.get(GM)
    return demos


def _new_account(name: str) -> User:
    """Creates an account. It never reuses one, since its sign-in link is about to be printed."""
    similar = User.objects.filter(username__istartswith=name).values_list("username", flat=True)
    taken = {each.lower() for each in similar}
    names = (name, *(f"{name}{number}" for number in range(2, len(taken) + 2)))
    return User.objects.create_user(next(each for each in names if each not in taken))


def _play(ruleset: str, script: dict[str, Any], gm: User) -> Campaign:
    if "adventure" in script:
        campaign = campaigns.start_from_scenario(gm, installed()[ruleset].adventures[script["adventure"]])
    elif "scenario" in script:
        campaign = campaigns.start_from_scenario(gm, script["scenario"].encode())
    else:
        campaign = campaigns.start_campaign(gm, script["title"], ruleset)
    campaigns.change_campaign(gm, campaign.pk, None, {"open_table": True})
    DemoCampaign.objects.create(campaign=campaign)
    users = {GM: gm} | {name: _new_account(f"demo-{name.lower()}") for name in script["cast"]}
    prepared = {each.name: each.id for each in reader_of(gm, campaign.pk).state.party()}
    cast = {}
    for name, stats in script["cast"].items():
        wanted = WantedCharacter(name, stats, claims=prepared.get(name))
        cast[name] = ask_for_seat(users[name], campaign.pk, wanted).character or 0
    for step in script["steps"]:
        user = users[step.get("by", GM)]
        if "turn" in step:
            deeds = {cast[name]: text for name, text in step.get("deeds", {}).items()}
            _publish(user, campaign, deeds | {MAIN_TEXT: step["turn"]})
        else:
            _post(user, campaign, step)
    if "invites" in script:
        # The newcomer's post is the last of its turn, and they see the turn told without a GM's help.
        Schedule.objects.create(campaign=campaign, close_when_ready=True, on_deadline=Schedule.Then.PUBLISH)
    return campaign


def _post(user: User, campaign: Campaign, step: dict[str, Any]) -> None:
    """The action is read from the prose, or is the first of `tries` that can be done.

    The dice are really rolled, so there may be none, and then nothing is posted.
    """
    text, reader, chosen = step["post"], reader_of(user, campaign.pk), None
    if step.get("is_deed"):
        found = readings_of_post(reader.state, reader.member, reader.own_characters[0].id, text)
        if not (chosen := found.readings[0].action):
            return
    if "tries" in step:
        character = reader.own_characters[0].id
        readings = {each: understand(reader.state, reader.member, character, each) for each in step["tries"]}
        action = next((each for each, read in readings.items() if read.move and not read.refusal), None)
        if action is None:
            return
        text += f"\n\n[action]{action}[/action]"
    posts.write_post(user, campaign.pk, NewPost(text, step.get("thread", GAME), action=chosen))


def _publish(user: User, campaign: Campaign, narration: dict[int, str]) -> None:
    campaign.refresh_from_db()
    desk.resolve_turn(user, campaign.pk, campaign.turn, publish=True, narration=narration)
    resolving.work_on_turn(campaign.pk, campaign.turn_seq)
