"""The desk: reading it, ruling on a turn and resolving it."""

import msgspec
from rest_framework import serializers

from engine.events.forum import MAIN_TEXT
from engine.play import telling
from games.api.endpoint import Endpoint, operation
from games.api.history import State, shown_state
from games.api.posts import Roll
from games.api.rulings import RulingsField, on_current_action
from games.api.shapes import Body, Notice, Page, Shape, Shown, Text, Values, list_of
from games.reads.desk import DeskView
from games.reads.desk_rows import DeskRow, DraftLine
from games.reads.directory import desks_of
from games.rendering.chips import shown_ruled_roll
from games.writes import desk
from games.writes.many_turns import ListedTurn, resolve_many


class Resolve(Body):
    publish = serializers.BooleanField(default=False, help_text="Without it, a draft.")
    narration = Text(required=False)
    narrations = serializers.DictField(
        child=Text(), required=False, help_text="Of each action, by character id."
    )
    rulings = RulingsField(
        required=False,
        help_text="For the GM. They replace the turn's earlier rulings, but for its carried rows.",
    )
    draft = serializers.CharField(required=False, help_text="A draft's key: publish that draft, or nothing.")
    take_over = serializers.BooleanField(default=False, help_text="For the GM: take another member's claim.")

    def validate(self, attrs: Values) -> Values:
        by_character = attrs.pop("narrations", {})
        sections = {
            serializers.IntegerField().run_validation(key): text for key, text in by_character.items()
        }
        if "narration" in attrs:
            sections[MAIN_TEXT] = attrs["narration"]
        return attrs | {"narration": sections}


class Accepted(Notice):
    turn = serializers.IntegerField()


class Line(Shape):
    struct = telling.Line
    only = ["text", "succeeded", "override", "key"]
    help_texts = {"key": "Names a consequence, for a ruling's `changes`."}
    kind = serializers.CharField()
    html = serializers.CharField()
    roll = Roll(allow_null=True)


class Row(Shape):
    character = serializers.IntegerField()
    name = serializers.CharField()
    action = serializers.CharField(
        allow_blank=True, help_text="Names this very action, for a ruling's `action`."
    )
    text = serializers.CharField(allow_blank=True)
    passed = serializers.BooleanField()
    question = serializers.CharField(allow_blank=True)
    queued = serializers.ListField(
        child=serializers.CharField(allow_blank=True), help_text="Later actions from free play, in order."
    )
    lines = Line(many=True)


class DeskSummary(Shape):
    campaign = serializers.IntegerField()
    turn = serializers.IntegerField()
    phase = serializers.ChoiceField(["open", "closed"])
    missing = serializers.ListField(child=serializers.IntegerField())
    claimed_by = serializers.CharField(allow_null=True)
    draft = serializers.CharField(allow_null=True, help_text="The draft's key, once a fresh one is ready.")
    problem = serializers.CharField(allow_blank=True)


class Desk(DeskSummary):
    rows = Row(many=True)
    free_play = Row(many=True)
    upkeep = Line(many=True)
    rulings = RulingsField()
    narration = serializers.DictField(
        child=serializers.CharField(), help_text="By character id; 0 is the turn's."
    )
    before = State()
    after = State(allow_null=True)


class OneOfMany(Body):
    struct = ListedTurn
    draft = serializers.CharField(default="")


class Many(Body):
    turns = serializers.ListField(child=OneOfMany(), max_length=200)


class ManyAccepted(Shape):
    refusals = serializers.ListField(
        child=serializers.CharField(allow_blank=True), help_text="Empty if accepted."
    )


def _summary(view: DeskView) -> Values:
    state = view.reader.state
    return {
        "campaign": view.reader.campaign.pk,
        "turn": state.turn.number,
        "phase": state.turn.phase,
        "missing": [each.id for each in state.missing()],
        "claimed_by": view.holder or None,
        "draft": view.key or None,
        "problem": view.problem,
    }


def _line(each: DraftLine) -> Shown:
    line = each.line
    roll = line.rolled and shown_ruled_roll(line.rolled)
    return Shown(line, html=each.html, roll=roll, key="" if each.change is None else line.key)


def _row(row: DeskRow) -> Shown:
    return Shown(
        row,
        character=row.character.id,
        name=row.character.name,
        action=row.key,
        passed=row.action is not None and row.action.passed,
        lines=[_line(each) for each in row.lines],
    )


class TurnDesk(Endpoint):
    @operation(answer=Desk)
    def get(self, campaign_id: int, turn: int) -> Values:
        """The desk of the turn in play, for those who may post it."""
        view, roster = DeskView(self.reader), self.reader.roster
        desk.require_in_play(self.reader.state.turn.number, turn)
        return _summary(view) | {
            "rows": [_row(each) for each in view.rows],
            "free_play": [_row(each) for each in view.waiting_in_free_play],
            "upkeep": [_line(each) for each in view.upkeep],
            "rulings": view.rulings,
            "narration": view.narration,
            "before": shown_state(turn, self.reader.state, roster, self.reader.viewer),
            "after": view.after and shown_state(turn, view.after, roster, self.reader.viewer),
        }


class ResolveTurn(Endpoint):
    @operation(body=Resolve, answer=Accepted, status=202)
    def post(self, campaign_id: int, turn: int) -> Values:
        """Closes and claims the turn, and hands it to a worker. Repeating it is harmless."""
        body = self.body
        if rulings := body.get("rulings"):
            rows = {key: on_current_action(self.reader.state, key, row) for key, row in rulings.rows.items()}
            body["rulings"] = msgspec.structs.replace(rulings, rows=rows)
        notice = desk.resolve_turn(self.user, campaign_id, turn, **body)
        return {"turn": turn, "notice": notice}


class Claim(Endpoint):
    @operation()
    def delete(self, campaign_id: int, turn: int) -> None:
        """Leaves the closed turn for someone else to post."""
        desk.release_claim(self.user, campaign_id, turn)


class MyDesks(Endpoint):
    @operation(answer=list_of(DeskSummary), operation_id="desks_list")
    def get(self) -> Page:
        """The turn in play of each campaign that the caller runs."""
        user = self.request.user
        views = desks_of(user) if user.is_authenticated else []
        return Page(_summary(view) for view in views)

    @operation(body=Many, answer=ManyAccepted, status=202)
    def post(self) -> Values:
        """Closes or publishes several turns. One that is refused holds up no other."""
        turns = [ListedTurn(**each) for each in self.body["turns"]]
        return {"refusals": resolve_many(self.user, turns)}
