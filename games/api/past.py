"""The replay, a figure's history, the charts and the book."""

from typing import Any

from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from engine.history.figures import figures_of
from games.api.endpoint import PAGE_SIZE, Endpoint, Shape, list_of
from games.api.posts import Post, PostsEndpoint, Roll
from games.api.world.rooms import Door, Room, shown_doors, shown_rooms
from games.api.world.timers import Timer, shown_timers
from games.pages.past.book import book_response
from games.reads.past.moment import PASSER_BY, Moment, moment_at, undone_moment
from games.reads.past.series import Chart, charts_of, turns_between
from games.reads.past.why import SeenChange, SheetHistory
from games.reads.sheets import seen_character
from games.rendering.chips import shown_ruled_roll

MOST_SEQ = 2**31 - 1


class Eyes(Shape):
    seen_as = serializers.CharField(
        default="", allow_blank=True, help_text=f"For the GM: a member's username, or “{PASSER_BY}”."
    )


class PastSheet(Shape):
    id = serializers.IntegerField()
    name = serializers.CharField()
    room = serializers.IntegerField(allow_null=True)
    figures = serializers.DictField(child=serializers.CharField(), help_text='By key: "meter:health".')


class FigureDifference(Shape):
    character = serializers.IntegerField()
    figure = serializers.CharField()
    before = serializers.CharField(allow_blank=True)
    after = serializers.CharField(allow_blank=True)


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
    seq = serializers.IntegerField()
    turn = serializers.IntegerField()
    post = serializers.IntegerField(allow_null=True)
    before = serializers.CharField(allow_blank=True)
    after = serializers.CharField(allow_blank=True)
    cause = serializers.CharField()
    words = serializers.CharField(allow_blank=True, help_text="The action, or the GM's reason.")
    is_ruling = serializers.BooleanField()
    action_post = serializers.IntegerField(allow_null=True)
    rolls = Roll(many=True)
    notes = serializers.ListField(child=serializers.CharField())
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
    @extend_schema(parameters=[Eyes], responses=ReplayedTurn)
    def get(self, request: Request, campaign_id: int, turn: int) -> Response:
        """The end of a turn, and what had changed in it."""
        return self.replayed(moment_at(self.reader, turn, **self.query(Eyes)))

    def replayed(self, moment: Moment) -> Response:
        state, changes, viewer = moment.state, moment.changes, moment.eyes.viewer
        sheets = [
            {
                "id": c.id,
                "name": c.name,
                "room": c.room if c.room in state.rooms else None,
                "figures": figures_of(c),
            }
            for c in state.cast()
        ]
        return Response(
            {
                "turn": moment.number,
                "post": self.shown(moment.post),
                "sheets": sheets,
                "rooms": list(shown_rooms(state, viewer).values()),
                "doors": list(shown_doors(state, viewer).values()),
                "timers": list(shown_timers(state).values()),
                "journeys": [
                    {
                        "characters": [c.id for c in each.characters],
                        "rooms": [room and room.id for room in each.rooms],
                    }
                    for each in changes.journeys
                ],
                "differences": [
                    {
                        "character": sheet.character.id,
                        "figure": d.figure,
                        "before": d.before,
                        "after": d.after,
                    }
                    for sheet in changes.sheets
                    for d in sheet.differences
                ],
                "news": changes.world,
            }
        )


class UndoneTurn(Replay):
    @extend_schema(parameters=[Eyes], responses=ReplayedTurn)
    def get(self, request: Request, campaign_id: int, post_id: int) -> Response:
        """The end of a turn that a retcon undid, by its turn post."""
        return self.replayed(undone_moment(self.reader, post_id, **self.query(Eyes)))


class SheetFigures(Endpoint):
    @extend_schema(responses=Figures)
    def get(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Every figure that the sheet has or had, by key."""
        return Response(
            {"figures": SheetHistory(self.reader, seen_character(self.reader, character_id)).figures}
        )


class Why(Endpoint):
    @extend_schema(parameters=[WhichFigure], responses=list_of(FigureChange))
    def get(self, request: Request, campaign_id: int, character_id: int) -> Response:
        """Each change of one figure, newest first."""
        history, query = (
            SheetHistory(self.reader, seen_character(self.reader, character_id)),
            self.query(WhichFigure),
        )
        found = history.changes(history.figure_named(query["figure"]), query["before"], PAGE_SIZE + 1)
        page, following = found[:PAGE_SIZE], None
        if len(found) > PAGE_SIZE:
            following = replace_query_param(request.build_absolute_uri(), "before", page[-1].row.seq)
        return Response({"results": [_shown_change(each) for each in page], "next": following})


def _shown_change(change: SeenChange) -> dict[str, Any]:
    row, reason = change.row, change.reason
    return {
        "seq": row.seq,
        "turn": row.turn,
        "post": change.post,
        "before": row.before,
        "after": row.after,
        "cause": reason.cause,
        "words": reason.words,
        "is_ruling": reason.is_ruling,
        "action_post": reason.action_post,
        "rolls": [shown_ruled_roll(each) for each in reason.rolls],
        "notes": reason.notes,
        "undone_by": change.undone_by,
    }


class Charts(Endpoint):
    @extend_schema(parameters=[WhatToChart], responses=AllCharts)
    def get(self, request: Request, campaign_id: int) -> Response:
        query = self.query(WhatToChart)
        found = charts_of(
            self.reader, turns_between(self.reader, query["first"], query["last"]), query["character"]
        )

        def shown(chart: Chart) -> dict[str, Any]:
            lines = [
                {
                    "name": each.name,
                    "values": [str(each.values[t]) if t in each.values else None for t in found.turns],
                }
                for each in chart.series.values()
            ]
            return {"title": chart.title, "lines": lines}

        meters = [shown(each) for each in found.meters]
        return Response({"turns": found.turns, "meters": meters, "karma": found.karma and shown(found.karma)})


class TheBook(Endpoint):
    @extend_schema(parameters=[WhatToPrint], responses={(200, "text/html"): OpenApiTypes.STR})
    def get(self, request: Request, campaign_id: int) -> StreamingHttpResponse:
        """The story as one HTML file."""
        return book_response(request._request, self.reader, **self.query(WhatToPrint))
