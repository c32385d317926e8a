"""Making a character."""

import re
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.access import SignedInRequest
from games.pages.campaign_page import form_page, members_page, posted, tell
from games.reads.reader import Reader
from games.writes import characters

_STAT = re.compile(r"(.*?)[\s:=]*([-+−–]?)\s*(\d{1,12})")


class StatsField(forms.CharField):
    """Reads "dex 3, Str: −1", or the same a line each."""

    def clean(self, value: Any) -> dict[str, int]:
        stats = {}
        for typed in filter(None, map(str.strip, re.split(r"[,;\n]", super().clean(value)))):
            match = _STAT.fullmatch(typed)
            if not match or not match[1]:
                raise forms.ValidationError(f"“{typed}” should be a name and a whole number, like “dex 3”.")
            if match[1] in stats:
                raise forms.ValidationError(f"The stat {match[1]} is given twice.")
            stats[match[1]] = int(match[3]) * (1 if match[2] in "+" else -1)
        return stats


class CharacterForm(forms.Form):
    name = forms.CharField(label="Character's name")
    stats = StatsField(
        required=False,
        max_length=3000,
        help_text="Optional, such as “dex 3, str −1”. A roll reads one as @dex.",
    )
    npc = forms.BooleanField(label="An NPC, played by the GM", required=False)
    hidden = forms.BooleanField(label="Hidden from the players for now", required=False)

    def __init__(self, reader: Reader, **arguments: Any) -> None:
        super().__init__(**arguments)
        if not reader.viewer.is_gm:
            del self.fields["npc"], self.fields["hidden"]


@members_page
def join(request: SignedInRequest, reader: Reader) -> HttpResponse:
    def add(**fields: Any) -> HttpResponse:
        characters.add_character(request.user, reader.campaign.pk, **fields)
        tell(request, f"{fields['name']} has joined the game.")
        return redirect("cast" if fields.get("npc") else "thread", reader.campaign.pk)

    form = CharacterForm(reader, initial={"npc": "npc" in request.GET}, **posted(request))
    return form_page(request, "games/join.html", form, add, reader=reader)
