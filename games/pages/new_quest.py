"""Starting a quest in one step: its hero, its opening and its first vote."""

from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.access import SignedInRequest, signed_in
from games.pages.campaign_page import form_page, posted
from games.pages.composer_form import ProseField
from games.writes.quests import start_quest


class NewQuestForm(forms.Form):
    title = forms.CharField()
    hero = forms.CharField(label="The hero's name")
    opening = ProseField(rows=5, label="The opening scene")
    options = forms.CharField(
        label="What might the hero do?",
        required=False,
        help_text="One to a line. Each gets a button, and readers can suggest their own.",
        widget=forms.Textarea({"rows": 2, "placeholder": "Take the ford\nClimb the hill"}),
    )


@signed_in
def new_quest(request: SignedInRequest) -> HttpResponse:
    def start(options: str, **answers: Any) -> HttpResponse:
        return redirect(start_quest(request.user, options=options.splitlines(), **answers))

    return form_page(request, "games/votes/new_quest.html", NewQuestForm(**posted(request)), start)
