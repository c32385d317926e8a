"""The GM's page of timers."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from accounts.access import SignedInRequest
from engine.consequence import PARTY, ChangeMeter
from engine.reading.consequences.writing import write_consequence
from engine.world.timer import Timer
from games.pages.campaign_page import button, gm_page
from games.pages.world import choices
from games.pages.world.adjustment_forms import unsigned_amount
from games.pages.world.form import WorldForm, forms_page, lines_of, notice_of, one_of, short_text, tick
from games.reads.reader import Reader
from games.reads.timers import known_timers
from games.writes import timers


class TimerForm(WorldForm):
    prefix, title, button = "timer", "Start a timer", "Start it"
    headings = {"loss": "When it runs out"}
    has_examples = True

    name = short_text("Name", "The roof falls")
    length = short_text("Length", "3, or 1d4", reads="amount")
    counts = forms.ChoiceField(
        label="Counted in",
        choices=[
            ("rounds", "Rounds"),
            ("turns", "Single characters' turns"),
            ("ticks", "Ticks: a clock that you fill"),
        ],
    )
    scene = one_of("Scene", required=False)
    hidden = tick("Hide it from the players")
    repeats = tick("Start it again each time it runs out")
    loss = short_text("The party loses", "1d6", required=False, reads="amount")
    meter = forms.ChoiceField(label="From", required=False)
    then = lines_of(
        "What else happens",
        "reveal Ogre",
        help_text="Optional. Players never see this in advance.",
        reads="consequences",
    )

    def prepare(self) -> None:
        self.is_open = True
        self.offer("scene", choices.scenes_if_split(self.state, "Where the party is"))
        self.offer("meter", meters := choices.meters(self.state.party()))
        if not meters:
            del self.fields["loss"]
            self.fields["then"].label = "When it runs out"

    def send(self, answers: dict[str, Any]) -> str:
        then, loss, meter = [answers.pop("then")], answers.pop("loss", ""), answers.pop("meter")
        if loss:
            then.insert(0, ChangeMeter(PARTY, meter, unsigned_amount(loss, "-")))
        timers.start_timer(self.user, self.campaign_id, then=then, **answers)
        return f"The timer {answers['name']} is running."


class ChangeTimerForm(WorldForm):
    title, has_examples = "Change", True

    name = short_text("Name")
    again = short_text("Starts again from", "It does not", required=False, reads="amount")
    then = lines_of("When it runs out", "reveal Ogre", reads="consequences")

    def __init__(self, request: HttpRequest, reader: Reader, timer: Timer) -> None:
        super().__init__(request, reader, f"timer{timer.id}")
        fuse = self.state.screen.fuses[timer.id]
        self.timer, self.about = timer, fuse.subject
        then = "\n".join(write_consequence(self.state, each) for each in fuse.then)
        self.initial = {"name": timer.name, "again": str(fuse.again or ""), "then": then}

    def send(self, answers: dict[str, Any]) -> str:
        timers.change_fuse(self.user, self.campaign_id, self.timer.id, answers["then"], answers["again"])
        return f"The timer {self.rename('timer', self.timer.name, answers)} is saved."


@gm_page
def timers_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    listed = [(each, ChangeTimerForm(request, reader, each.timer)) for each in known_timers(reader.state)]
    shown = [TimerForm(request, reader), *(form for _, form in listed)]
    return forms_page(request, reader, "games/world/timers.html", shown, timers=listed)


@button
def shift(request: SignedInRequest, reader: Reader, timer_id: int) -> str:
    sign = "-" if "hasten" in request.POST else ""
    amount = sign + request.POST.get("by", "1").lstrip("+-−– ")
    return notice_of(timers.shift_timer(request.user, reader.campaign.pk, timer_id, amount))


@button
def reveal(request: SignedInRequest, reader: Reader, timer_id: int) -> str:
    shown = "hide" not in request.POST
    timers.reveal_timer(request.user, reader.campaign.pk, timer_id, shown=shown)
    return f"The timer is {'in the open' if shown else 'hidden'}."


@button
def stop(request: SignedInRequest, reader: Reader, timer_id: int) -> str:
    return notice_of(timers.stop_timer(request.user, reader.campaign.pk, timer_id))
