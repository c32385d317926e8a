"""Keeps what a GM types in the rows of free play, each as the unsent text of one action."""

import re

from django.http import QueryDict
from django.utils.http import urlencode

from engine.refusal import Refusal
from games import markup
from games.composing.desk_work import ruling_in_words
from games.composing.typed_rulings import TypedRuling, TypedStep
from games.pages.desk.fields import ruling_now_in
from games.reads.desk_rows import DeskRow
from games.reads.reader import Reader
from games.reads.unsent import Box, Unsent, kept_in, unsent_under
from games.writes.unsent import NO_ROOM, forget_unsent, save_unsent


def _box(reader: Reader, action: str) -> Box:
    action = re.sub("[^0-9a-f]", "", action)[:64]
    return Box(reader.user.pk or 0, reader.campaign.pk, f"{reader.campaign.pk}/free-play/{action}")


def keep_row(reader: Reader, data: QueryDict) -> None:
    """A narration that another tab has changed since the page's `known` one stays, above this one."""
    box, text = _box(reader, data.get("action_key", "")), markup.tidy(data.get("text", ""))
    theirs = QueryDict(kept_in(box).unsent.text).get("text", "")
    if "known" in data and theirs != markup.tidy(data.get("known", "")) and theirs not in text:
        text = theirs if text == markup.tidy(data.get("known", "")) else f"{theirs}\n\n{text}".strip()
    ruling = {name: values for name, values in data.lists() if name.startswith("now-")}
    # A ruling is kept even with no narration, so the two are one text.
    if not save_unsent(box, Unsent(urlencode(ruling | {"text": [text]}, doseq=True))):
        raise Refusal(NO_ROOM)


def move_row(reader: Reader, action: str, to: str) -> None:
    """For an action that has a new key, and is still the one that the GM was writing about."""
    unsent = kept_in(_box(reader, action)).unsent if action != to else Unsent()
    if unsent.text and save_unsent(_box(reader, to), unsent):
        forget_row(reader, action)


def forget_row(reader: Reader, action: str) -> None:
    forget_unsent(_box(reader, action))


def restore_rows(reader: Reader, rows: list[DeskRow]) -> dict[str, str]:
    """Fills in the rows, and gives what was typed for actions that no longer wait, by their keys."""
    typed = {key: QueryDict(text, mutable=True) for key, text in unsent_under(_box(reader, "")).items()}
    for row in rows:
        if data := typed.pop(row.key, None):
            data["action_key"] = row.key
            row.ruling, row.narration = ruling_now_in(data, row.ruling), data.get("text", "")
    return {action: words for action, data in typed.items() if (words := _in_words(data))}


def _in_words(data: QueryDict) -> str:
    ruling = ruling_now_in(data, TypedRuling())
    if ruling.steps == (TypedStep(),):
        return data.get("text", "")
    return f"{data.get('text', '')}\n\nRuling: {ruling_in_words(ruling)}".strip()
