"""The replay, a figure's history, the charts and the book."""

from collections.abc import Sequence

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework import serializers

from engine.history.figures import Difference, figures_of
from games.api.endpoint import PAGE_SIZE, Endpoint, operation
from games.api.posts import Post, PostsEndpoint, Roll
from games.api.shapes import Page, Shape, Shown, Values, list_of
from games.api.world.rooms import Door, Room, shown_doors, shown_rooms
from games.api.world.timers import Timer, shown_timers
from games.reads.past.book import book_response
from games.reads.past.moment import PASSER_BY, Moment, moment_at, undone_moment
from games.reads.past.series import Chart, charts_of, turns_between
from games.reads.past.why import Reason, SeenChange, SheetHistory
from games.reads.sheets import seen_character
from games.rendering.chips import shown_ruled_roll

MOST_SEQ = 2**31 - 1


class SeenAs(Shape):
    seen_as = serializers.CharField(
        default="", allow_blank=True, help_text=f"For the GM: a member's username, or “{PASSER_BY}”."
    )


class PastSheet(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    room = serializers.IntegerField(allow_null=True)
    figures = serializers.DictField(child=serializers.CharField(), help_text='By key: "meter:health".')


class FigureDifference(Shape):
    struct = Difference
    character = serializers.IntegerField()


class Journey(Shape):
    characters = serializers.ListField(child=serializers.IntegerField())
    rooms = serializers.ListField(
        child=serializers.IntegerField(allow_null=True), help_text="Null is unknown."
    )


class ReplayedTurn(Shape):
    turn = serializers.IntegerField()
    post = Post()
    sheets = PastSheet(many=True)
    rooms = Room(many=True)
    doors = Door(many=True)
    timers = Timer(many=True)
    journeys = Journey(many=True)
    differences = FigureDifference(many=True)
    news = serializers.ListField(
        child=serializers.CharField(), help_text="Of the cast, the map and the timers."
    )


class WhichFigure(Shape):
    figure = serializers.CharField(help_text="Its key, or its name alone.")
    before = serializers.IntegerField(
        min_value=0, max_value=MOST_SEQ, default=None, help_text="Only those with a lower seq."
    )


class Figures(Shape):
    figures = serializers.DictField(
        child=serializers.CharField(allow_blank=True), help_text="A former one is empty."
    )


class FigureChange(Shape):
    struct = Reason
    only = ["cause", "words", "is_ruling", "action_post", "notes"]
    help_texts = {"words": "The action, or the GM's reason."}
    seq = serializers.IntegerField()
    turn = serializers.IntegerField()
    post = serializers.IntegerField(allow_null=True)
    before = serializers.CharField()
    after = serializers.CharField()
    rolls = Roll(many=True)
    undone_by = serializers.IntegerField(allow_null=True, help_text="The post of the retcon that undid it.")


class Stretch(Shape):
    first = serializers.IntegerField(
        min_value=0, max_value=MOST_SEQ, default=None, help_text="The first turn."
    )
    last = serializers.IntegerField(min_value=0, max_value=MOST_SEQ, default=None, help_text="The last turn.")


class WhatToChart(Stretch):
    character = serializers.IntegerField(default=None, help_text="By default the party, and karma.")


class WhatToPrint(Stretch):
    mechanics = serializers.BooleanField(default=False, help_text="With rolls, outcomes and status blocks.")


class ChartLine(Shape):
    name = serializers.CharField()
    values = serializers.ListField(
        child=serializers.CharField(allow_null=True), help_text="Exact, one for each of `turns`."
    )


class OneChart(Shape):
    title = serializers.CharField()
    lines = ChartLine(many=True)


class AllCharts(Shape):
    turns = serializers.ListField(child=serializers.IntegerField(), help_text="A long stretch is sampled.")
    meters = OneChart(many=True)
    karma = OneChart(allow_null=True)


class Replay(PostsEndpoint):
    @operation(query=SeenAs, answer=ReplayedTurn)
    def get(self, campaign_id: int, turn: int) -> Values:
        """The end of a turn, and what had changed in it."""
        return self.replayed(moment_at(self.reader, turn, **self.query))

    def replayed(self, moment: Moment) -> Values:
        state, changes, viewer = moment.state, moment.changes, moment.seen_as.viewer
        return {
            "turn": moment.number,
            "post": self.shown(moment.post),
            "sheets": [
                Shown(each, room=each.room if each.room in state.rooms else None, figures=figures_of(each))
                for each in state.cast()
            ],
            "rooms": shown_rooms(state, viewer).values(),
            "doors": shown_doors(state, viewer).values(),
            "timers": shown_timers(state).values(),
            "journeys": [
                {
                    "characters": [each.id for each in journey.characters],
                    "rooms": [room and room.id for room in journey.rooms],
                }
                for journey in changes.journeys
            ],
            "differences": [
                Shown(each, character=sheet.character.id)
                for sheet in changes.sheets
                for each in sheet.differences
            ],
            "news": changes.world,
        }


class UndoneTurn(Replay):
    @operation(query=SeenAs, answer=ReplayedTurn)
    def get(self, campaign_id: int, post_id: int) -> Values:
        """The end of a turn that a retcon undid, by its turn post."""
        return self.replayed(undone_moment(self.reader, post_id, **self.query))


class SheetFigures(Endpoint):
    @operation(answer=Figures)
    def get(self, campaign_id: int, character_id: int) -> Values:
        """Every figure that the sheet has or had, by key."""
        return {"figures": SheetHistory(self.reader, seen_character(self.reader, character_id)).figures}


class Why(Endpoint):
    @operation(query=WhichFigure, answer=list_of(FigureChange))
    def get(self, campaign_id: int, character_id: int) -> Page:
        """Each change of one figure, newest first."""
        history = SheetHistory(self.reader, seen_character(self.reader, character_id))
        figure = history.figure_named(self.query["figure"])
        changes = history.changes(figure, self.query["before"], PAGE_SIZE + 1)
        return self.paged([_shown_change(each) for each in changes], "seq", "before")


def _shown_change(change: SeenChange) -> Shown:
    row, reason = change.row, change.reason
    return Shown(
        reason,
        seq=row.seq,
        turn=row.turn,
        post=change.post,
        before=row.before,
        after=row.after,
        rolls=[shown_ruled_roll(each) for each in reason.rolls],
        undone_by=change.undone_by,
    )


def _shown_chart(chart: Chart, turns: Sequence[int]) -> Shown:
    lines = [Shown(each, values=[each.values.get(turn) for turn in turns]) for each in chart.series.values()]
    return Shown(chart, lines=lines)


class Charts(Endpoint):
    @operation(query=WhatToChart, answer=AllCharts)
    def get(self, campaign_id: int) -> Values:
        query = self.query
        turns = turns_between(self.reader, query["first"], query["last"])
        found = charts_of(self.reader, turns, query["character"])
        return {
            "turns": found.turns,
            "meters": [_shown_chart(each, found.turns) for each in found.meters],
            "karma": found.karma and _shown_chart(found.karma, found.turns),
        }


class TheBook(Endpoint):
    @operation(query=WhatToPrint, responses={(200, "text/html"): OpenApiTypes.STR})
    def get(self, campaign_id: int) -> StreamingHttpResponse:
        """The story as one HTML file."""
        return book_response(self.request._request, self.reader, **self.query)
