"""Searching and filtering the campaigns that a visitor may know of."""

from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, reduce
from operator import add
from typing import Any

from django.contrib.postgres.search import SearchVector
from django.db.models import BooleanField, Count, ExpressionWrapper, F, Func, Min, Q, QuerySet, TextField
from django.db.models.functions import Coalesce, Lower

from engine.names import name_key
from games import limits
from games.models import Campaign
from games.reads.directory import readers
from games.reads.finding.kept_pace import post_gap, turn_gap
from games.reads.finding.listed import with_seats_left
from games.store import search_words
from games.store.roster import Visitor

STATUSES = {"recruiting": "Recruiting", "active": "Active", "finished": "Finished", "archived": "Archived"}
MOST_OFFERED = 100
_HAS_A_SEAT = Q(status="recruiting") & ~Q(access="private") & (Q(free_seats=None) | Q(seats_left__gt=0))


@dataclass(frozen=True)
class Wanted:
    """What someone is looking for. `expects` and `keeps` are the most days that a turn may take."""

    q: str = ""
    game: str = ""
    tag: str = ""
    status: str = ""
    ruleset: str = ""
    open_seats: bool = False
    expects: int | None = None
    keeps: int | None = None


@dataclass
class Directory:
    user: Visitor

    def matching(self, wanted: Wanted) -> QuerySet[Any]:
        """Those with an open seat come first, and then those with the latest post."""
        found = with_seats_left(self._with_status(wanted.status))
        conditions = (
            (wanted.game, Q(game__iexact=wanted.game)),
            (wanted.tag, Q(tags__contains=[name_key(wanted.tag)])),
            (wanted.ruleset, Q(ruleset=wanted.ruleset)),
            (wanted.open_seats, _HAS_A_SEAT),
            (wanted.expects, Q(days_a_turn__range=(1, wanted.expects))),
        )
        found = found.filter(*(condition for is_asked, condition in conditions if is_asked))
        if wanted.keeps:
            # It is shown to the nearest day, and a game that shows "a turn a day" must pass for one.
            longest = timedelta(days=wanted.keeps, hours=12)
            found = found.alias(gap=Coalesce(turn_gap(), post_gap())).filter(gap__lt=longest)
        if wanted.q.strip():
            found = _with_words(found, wanted.q)
        has_a_seat = ExpressionWrapper(_HAS_A_SEAT, BooleanField())
        return found.order_by(has_a_seat.desc(), F("last_post_at").desc(nulls_last=True), "-pk")

    def games(self) -> list[str]:
        """The games that are most played, in alphabetical order."""
        games = self._with_status("").exclude(game="").values(key=Lower("game"))
        counted = games.annotate(count=Count("*"), name=Min("game")).order_by("-count", "key")
        return sorted((each["name"] for each in counted[:MOST_OFFERED]), key=name_key)

    def tags(self) -> list[str]:
        """The tags that are most used, in alphabetical order."""
        tags = self._with_status("").values(tag=Func("tags", function="unnest", output_field=TextField()))
        counted = tags.annotate(count=Count("*")).order_by("-count", "tag")
        return sorted(each["tag"] for each in counted[:MOST_OFFERED])

    def _with_status(self, status: str) -> QuerySet[Campaign]:
        known = Campaign.objects.filter(~Q(access="private") | Q(pk__in=self._own_private))
        return known.filter(status=status) if status else known.exclude(status="archived")

    @cached_property
    def _own_private(self) -> list[int]:
        """Asks the viewer filter, since a guest or someone who has left is still on the roster.

        A game that is played alone is not one to find.
        """
        if not self.user.is_authenticated:
            return []
        rows = Campaign.objects.filter(access="private", member__user=self.user, sologame=None)
        return [each.campaign.pk for each in readers(self.user, [row.without_shelves() for row in rows])]


def _with_words(found: QuerySet[Any], words: str) -> QuerySet[Any]:
    """Searches the listings as a campaign's posts are searched. A word that is only begun is found too."""
    terms = search_words.terms(words)[: limits.SEARCH_TERMS]
    if not terms:
        return found.filter(title__icontains=words.strip())
    languages = search_words.configs(search_words.as_indexed(words))
    found = found.alias(stems=reduce(add, (SearchVector("listing_words", config=each) for each in languages)))
    for is_wanted, term in terms:
        has_it = Q(stems=search_words.query(term))
        begins_it = Q(listing_words__contains=f" {search_words.as_indexed(term)}")
        found = found.filter(has_it | begins_it if is_wanted else ~has_it)
    return found
