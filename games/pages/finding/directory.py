"""The directory of campaigns, on a page of its own and on the front page."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.commands.listing import MAX_DAYS_A_TURN
from games.reads.finding.filters import STATUSES, Directory, Wanted
from games.reads.finding.listed import listed

PER_PAGE = 20
PACES = [(1, "A turn a day"), (3, "A turn every 3 days"), (7, "A turn a week"), (14, "A turn every 2 weeks")]


def _pace_field(label: str) -> forms.Field:
    select = forms.Select(choices=[("", "Any"), *PACES])
    return forms.IntegerField(label=label, min_value=1, max_value=MAX_DAYS_A_TURN, widget=select)


class FilterForm(forms.Form):
    q = forms.CharField(label="Search", max_length=500)
    game = forms.CharField(widget=forms.Select)
    tag = forms.CharField(widget=forms.Select)
    status = forms.ChoiceField(choices=[("", "Any but archived"), *STATUSES.items()])
    expects = _pace_field("Planned pace, at least")
    keeps = _pace_field("Real pace, at least")
    open_seats = forms.BooleanField(label="Only with an open seat")
    ruleset = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, directory: Directory, **arguments: Any) -> None:
        super().__init__(**arguments)
        for field in self.fields.values():
            field.required = False
        for name, offered in ("game", directory.games()), ("tag", directory.tags()):
            names = dict.fromkeys(filter(None, [*offered, self.data.get(name)]))
            self.fields[name].widget.choices = [("", "Any"), *((each, each) for each in names)]

    @property
    def filters(self) -> list[forms.BoundField]:
        return [each for each in self.visible_fields() if each.name != "q"]

    @property
    def is_filtered(self) -> bool:
        return any(name != "q" for name in self.changed_data)


def directory_context(request: HttpRequest) -> dict[str, Any]:
    """A filter that cannot be read is shown with its error, and the others still apply."""
    directory = Directory(request.user)
    form = FilterForm(directory, data=request.GET)
    form.is_valid()
    ids = directory.matching(Wanted(**form.cleaned_data)).values_list("pk", flat=True)
    page = Paginator(ids, PER_PAGE).get_page(request.GET.get("page"))
    return {"finder": form, "page": page, "listed": listed(request.user, list(page))}


def directory_page(request: HttpRequest) -> HttpResponse:
    return render(request, "games/finding/directory.html", directory_context(request))
