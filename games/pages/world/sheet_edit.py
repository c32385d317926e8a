"""The form in which a player edits their own sheet."""

from typing import Any

from django import forms
from django.http import HttpRequest

from engine.commands.sheet_edits import ITEMS, editable_numbers
from engine.names import name_key
from engine.world.character import Character
from games.pages.world.form import WorldForm, notice_of, short_text
from games.reads.reader import Reader
from games.writes import own_sheet


class SheetEditForm(WorldForm):
    prefix, title, button = "edit", "Edit the sheet", "Save the edit"
    intro = "The GM lets players change these. Each edit is told in the game thread."

    def __init__(self, request: HttpRequest, reader: Reader, character: Character) -> None:
        super().__init__(request, reader)
        self.character = character
        for name, value in editable_numbers(self.state, character).items():
            self.fields[f"number:{name}"] = forms.IntegerField(label=name, required=False)
            self.initial = {**self.initial, f"number:{name}": value}
        if ITEMS in self.state.own.editable:
            self.headings = {next((f"item:{name}" for name in character.items), "new_item"): "Carrying"}
            for name, count in character.items.items():
                self.fields[f"item:{name}"] = forms.IntegerField(label=name, min_value=0, required=False)
                self.initial = {**self.initial, f"item:{name}": count}
            self.fields["new_item"] = short_text("Something new", "Rope", required=False)
            self.fields["new_count"] = forms.IntegerField(
                label="How many", initial=1, min_value=1, required=False
            )

    @property
    def is_useful(self) -> bool:
        return len(self.fields) > len(self.base_fields)

    def send(self, answers: dict[str, Any]) -> str:
        def changed(kind: str) -> dict[str, int]:
            names = (
                name for name in self.changed_data if name.startswith(kind) and answers[name] is not None
            )
            return {name.removeprefix(kind): answers[name] for name in names}

        items = changed("item:")
        if new := answers.get("new_item"):
            held = (count for name, count in self.character.items.items() if name_key(name) == name_key(new))
            items[new] = sum(held) + (answers["new_count"] or 1)
        told = own_sheet.edit(self.user, self.campaign_id, self.character.id, changed("number:"), items)
        return notice_of(told)
