"""The GM's page of their own stats and meters."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse

from engine.mechanics.formulas import in_order
from engine.reading.consequences.writing import write_consequence
from engine.refusal import Refusal
from engine.world.limits import MAX_STEPS
from engine.world.meter import MeterRule, Regeneration, Threshold
from games.pages.campaign_page import gm_page
from games.pages.world import choices
from games.pages.world.form import WorldForm, forms_page, lines_of, one_of, short_text, tick
from games.pages.world.formulas import FOLLOWED, EditableForm, FormulaForm
from games.reads.reader import Reader
from games.reads.sheet_rules import OwnMeter, OwnStat, own_meters, own_stats
from games.writes import sheet_rules
from games.writes.sheet_rules import TypedThreshold


class MeterForm(WorldForm):
    """Adds or changes a meter, with a row of fields for each threshold and a spare row."""

    prefix, title, button = "meter", "Add a meter", "Save the meter"
    has_examples = True

    name = short_text("Name", "health")
    character = one_of("On", required=False)
    replaces = tick("Replace a meter of this name", "Such as to give one sheet a rule of its own.")
    maximum = forms.IntegerField(min_value=1)
    start = forms.IntegerField(
        label="Starts at", required=False, widget=forms.NumberInput({"placeholder": "Full"})
    )
    amount = forms.IntegerField(label="Regains", required=False, help_text="A minus drains it.")
    period = forms.IntegerField(label="Every so many rounds", required=False, min_value=1, initial=1)
    only_if = short_text("Only while", "resting", required=False)
    unless = short_text("Never while", "in combat", required=False)

    def __init__(self, request: HttpRequest, reader: Reader, meter: OwnMeter | None = None) -> None:
        # Named for the meter and not its place in the list, which may change before the form is sent.
        super().__init__(request, reader, f"meter{meter.sheet}_{meter.rule.name}" if meter else None)
        self.meter = meter
        self.offer("character", [("", "Every sheet"), *choices.characters(self.state)])
        thresholds = meter.rule.thresholds if meter else ()
        self._rows = range(min(len(thresholds) + 1, MAX_STEPS))
        self.headings = {
            "amount": "Regeneration, if any",
            **{f"rising{row}": "Threshold" for row in self._rows},
            f"rising{len(thresholds)}": "Another threshold, if any" if thresholds else "A threshold, if any",
        }
        for row in self._rows:
            self._add_threshold(row, thresholds[row] if row < len(thresholds) else None)
        if meter:
            self._fill_in(meter.rule)

    def _add_threshold(self, row: int, old: Threshold | None) -> None:
        ways = [("", "At or under"), ("yes", "At or over")]
        self.fields[f"rising{row}"] = forms.ChoiceField(label="While it is", choices=ways, required=False)
        self.fields[f"at{row}"] = forms.IntegerField(
            label="This number", required=False, help_text="Empty it to drop this." if old else ""
        )
        self.fields[f"condition{row}"] = short_text("They are", "unconscious", required=False)
        self.fields[f"then{row}"] = lines_of(
            "And each time it is crossed", "is shaken for 2", reads="threshold"
        )
        if old:
            then = "\n".join(write_consequence(self.state, each) for each in old.then)
            given = {
                "rising": "yes" if old.rising else "",
                "at": old.at,
                "condition": old.condition,
                "then": then,
            }
            self.initial = {**self.initial, **{f"{name}{row}": value for name, value in given.items()}}

    def _fill_in(self, rule: MeterRule) -> None:
        self.title = "Change"
        del self.fields["character"], self.fields["replaces"]
        self.fields["name"].required, self.fields["name"].help_text = False, FOLLOWED
        if self.meter and self.meter.character is None:
            self.fields["maximum"].help_text = "A sheet with a maximum of its own keeps that."
        regains = rule.regeneration or Regeneration(0)
        self.initial = {
            **self.initial,
            "name": rule.name,
            "maximum": rule.maximum,
            "start": rule.start,
            "amount": regains.amount or None,
            "period": regains.period,
            "only_if": regains.only_if,
            "unless": regains.unless,
        }

    def send(self, answers: dict[str, Any]) -> str:
        name = self.meter.rule.name if self.meter else answers["name"]
        if self.meter:
            answers |= {"character": self.meter.sheet or None}
        regeneration = Regeneration(
            answers["amount"] or 0, answers["period"] or 1, answers["only_if"], answers["unless"]
        )
        rule = MeterRule(name, answers["maximum"], answers["start"], regeneration)
        thresholds = [each for row in self._rows if (each := self._threshold(row, answers))]
        is_new = self.meter is None and not answers["replaces"]
        sheet_rules.define_meter(
            self.user, self.campaign_id, rule, thresholds, answers["character"], new=is_new
        )
        return f"The meter {self.rename('figure', name, answers)} is saved."

    def _threshold(self, row: int, answers: dict[str, Any]) -> TypedThreshold | None:
        at, rising, condition, then = (
            answers[f"{name}{row}"] for name in ("at", "rising", "condition", "then")
        )
        if at is not None:
            return TypedThreshold(at, bool(rising), condition, [then])
        if (condition or then) and f"at{row}" not in self.initial:
            raise Refusal("The threshold needs its number.")
        return None


class StatForm(WorldForm):
    prefix, title, button = "stat", "Add a stat", "Add the stat"
    intro = "A roll reads it as @name. A sheet that has the stat already keeps its value."
    stays_open = True

    name = short_text("Name", "dex")
    value = forms.IntegerField(initial=0)
    character = one_of("On", required=False)
    replaces = tick(
        "Replace a stat of this name", "On every sheet, that changes only what new ones start with."
    )

    def prepare(self) -> None:
        self.offer("character", [("", "Every sheet"), *choices.characters(self.state)])

    def send(self, answers: dict[str, Any]) -> str:
        is_new = not answers.pop("replaces")
        sheet_rules.define_stat(self.user, self.campaign_id, **answers, new=is_new)
        return f"The stat {answers['name']} is saved."


class RenameStatForm(WorldForm):
    title, button = "Rename", "Rename it"

    name = short_text("Name", help_text=FOLLOWED)

    def __init__(self, request: HttpRequest, reader: Reader, stat: OwnStat) -> None:
        super().__init__(request, reader, f"stat_{stat.name}")
        self.stat, self.initial = stat, {"name": stat.name}

    def send(self, answers: dict[str, Any]) -> str:
        return f"The stat is now called {self.rename('figure', self.stat.name, answers)}."


class RemoveForm(WorldForm):
    prefix, title, button = "remove", "Remove a meter or a stat", "Remove it"

    figure = forms.ChoiceField(label="Remove")
    character = one_of("From", required=False)

    def prepare(self) -> None:
        meters = {f"meter:{each.rule.name}": each.rule.name for each in own_meters(self.state)}
        stats = {f"stat:{each.name}": f"{each.name} (stat)" for each in own_stats(self.state)}
        self.offer("figure", [("", "Choose…"), *meters.items(), *stats.items()])
        self.offer("character", [("", "Every sheet"), *choices.characters(self.state)])

    def send(self, answers: dict[str, Any]) -> str:
        kind, name = answers["figure"].split(":")
        remove = sheet_rules.remove_meter if kind == "meter" else sheet_rules.remove_stat
        remove(self.user, self.campaign_id, name, answers["character"])
        return f"The {kind} {name} is removed."


@gm_page
def sheet_rules_page(request: HttpRequest, reader: Reader) -> HttpResponse:
    meters = [MeterForm(request, reader, each) for each in own_meters(reader.state)]
    stats = [RenameStatForm(request, reader, each) for each in own_stats(reader.state)]
    tools = [MeterForm(request, reader), StatForm(request, reader), FormulaForm(request, reader)]
    formulas = [FormulaForm(request, reader, each) for each in in_order(reader.state.own.formulas)]
    if meters or stats:
        tools.append(RemoveForm(request, reader))
    tools.append(EditableForm(request, reader))
    context = {"meters": meters, "stats": stats, "formulas": formulas, "tools": tools}
    return forms_page(
        request, reader, "games/world/sheet_rules.html", [*meters, *stats, *formulas, *tools], **context
    )
