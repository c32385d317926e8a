"""The GM's page of their own moves, abilities, items and spells, and of initiative."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from msgspec.structs import asdict, replace

from accounts.access import SignedInRequest
from engine.commands.rename_prepared import is_wholly_own
from engine.names import name_key
from engine.reading.consequences.examples import entry_examples_for
from engine.reading.own_entries import EFFECT_PARTS, TypedEntry, write_own_entry
from engine.world.entry import CORE_KINDS
from engine.world.own_rules import Initiative
from games.pages.campaign_page import button, gm_page
from games.pages.world import choices
from games.pages.world.form import (
    WorldForm,
    forms_page,
    lines_of,
    long_text,
    notice_of,
    short_text,
    some_of,
    tick,
)
from games.pages.world.tables import prefix_for
from games.reads.own_rules import Rulebook
from games.reads.reader import Reader
from games.writes import own_rules

_LISTS = (*EFFECT_PARTS, "wording", "ways")


def _answers(entry: TypedEntry) -> dict[str, Any]:
    return asdict(entry) | {name: "\n".join(getattr(entry, name)) for name in _LISTS}


class EntryForm(WorldForm):
    prefix, title, button = "entry", "Add a move, ability, item or spell", "Save it"
    headings = {"aim": "Using it", "success": "What follows, one effect to a line"}
    folds = {
        "critical_on": "Criticals, fumbles and results in bands",
        "targets": "Several targets, levels and limited uses",
        "passives": "Standing effects and conditions",
        "wording": "Wording, tags and figures",
    }
    has_examples = True

    name = short_text("Name", "Attack", help_text="What a player types.")
    kind = forms.ChoiceField(help_text="Everyone has a move. You give out the rest.")
    text = long_text("Description", "A blow with the weapon in hand.")
    hidden = tick("Keep it from the players", "They can neither read it nor use it. Your NPCs can.")
    aim = forms.ChoiceField(
        label="Aimed at",
        choices=[
            ("nobody", "Nobody"),
            ("foe", "A foe"),
            ("ally", "An ally, or oneself"),
            ("anyone", "Anyone"),
        ],
    )
    cost = short_text(
        "Cost", "1 slots, 1 Arrow", required=False, help_text="Meters, items or money.", reads="entry cost"
    )
    roll = short_text(
        "Roll", "1d20+@str", required=False, help_text="Empty: it always works.", reads="entry roll"
    )
    needs = forms.ChoiceField(
        label="It needs", choices=[("at_least", "At least"), ("over", "More than"), ("at_most", "At most")]
    )
    against = short_text("Against", "12, or ac", required=False, reads="entry against")
    success = lines_of(
        "On a success", "target hp -1d8+@str", help_text="The minus covers the whole roll.", reads="effects"
    )
    failure = lines_of("On a failure", "self is off balance for 1 (-1)", reads="effects")
    critical_on = forms.IntegerField(
        label="Critical on a natural", required=False, widget=forms.NumberInput({"placeholder": "20"})
    )
    fumble_on = forms.IntegerField(
        label="Fumble on a natural", required=False, widget=forms.NumberInput({"placeholder": "1"})
    )
    critical = lines_of("On a critical, as well", "target hp -1d8", reads="effects")
    fumble = lines_of("On a fumble, as well", "self is prone", reads="effects")
    bands = lines_of(
        "Results in bands",
        "6-: A miss (failure) -> self takes 1",
        help_text="In place of “Against”, one to a line.",
        reads="results",
    )
    ways = lines_of("Ways of doing it", "risky, desperate", help_text="An “if” can ask “way desperate”.")
    targets = short_text("How many at most", "1, or 3+@above", required=False, reads="entry targets")
    times = short_text("How many times over", "1, or @attacks", required=False, reads="entry times")
    levels = short_text("Levels to choose from", "1-9", required=False, help_text="Lines read it as @power.")
    only_if = short_text("Only if", "not self prone", required=False, reads="entry only_if")
    limit = short_text(
        "Number of uses", "3, or @wis", required=False, help_text="Empty: no limit.", reads="entry limit"
    )
    back = short_text(
        "They come back on", "short rest, long rest, recharge 5", required=False, reads="entry back"
    )
    first = lines_of("Before any roll", "self is concentrating for 10", reads="effects")
    passives = lines_of(
        "For whoever has it",
        "armour 1",
        help_text="Standing effects. “What you can type” ends with them.",
        reads="passives",
    )
    lasting = lines_of(
        "For whoever is under a condition of its name", "on round: self takes 1", reads="passives"
    )
    orders = short_text("Standing orders to choose from", "always, never", required=False)
    wording = lines_of(
        "In the story",
        "{user}'s blade bites {target} for {amount}.",
        help_text="Optional. One sentence to a line, and the story picks among them. "
        "Begin one with “failure:” or “critical:” for those. A hidden entry's are not used.",
    )
    tags = short_text("Tags", "weapon, ranged", required=False)
    figures = short_text("Figures", "slots 2", required=False, reads="figures")

    def __init__(self, request: HttpRequest, reader: Reader, old: TypedEntry | None = None) -> None:
        super().__init__(request, reader, prefix_for("entry", old.name) if old else None)
        self.old, rules = old, reader.ruleset.effects
        self.offer("kind", [(each, each.capitalize()) for each in (*rules.kinds, *CORE_KINDS)])
        if old:
            self.title, self.initial = "Change", _answers(old)
            self.fields["name"].required = False
            if not is_wholly_own(self.state, old.name):
                del self.fields["name"]
        elif model := rules.catalogue.get(name_key(request.GET.get("like", ""))):
            self.is_open = True
            self.suggest(**_answers(write_own_entry(self.state, model)) | {"name": ""})
            self.intro = f"This is a copy of {model.name}. Name it, and change what you like."

    def add_error(self, field: str | None, error: Any) -> None:
        """Shows a refusal of the form "field: problem" beside that field."""
        part, _, problem = str(error).partition(": ")
        if field is None and part in self.fields:
            super().add_error(part, problem)
            error = f"Nothing is saved yet: “{self[part].label}” needs mending."
        super().add_error(field, error)

    def send(self, answers: dict[str, Any]) -> str:
        answers |= {name: answers[name].splitlines() for name in _LISTS if name in answers}
        typed = replace(self.old or TypedEntry(""), **answers | ({"name": self.old.name} if self.old else {}))
        own_rules.define_entry(self.user, self.campaign_id, typed, new=self.old is None)
        if (name := self.rename("entry", typed.name, answers)) != typed.name:
            # The address of an entry's own page has its name in it.
            self.leads_to = reverse("entries", args=[self.campaign_id])
        return f"{name} is saved."


class GrantForm(WorldForm):
    prefix, title, button = "grant", "Give one to a character", "Give it"
    intro = "It goes on their sheet, and the thread is told."

    name = forms.ChoiceField(label="Give")
    characters = some_of("To")

    def __init__(self, request: HttpRequest, reader: Reader, names: list[str]) -> None:
        super().__init__(request, reader)
        self.offer("name", zip(names, names, strict=True))
        self.offer("characters", choices.characters(self.state))

    def send(self, answers: dict[str, Any]) -> str:
        return notice_of(own_rules.grant_entry(self.user, self.campaign_id, **answers))


class InitiativeForm(WorldForm):
    prefix, title, button = "initiative", "Set the initiative", "Save the initiative"

    first = forms.ChoiceField(
        label="Who goes first",
        required=False,
        choices=[
            ("highest", "The highest"),
            ("lowest", "The lowest"),
            ("players", "The players"),
            ("npcs", "The NPCs"),
            ("", "As the ruleset says"),
        ],
    )
    roll = short_text(
        "Of what", "1d20+@dex", required=False, help_text="A roll, or just a stat.", reads="roll"
    )
    each = forms.ChoiceField(
        label="Taken", choices=[("fight", "Once for each fight"), ("round", "Each round")]
    )

    def prepare(self) -> None:
        self.initial = asdict(self.state.own.initiative or Initiative(each="fight"))

    def send(self, answers: dict[str, Any]) -> str:
        own_rules.set_initiative(
            self.user, self.campaign_id, Initiative(**answers) if answers["first"] else None
        )
        return "The initiative is saved."


@gm_page
def entries_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    rulebook, rules = Rulebook(reader.state), reader.ruleset.effects
    entries = rulebook.entries
    changes = [EntryForm(request, reader, each.typed) for each in entries]
    tools: list[WorldForm] = [EntryForm(request, reader), InitiativeForm(request, reader)]
    if (given := [each.typed.name for each in entries if each.typed.kind != "move"]) and reader.state.cast():
        tools.append(GrantForm(request, reader, given))
    context = {
        "rulebook": rulebook,
        "entries": list(zip(entries, changes, strict=True)),
        "tools": tools,
        "catalogue": sorted(rules.catalogue.values(), key=lambda each: (each.kind, each.name)),
        "effect_examples": entry_examples_for(reader.ruleset),
    }
    return forms_page(request, reader, "games/world/entries.html", [*changes, *tools], **context)


@button
def remove(request: SignedInRequest, reader: Reader) -> str:
    name = request.POST.get("name", "")
    own_rules.remove_entry(request.user, reader.campaign.pk, name)
    return f"{name} is removed."
