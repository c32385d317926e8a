"""The composer's fields."""

import re
import secrets
from typing import Any

from django import forms

from engine.events.forum import Thread
from games import markup
from games.models import UnsentPost
from games.reads.reader import Reader
from games.store import rows
from games.writes.new_post import NewPost

OUT_OF_CHARACTER = "ooc"


class ProseField(forms.CharField):
    """Takes any text at all. The write path knows the limits, and its refusals keep the text."""

    widget = forms.Textarea

    def __init__(self, rows: int = 7, **options: Any) -> None:
        super().__init__(required=False, strip=False, **options)
        self.widget.attrs["rows"] = rows
        self.validators = []

    def to_python(self, value: Any) -> str:
        return markup.tidy(value or "")


class ComposerForm(forms.Form):
    key = forms.CharField(initial=secrets.token_urlsafe, required=False)
    # The campaign's seq when the writer last saw the thread.
    seen = forms.IntegerField(required=False)
    text = ProseField()
    # Not a ChoiceField: a character retired meanwhile gets the game's own refusal.
    speaker = forms.RegexField(r"^(\d{1,9}|ooc)$", label="Post as", required=False)
    to = forms.CharField(label="Whisper to", required=False, max_length=2000)

    def __init__(self, reader: Reader, thread: Thread, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.thread = thread
        self.initial.setdefault("seen", reader.campaign.seq)
        self.speakers = _speakers(reader) if thread == "game" else []

    def new_post(self) -> NewPost:
        speaker, to = self.cleaned_data["speaker"], self.cleaned_data["to"]
        names = [name for typed in re.split("[,;]", to) if (name := typed.strip(' "“”').removeprefix("@"))]
        character = int(speaker) if speaker.isdecimal() else None
        return NewPost(
            self.cleaned_data["text"], self.thread, character if speaker else "own", names or [to] * bool(to)
        )


def _speakers(reader: Reader) -> list[tuple[str, str]]:
    own = [(str(each.id), each.name) for each in reader.own_characters]
    if not reader.viewer.is_gm:
        return [*own, (OUT_OF_CHARACTER, "Out of character")] if own else []
    others = [
        (
            str(each.id),
            f"{each.name} ({'NPC' if each.is_npc else reader.roster.name_of(each.member) or 'unclaimed'})",
        )
        for each in sorted(reader.state.cast(), key=lambda each: not each.is_npc)
        if each not in reader.own_characters
    ]
    return [*own, (OUT_OF_CHARACTER, "The GM"), *others]


def unsent_fields(reader: Reader, thread: Thread) -> dict[str, str]:
    key = reader.user.pk or 0, reader.campaign.pk, thread
    for unsent in rows.by_key(UnsentPost, "(user_id, campaign_id, thread) = (%s, %s, %s)", *key):
        return {"text": unsent.text, "speaker": unsent.speaker, "to": unsent.to}
    return {}


def composer_for(reader: Reader, thread: Thread) -> ComposerForm:
    return ComposerForm(reader, thread, initial=unsent_fields(reader, thread))
