"""Resolves the turns of several campaigns, each by itself, so that one refusal holds up no other."""

from collections.abc import Sequence
from typing import NamedTuple

from django.http import Http404

from accounts.models import User
from engine.refusal import Refusal
from games.writes.desk import resolve_turn


class ListedTurn(NamedTuple):
    campaign: int
    turn: int
    publish: bool = False
    draft: str = ""


def resolve_many(user: User, turns: Sequence[ListedTurn]) -> list[str]:
    """Resolves each turn, and returns why each was refused, or "" where it was not."""

    def refusal_of(each: ListedTurn) -> str:
        try:
            resolve_turn(user, each.campaign, each.turn, publish=each.publish, draft=each.draft)
        except (Refusal, Http404) as refusal:
            return str(refusal)
        return ""

    # In one order, so that two callers who hold their locks to the end cannot deadlock.
    refusals = {each: refusal_of(each) for each in sorted(turns)}
    return [refusals[each] for each in turns]
