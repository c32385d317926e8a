"""The GM's page for deadlines."""

import calendar
from datetime import time, timedelta
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.access import SignedInRequest
from accounts.forms.editing import EditForm
from accounts.time_zones import time_zone_choices
from engine.refusal import Refusal
from games.models import Schedule
from games.pages.campaign_page import button, form_page, gm_page, posted, tell
from games.reads.reader import Reader
from games.writes import schedule as writes

UNITS = {86400: "days", 3600: "hours", 60: "minutes", 1: "seconds"}
KINDS = {"none": "No deadlines", "after": "A set time after each turn opens", "weekly": "On fixed weekdays"}


class PaceForm(EditForm):
    kind = forms.ChoiceField(label="Deadlines", choices=KINDS.items(), widget=forms.RadioSelect)
    length = forms.FloatField(label="Each turn lasts", required=False, min_value=0, max_value=10**8)
    unit = forms.TypedChoiceField(label="Unit", choices=UNITS.items(), coerce=int)
    skip_weekends = forms.BooleanField(label="Stop the clock on Saturdays and Sundays", required=False)
    weekdays = forms.TypedMultipleChoiceField(
        choices=list(enumerate(calendar.day_abbr)),
        coerce=int,
        required=False,
        widget=forms.CheckboxSelectMultiple,
    )
    hour = forms.TimeField(label="At", required=False, widget=forms.TimeInput({"type": "time"}, "%H:%M"))
    time_zone = forms.ChoiceField(
        choices=time_zone_choices, help_text="Each reader sees the deadline in their own."
    )
    close_when_ready = forms.BooleanField(
        label="Close early once everyone has acted or passed",
        required=False,
        help_text="It does not wait for a player who has a standing order.",
    )
    on_deadline = forms.ChoiceField(
        label="When time is up",
        choices=Schedule.Then.choices,
        widget=forms.RadioSelect,
        help_text="Autopilot gives each action the default ruling, and tells you when it needs you.",
    )


def _initial(schedule: Schedule) -> dict[str, Any]:
    seconds = schedule.turn_seconds or 2 * 86400
    unit = next(each for each in UNITS if seconds % each == 0)
    kind = "after" if schedule.turn_seconds else "weekly" if schedule.weekdays else "none"
    return forms.model_to_dict(schedule) | {
        "kind": kind,
        "length": seconds // unit,
        "unit": unit,
        "hour": schedule.hour or time(20),
    }


@gm_page
def pace(request: SignedInRequest, reader: Reader) -> HttpResponse:
    def save(
        kind: str, length: float | None, unit: int, weekdays: list[int], hour: time | None, **rest: Any
    ) -> HttpResponse:
        if kind == "weekly" and not weekdays:
            raise Refusal("Tick at least one weekday.")
        timing: dict[str, dict[str, Any]] = {
            "after": {"turn_seconds": round((length or 0) * unit)},
            "weekly": {"weekdays": weekdays, "hour": hour},
        }
        notice = writes.set_pace(
            request.user, reader.campaign.pk, writes.Pace(**timing.get(kind, {}), **rest)
        )
        tell(request, f"The pace is saved. {notice}".strip())
        return redirect("pace", reader.campaign.pk)

    form = PaceForm(
        initial=_initial(reader.schedule or Schedule(time_zone=request.user.time_zone)), **posted(request)
    )
    return form_page(request, "games/table/pace.html", form, save, reader=reader)


@button
def move_deadline(request: SignedInRequest, reader: Reader) -> str:
    pressed = request.POST.get("do", "")
    if pressed in ("pause", "resume"):
        writes.set_paused(request.user, reader.campaign.pk, paused=pressed == "pause")
        return "The clock is paused." if pressed == "pause" else "The clock is running again."
    hours = int(pressed) if pressed in ("1", "6", "24", "72", "168") else 0
    writes.extend_deadline(request.user, reader.campaign.pk, timedelta(hours=hours))
    return "The deadline is extended."
