"""The GM's forms for derived fields, and for what players may edit."""

from typing import Any

from django import forms
from django.http import HttpRequest
from msgspec.structs import replace

from accounts.access import SignedInRequest
from engine.commands.own_rules import TypedFormula
from engine.commands.sheet_edits import editable_parts
from engine.world.own_rules import Formula
from games.pages.campaign_page import button
from games.pages.world.form import WorldForm, short_text, tick
from games.reads.reader import Reader
from games.writes import own_rules

FOLLOWED = "A new name goes on every sheet, and into every rule that names it."


class FormulaForm(WorldForm):
    prefix, title, button = "formula", "Add a formula", "Save the formula"
    intro = "It is worked out again whenever a stat changes. A roll reads it like any other stat."

    name = short_text("Work out", "ac, or max hp", help_text="A stat, or a meter's maximum.")
    formula = short_text(
        "As", "10 + @dex", help_text="Use + - * / and brackets. Division rounds down.", reads="roll"
    )
    npcs = tick("For NPCs too", "Leave it off to type each NPC's number yourself.")

    def __init__(self, request: HttpRequest, reader: Reader, formula: Formula | None = None) -> None:
        super().__init__(request, reader, f"formula_{formula.maximum:d}{formula.name}" if formula else None)
        self.old, self.stays_open = formula, formula is None
        if formula:
            self.title, self.intro = "Change", ""
            self.initial = {"name": formula.name, "formula": formula.notation, "npcs": formula.npcs}
            label = "The meter's name" if formula.maximum else "Name"
            self.fields["name"] = short_text(label, required=False, help_text=FOLLOWED)

    def send(self, answers: dict[str, Any]) -> str:
        typed = TypedFormula(
            self.old.label if self.old else answers["name"], answers["formula"], answers["npcs"]
        )
        own_rules.define_formula(self.user, self.campaign_id, typed, new=self.old is None)
        if self.old:
            name = self.rename("figure", self.old.name, answers)
            return f"The formula for {replace(self.old, name=name).label} is saved."
        return f"The formula for {typed.name} is saved."


class EditableForm(WorldForm):
    prefix, title = "editable", "Let players edit their sheets"
    intro = "Each edit is told in the game thread. None can be made while a turn is being resolved."

    parts = forms.MultipleChoiceField(
        label="They may edit", required=False, widget=forms.CheckboxSelectMultiple
    )

    def prepare(self) -> None:
        self.offer("parts", [(each, each) for each in editable_parts(self.state)])
        self.initial = {"parts": self.state.own.editable}

    def send(self, answers: dict[str, Any]) -> str:
        own_rules.allow_edits(self.user, self.campaign_id, answers["parts"])
        return f"Players may edit {', '.join(answers['parts']) or 'nothing'} on their own sheets."


@button
def remove(request: SignedInRequest, reader: Reader) -> str:
    name = request.POST.get("name", "")
    own_rules.remove_formula(request.user, reader.campaign.pk, name)
    return f"The formula for {name} is removed. Sheets keep the values that it gave them."
