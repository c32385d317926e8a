"""The composer's fields."""

import re
from functools import cached_property
from typing import Any

from django import forms

from accounts.forms.editing import KeptField
from engine.events.forum import Thread
from games import markup
from games.composing.new_post import NewPost
from games.pages.unsent import of_thread
from games.reads.reader import Reader
from games.reads.unsent import Kept, kept_in
from games.writes.unsent import OUT_OF_CHARACTER


class ProseField(KeptField):
    """A long text box of a campaign.

    It takes any text at all: the write path knows the limits, and its refusals keep the text.
    """

    def __init__(
        self,
        rows: int = 7,
        *,
        required: bool = False,
        is_bbcode: bool = True,
        is_pasted: bool = False,
        character: int | None = None,
        box_key: str = "",
        **options: Any,
    ) -> None:
        """Only BBCode has a toolbar and a preview, whose rolls read the stats of `character`.

        `is_pasted` is for text from another forum: it has no toolbar, and a paste is not made into BBCode.
        """
        super().__init__(rows, required=required, strip=False, **options)
        self.validators = []
        self.is_bbcode, self.is_pasted, self.character = is_bbcode, is_pasted, character
        self.box_key = box_key

    def to_python(self, value: Any) -> str:
        return markup.tidy(value or "")


class ComposerForm(forms.Form):
    GONE = "A character you cannot post as now"

    # The campaign's seq when the writer last saw the thread.
    seen = forms.IntegerField(required=False)
    text = ProseField()
    # Not a ChoiceField: a character retired meanwhile gets the game's own refusal.
    speaker = forms.RegexField(r"^(\d{1,9}|ooc)$", label="Post as", required=False)
    to = forms.CharField(label="Whisper to", required=False, max_length=2000)
    # Whether the page has shown a recipient, so that an empty `to` is the writer's own doing.
    saw_whisper = forms.BooleanField(required=False)

    def __init__(self, reader: Reader, thread: Thread, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.thread = thread
        self.labelled = of_thread(reader, thread)
        self.speakers = _speakers(reader) if thread == "game" else []
        if not self.is_bound:
            self.initial = self.kept.unsent._asdict() | {"seen": reader.campaign.seq}

    @cached_property
    def kept(self) -> Kept:
        return kept_in(self.labelled.box)

    def speaker_choices(self) -> list[tuple[str, str]]:
        """The chosen speaker is always among them, or the text would pass to another without a word."""
        offered, chosen = self.speakers or [(OUT_OF_CHARACTER, "Out of character")], self["speaker"].value()
        return [(chosen, self.GONE), *offered] if chosen and chosen not in dict(offered) else offered

    def is_a_whisper_elsewhere(self) -> bool:
        """Whether its text has been given a recipient on a page other than this one."""
        if self.cleaned_data["to"] or self.cleaned_data["saw_whisper"]:
            return False
        text, kept = self.cleaned_data["text"], self.kept.unsent
        return bool(kept.to and kept.text and text) and (kept.text in text or text in kept.text)

    def new_post(self) -> NewPost:
        speaker, to = self.cleaned_data["speaker"], self.cleaned_data["to"]
        names = [name for typed in re.split("[,;]", to) if (name := typed.strip(' "“”').removeprefix("@"))]
        character = int(speaker) if speaker.isdecimal() else None
        return NewPost(
            self.cleaned_data["text"],
            self.thread,
            character if speaker else "own",
            names or ([to] if to else []),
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
