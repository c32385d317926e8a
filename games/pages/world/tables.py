"""The GM's page of result tables."""

from hashlib import sha256
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from msgspec.structs import asdict, replace

from accounts.access import SignedInRequest
from engine.names import name_key
from engine.packs.installed import PackOnDisk, shipped, shipped_named
from engine.reading.tables import TypedTable, write_table
from engine.world.table import Table
from games.pages.campaign_page import button, gm_page
from games.pages.world import choices
from games.pages.world.form import (
    WorldForm,
    forms_page,
    long_text,
    notice_of,
    short_text,
    some_of,
    tick,
)
from games.reads.own_rules import Rulebook
from games.reads.reader import Reader
from games.writes import own_rules, packs


def prefix_for(kind: str, name: str) -> str:
    """Returns a form's prefix from the rule's name, since its place in the list may change meanwhile."""
    return kind + sha256(name_key(name).encode()).hexdigest()[:8]


class TableForm(WorldForm):
    prefix, title, button = "table", "Add a table", "Save the table"
    has_examples = True

    name = short_text("Name", "Loot")
    dice = short_text(
        "Dice", "1d6, or 2d6+@luck", required=False, help_text="Empty: one die that fits.", reads="roll"
    )
    bands = long_text(
        "Bands, one to a line",
        "1-3: Nothing but dust\n4-5: A purse -> gains 2d6 money\n6: A trap (failure) -> is stunned for 1",
        rows=7,
        required=True,
        help_text="The numbers, a label, and after -> whatever follows for whoever rolled, with semicolons "
        "between. End a label with (success) or (failure) if it is one. A plain list is numbered for you.",
        reads="bands",
    )
    use = forms.ChoiceField(
        label="It is rolled",
        choices=[
            ("called", "When I call for it"),
            ("desk", "By a desk button"),
            ("actions", "For each action"),
        ],
    )
    players_see = forms.ChoiceField(
        choices=[
            ("table", "The whole table"),
            ("results", "Only its results"),
            ("nothing", "Only what follows"),
        ]
    )
    modified = tick("Conditions and traits modify the roll", "Such as an injury's −1.")

    def __init__(self, request: HttpRequest, reader: Reader, table: Table | None = None) -> None:
        super().__init__(request, reader, prefix_for("table", table.name) if table else None)
        self.table = table
        if table:
            typed = write_table(self.state, table)
            self.title, self.initial = "Change", asdict(typed) | {"bands": "\n".join(typed.bands)}
            self.fields["name"].required = False

    def send(self, answers: dict[str, Any]) -> str:
        name = self.table.name if self.table else answers["name"]
        typed = replace(TypedTable(**answers), name=name, bands=[answers["bands"]])
        own_rules.define_table(self.user, self.campaign_id, typed, new=self.table is None)
        return f"The table {self.rename('table', name, answers)} is saved."


class RollTableForm(WorldForm):
    prefix, title, button = "roll", "Roll on a table", "Roll now"
    intro = "It happens at once. In a ruling, a timer or another table, type “Ash rolls on Loot” instead."
    stays_open = True

    name = forms.ChoiceField(label="Table")
    modifier = forms.IntegerField(required=False)
    characters = some_of("Who rolls", required=False, help_text="With nobody ticked, it is rolled once.")

    def prepare(self) -> None:
        self.offer("name", [(each.name, each.name) for each in self.state.own.tables.values()])
        self.offer("characters", choices.characters(self.state))

    def send(self, answers: dict[str, Any]) -> str:
        answers["modifier"] = answers["modifier"] or 0
        return notice_of(own_rules.roll_table(self.user, self.campaign_id, **answers))


def _has_only_new_tables(reader: Reader, pack: PackOnDisk) -> bool:
    names = set() if pack.has_entries else {name_key(each.name) for each in pack.opened.source.file.tables}
    return bool(names) and names.isdisjoint(reader.state.own.tables)


@gm_page
def tables_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    tables = Rulebook(reader.state).tables
    changes = [TableForm(request, reader, each.table) for each in tables]
    tools: list[WorldForm] = [
        TableForm(request, reader),
        *([RollTableForm(request, reader)] if tables else []),
    ]
    presets = [each.head.name for each in shipped().values() if _has_only_new_tables(reader, each)]
    context = {"tables": list(zip(tables, changes, strict=True)), "tools": tools, "presets": presets}
    return forms_page(request, reader, "games/world/tables.html", [*changes, *tools], **context)


@button
def remove(request: SignedInRequest, reader: Reader) -> str:
    name = request.POST.get("name", "")
    own_rules.remove_table(request.user, reader.campaign.pk, name)
    return f"The table {name} is removed."


@button
def add_preset(request: SignedInRequest, reader: Reader) -> str:
    packs.take_pack(request.user, reader.campaign.pk, shipped_named(request.POST.get("name", "")).opened)
    return "The preset's tables are added. Change them as you like."
