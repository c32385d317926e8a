"""Forking a campaign from one of its turns."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.access import SignedInRequest
from games.archives.forking import fork_campaign, fork_title
from games.pages.campaign_page import form_page, members_page, number, posted
from games.reads.history import published_turns
from games.reads.reader import Reader


class ForkForm(forms.Form):
    title = forms.CharField(label="Title of the new campaign")
    turn = forms.IntegerField(label="From the end of turn")

    def offer(self, turns: range) -> None:
        if turns:
            self.fields["turn"].widget.attrs |= {"min": turns[0], "max": turns[-1]}
            self.fields["turn"].help_text = f"Any from {turns[0]} to {turns[-1]}." if len(turns) > 1 else ""
        else:
            self.fields["turn"].widget = forms.HiddenInput()


@members_page
def fork(request: SignedInRequest, reader: Reader) -> HttpResponse:
    def make(title: str, turn: int) -> HttpResponse:
        made = fork_campaign(request.user, reader.campaign.pk, turn, title)
        messages.success(request, "You are the GM of this fork. It is private until you change its settings.")
        return redirect(made)

    turns, asked = published_turns(reader), number(request, "turn")
    initial = {"title": fork_title(reader.state.title), "turn": asked if asked in turns else turns.stop - 1}
    form = ForkForm(**posted(request), initial=initial)
    form.offer(turns)
    return form_page(request, "games/archives/fork.html", form, make, reader=reader)
