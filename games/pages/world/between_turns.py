"""The front of the World section: the party at a glance, adjustments, called rolls and passing time."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from engine.consequence import SELF, ChangeMeter
from engine.durations import read_duration
from engine.effects.called_rolls import roll_example
from engine.reading.against import read_against
from engine.ruleset.lookup import ruleset_named
from engine.turn.rulings import Check
from games.pages.campaign_page import gm_page
from games.pages.world import choices
from games.pages.world.adjustment_forms import adjustment_forms, unsigned_amount
from games.pages.world.advancing import advance_forms
from games.pages.world.form import WorldForm, forms_page, lines_of, notice_of, one_of, short_text, some_of
from games.reads.reader import Reader
from games.reads.sheets import sheets_of
from games.writes import adjustments


class CallForm(WorldForm):
    prefix, title, button = "call", "Call for a roll", "Roll now"
    headings = {"loss": "What comes of it"}
    has_examples = True

    name = short_text("What for", "Dodge the rocks")
    dice = short_text("Dice", reads="roll")
    needs = forms.ChoiceField(choices=[("least", "At least"), ("most", "At most")])
    against = short_text("This number", "12, or Ogre's ac", required=False, reads="against")
    characters = some_of("Who rolls", required=False, help_text="With nobody ticked, the whole party.")
    loss = short_text("Those who fail lose", "1d6", required=False, reads="amount")
    meter = forms.ChoiceField(label="From", required=False)
    on_failure = lines_of("Anything else on a failure", "is prone for 1", reads="outcome")
    on_success = lines_of("On a success", "gains 1 Rope", reads="outcome")

    def prepare(self) -> None:
        self.offer("characters", choices.characters(self.state))
        self.fields["dice"].widget.attrs["placeholder"] = roll_example(self.state)
        self.offer("meter", meters := choices.meters(self.state.cast()))
        if not meters:
            del self.fields["loss"]

    def send(self, answers: dict[str, Any]) -> str:
        failure = [answers["on_failure"]]
        if answers.get("loss"):
            failure.insert(0, ChangeMeter(SELF, answers["meter"], unsigned_amount(answers["loss"], "-")))
        check = Check(answers["dice"], None, answers["needs"] == "most")
        check = read_against(self.state, check, answers["against"], None, None)
        name, who, success = answers["name"], answers["characters"], [answers["on_success"]]
        return notice_of(
            adjustments.call_for_roll(self.user, self.campaign_id, name, check, who, success, failure)
        )


class TimeForm(WorldForm):
    prefix, title, button = "time", "Let time pass", "Let it pass"
    intro = "Conditions and timers count down, meters regenerate and NPCs wander, as they would by rounds."

    rounds = short_text("How long", "two hours")
    scene = one_of("Where", required=False)

    def prepare(self) -> None:
        self.offer("scene", choices.scenes_if_split(self.state, "In every scene"))
        seconds = 60 // ruleset_named(self.state.ruleset).rounds_a_minute
        self.fields["rounds"].help_text = f"In rounds, minutes, hours or days. A round is {seconds} seconds."

    def send(self, answers: dict[str, Any]) -> str:
        rounds = read_duration(answers.pop("rounds"), ruleset_named(self.state.ruleset).rounds_a_minute)
        return notice_of(adjustments.pass_time(self.user, self.campaign_id, rounds, **answers))


@gm_page
def world(request: HttpRequest, reader: Reader) -> HttpResponse:
    shown = [CallForm(request, reader), TimeForm(request, reader), *adjustment_forms(request, reader)]
    shown += advance_forms(request, reader, reader.state.party())
    sheets = sheets_of(reader.state, reader.state.party())
    return forms_page(request, reader, "games/world/between_turns.html", shown, sheets=sheets)
