"""Starting or setting up a quest, and voting with one press."""

from collections.abc import Iterable

from django.db import transaction

from accounts.models import User
from engine.commands.campaign import FIRST_MEMBER
from engine.commands.cast import AddCharacter
from engine.commands.quests import Steer
from engine.commands.threads import ChangeThread
from engine.refusal import OutOfTurn, Refusal
from engine.ruleset.lookup import installed
from engine.world.thread import GAME
from games import markup
from games.composing.new_post import NewPost
from games.models import Campaign
from games.writes.acting import acting
from games.writes.campaigns import start_campaign
from games.writes.posts import Posted, add_post, write_post


@transaction.atomic
def start_quest(user: User, title: str, hero: str, opening: str, options: Iterable[str]) -> Campaign:
    """Starts a campaign under the usual rules, with a hero whom anyone may vote for and a first post."""
    campaign = start_campaign(user, title, next(name for name, each in installed().items() if each.is_usual))
    with acting(user, campaign.pk) as (writer, _):
        writer.do(AddCharacter(FIRST_MEMBER, hero))
    set_quest(user, campaign.pk, writer.state.party()[0].id, readers_vote=True)
    offered = "\n".join(f"[ ] {markup.literal(each.strip())}" for each in options if each.strip())
    if text := f"{opening}\n\n{offered}".strip():
        write_post(user, campaign.pk, NewPost(text, character=None))
    return campaign


def set_quest(user: User, campaign_id: int, character: int | None, readers_vote: bool | None) -> None:
    """Has the readers steer `character`, or nobody. `readers_vote` lets anyone post in the game thread."""
    with acting(user, campaign_id) as (writer, member):
        writer.do(Steer(member, character))
        if readers_vote is not None:
            writer.do(ChangeThread(member, GAME, {"readers_post": readers_vote}, has_open_posts=True))


def post_vote(user: User, campaign_id: int, turn: int | None, text: str) -> Posted:
    """Posts a vote for an option of `turn`. Each line of `text` after the first is a detail."""
    lines = [markup.literal(line) for line in markup.tidy(text).splitlines()]
    with acting(user, campaign_id, rate="post") as (writer, _):
        if not lines:
            raise Refusal("Choose what to vote for.")
        if (turn, "open") != (writer.state.turn.number, writer.state.turn.phase):
            raise OutOfTurn("That turn's vote has closed, so nothing was posted.")
        return add_post(writer, user, NewPost("[X] " + "\n-[X] ".join(lines), character=None))
