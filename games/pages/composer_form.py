"""The composer's fields."""

import re
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from django import forms

from accounts.forms.editing import KeptField
from engine.commands.quests import steered
from engine.reading.composer import understand
from engine.world.character import Character
from engine.world.thread import ThreadId
from games import markup
from games.composing.choices import blank_choices, choices_for
from games.composing.new_post import NewPost, check_post
from games.composing.readings import readings_of_post
from games.pages.composer_choices import SURE, TALK, ComposerChoices, reading_in
from games.pages.unsent import of_thread
from games.reads.reader import Reader
from games.reads.unsent import Kept, kept_in
from games.writes.preview import Preview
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
        character: int | None = None,
        box_key: str = "",
        **options: Any,
    ) -> None:
        """Only BBCode has a toolbar and a preview, whose rolls read the stats of `character`."""
        super().__init__(rows, required=required, strip=False, **options)
        self.validators = []
        self.is_bbcode, self.character = is_bbcode, character
        self.box_key = box_key

    def to_python(self, value: Any) -> str:
        return markup.tidy(value or "")


class PortraitChoice(NamedTuple):
    """`value` is empty for the character's usual portrait."""

    character: Character
    value: str
    picture: str | None
    label: str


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
    # The choice that is selected, the last that the writer pressed, and what they were shown against.
    reading = forms.CharField(required=False)
    picked = forms.CharField(required=False)
    basis = forms.CharField(required=False)
    portrait = forms.CharField(required=False)

    def __init__(self, reader: Reader, thread: ThreadId, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.reader, self.thread = reader, thread
        self.labelled = of_thread(reader, thread)
        self.speakers = _speakers(reader) if reader.thread(thread).in_character else []
        if not self.is_bound:
            self.initial = self.kept.unsent._asdict() | {"seen": reader.campaign.seq}

    @cached_property
    def kept(self) -> Kept:
        return kept_in(self.labelled.box)

    @property
    def is_in_a_narrow_thread(self) -> bool:
        return self.reader.thread(self.thread).audience is not None

    def speaker_choices(self) -> list[tuple[str, str]]:
        """The chosen speaker is always among them, or the text would pass to another without a word."""
        offered, chosen = self.speakers or [(OUT_OF_CHARACTER, "Out of character")], self["speaker"].value()
        return [(chosen, self.GONE), *offered] if chosen and chosen not in dict(offered) else offered

    @cached_property
    def portrait_choices(self) -> list[PortraitChoice]:
        """Only speakers who have other portraits have a choice."""
        choices = []
        for key, others in self.reader.portraits.items():
            if str(key) in dict(self.speakers):
                character = self.reader.state.characters[key]
                choices.append(PortraitChoice(character, "", character.portrait, "Usual"))
                choices += [
                    PortraitChoice(character, each.picture, each.picture, each.label) for each in others
                ]
        return choices

    def is_a_whisper_elsewhere(self) -> bool:
        """Whether its text has been given a recipient on a page other than this one."""
        if self.cleaned_data["to"] or self.cleaned_data["saw_whisper"]:
            return False
        text, kept = self.cleaned_data["text"], self.kept.unsent
        return bool(kept.to and kept.text and text) and (kept.text in text or text in kept.text)

    def choices(self, previewed: Preview | None = None) -> ComposerChoices | None:
        """What to offer under the box. With no preview the text is not read, and no move is offered."""
        reader, speaker = self.reader, self["speaker"].value() or next(iter(dict(self.speakers)), "")
        if speaker == OUT_OF_CHARACTER or speaker not in dict(self.speakers):
            return None
        choices, tagged = blank_choices(reader.state, int(speaker)), None
        if previewed:
            composition, understood = previewed.checked.composition, previewed.understood
            tagged = composition.action
            if not (understood and (understood.move or understood.refusal)):
                text, audiences = self.cleaned_data["text"], composition.audiences
                choices = choices_for(reader.state, reader.member, int(speaker), text, audiences, tagged)
        return ComposerChoices(
            choices, self._picked(choices.basis), tagged is not None, previewed is not None
        )

    def _picked(self, basis: str) -> str:
        """A move that was picked for another character, or before another action was taken, is forgotten."""
        selected: str = self.data.get("reading", "")
        picked: str = selected if selected and not selected.startswith(SURE) else self.data.get("picked", "")
        return picked if picked == TALK or self.data.get("basis") == basis else ""

    def chosen_post(self) -> NewPost:
        """The post with the reading that was selected, if that still holds for its text."""
        post, selected = self.new_post(), self.cleaned_data["reading"]
        reading = reading_in(selected)
        if reading is None or not self._still_holds(post, selected):
            return replace(post, is_talk=selected == TALK)
        return replace(post, action=reading, basis=self.cleaned_data["basis"])

    def _still_holds(self, post: NewPost, selected: str) -> bool:
        """The choices may be of older text. A move typed since wins, and the composer must still be sure."""
        state, member = self.reader.state, self.reader.member
        checked = check_post(post, state, self.reader.roster, member)
        if checked.character is None:
            return False
        if checked.action:
            typed = understand(state, member, checked.character.id, checked.action.text)
            return not (selected.startswith(SURE) or typed.move or typed.refusal)
        if not selected.startswith(SURE):
            return True
        found = readings_of_post(state, member, checked.character.id, post.text)
        return found.sure and found.readings[0].action == reading_in(selected)

    def new_post(self) -> NewPost:
        speaker, to = self.cleaned_data["speaker"], self.cleaned_data["to"]
        names = [name for typed in re.split("[,;]", to) if (name := typed.strip(' "“”').removeprefix("@"))]
        character = int(speaker) if speaker.isdecimal() else None
        # With no script, every speaker's portraits are on offer. Another's is no reason to refuse a post.
        portraits = [each.value for each in self.portrait_choices if each.character.id == character]
        return NewPost(
            self.cleaned_data["text"],
            self.thread,
            character if speaker else "own",
            names or ([to] if to else []),
            portrait=self.cleaned_data["portrait"] if self.cleaned_data["portrait"] in portraits else None,
        )


def _speakers(reader: Reader) -> list[tuple[str, str]]:
    # The author of a quest mostly narrates, and an action of theirs would overrule the vote.
    quest = steered(reader.state) if reader.viewer.is_gm else None
    played = [each for each in reader.own_awaited_first if each != quest]
    own = [(str(each.id), each.name) for each in played]
    if not reader.viewer.is_gm:
        return [*own, (OUT_OF_CHARACTER, "Out of character")] if own else []
    others = [
        (
            str(each.id),
            f"{each.name} ({'NPC' if each.is_npc else reader.roster.name_of(each.member) or 'unclaimed'})",
        )
        for each in sorted(reader.state.cast(), key=lambda each: not each.is_npc)
        if each not in played
    ]
    return [*own, (OUT_OF_CHARACTER, "The GM"), *others]
