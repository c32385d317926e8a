"""The GM's forms for adjusting sheets: plain ones for the common changes, and a typed one for the rest."""

from typing import Any

from django import forms
from django.http import HttpRequest

from engine import consequence as c
from engine.mechanics.amounts import read_amount
from engine.names import name_key
from engine.refusal import Refusal
from engine.world.character import Character
from games.pages.world import choices
from games.pages.world.form import WorldForm, lines_of, notice_of, rules_box, short_text, tick
from games.reads.reader import Reader
from games.writes import adjustments


class AdjustmentForm(WorldForm):
    """Adjusts the sheet of `character`. Without one, the form asks whose sheet to adjust."""

    button = "Adjust"

    who = forms.ChoiceField()

    def __init__(self, request: HttpRequest, reader: Reader, character: Character | None = None) -> None:
        self.character, self.sheets = character, [character] if character else reader.state.cast()
        super().__init__(request, reader)
        if character:
            self.about = character.id
            self.fields.pop("who", None)
        elif "who" in self.fields:
            party = [(c.PARTY, "The whole party")] if self.state.party() else []
            self.offer("who", [("", "Choose…"), *party, *choices.characters(self.state)])
        self.fields["reason"] = short_text("Reason", "Why, for the thread", required=False)
        self.fields["secret_reason"] = tick("Keep the reason to myself")

    @property
    def is_useful(self) -> bool:
        return bool(self.sheets)

    def effect(self, who: c.Who, answers: dict[str, Any]) -> str | c.Consequence:
        raise NotImplementedError

    def send(self, answers: dict[str, Any]) -> str:
        about = self.character.id if self.character else None
        chosen = answers.get("who", c.PARTY)
        effect = self.effect(about or (c.PARTY if chosen == c.PARTY else int(chosen)), answers)
        told = adjustments.adjust(
            self.user,
            self.campaign_id,
            [effect],
            answers["reason"],
            secret_reason=answers["secret_reason"],
            about=about,
        )
        return notice_of(told, "The adjustment is made.")


def unsigned_amount(text: str, sign: str = "") -> c.Amount:
    """Reads an amount with `sign` in place of any that was typed, so that "loses −3" still loses."""
    return read_amount(sign + text.lstrip("+-−– "))


class FigureForm(AdjustmentForm):
    prefix, title = "figure", "Change a meter or a stat"

    figure = forms.ChoiceField(label="Meter or stat")
    how = forms.ChoiceField(
        label="Change",
        choices=[("-", "Lower it by"), ("+", "Raise it by"), ("=", "Set it to"), ("max", "Set its maximum")],
    )
    amount = short_text("Amount", "3, or 1d6", reads="amount")

    def prepare(self) -> None:
        stats = dict.fromkeys(name for each in self.sheets for name in each.stats)
        meters = [(f"meter:{name}", label) for name, label in choices.meters(self.sheets)]
        self.offer("figure", meters + [(f"stat:{name}", f"{name} (stat)") for name in stats])

    @property
    def is_useful(self) -> bool:
        return any(each.meters or each.stats for each in self.sheets)

    def effect(self, who: c.Who, answers: dict[str, Any]) -> c.Consequence:
        (kind, name), how, typed = answers["figure"].split(":"), answers["how"], answers["amount"]
        if how == "max":
            if kind == "stat":
                raise Refusal(f"Only a meter has a maximum, and {name} is a stat.")
            return c.SetMaximum(who, name, read_amount(typed))
        if how == "=":
            return (c.SetStat if kind == "stat" else c.SetMeter)(who, name, read_amount(typed))
        return (c.ChangeStat if kind == "stat" else c.ChangeMeter)(who, name, unsigned_amount(typed, how))


class ConditionForm(AdjustmentForm):
    prefix, title = "condition", "Apply a condition"

    name = short_text("Condition", "stunned")
    rounds = short_text("For how many rounds", "Until lifted", required=False, reads="amount")
    modifier = forms.IntegerField(label="Modifier to rolls", required=False)
    stops = tick("It stops them acting")

    def effect(self, who: c.Who, answers: dict[str, Any]) -> c.Consequence:
        rounds = read_amount(answers["rounds"]) if answers["rounds"] else None
        name, modifier = name_key(answers["name"]), answers["modifier"] or 0
        return c.ApplyCondition(who, name, rounds, modifier, answers["stops"])


class LiftForm(AdjustmentForm):
    prefix, title = "lift", "Lift a condition"

    name = forms.ChoiceField(label="Condition")

    def prepare(self) -> None:
        self.offer("name", {name: name for each in self.sheets for name in each.conditions}.items())

    @property
    def is_useful(self) -> bool:
        return any(each.conditions for each in self.sheets)

    def effect(self, who: c.Who, answers: dict[str, Any]) -> c.Consequence:
        return c.RemoveCondition(who, answers["name"])


class BelongingsForm(AdjustmentForm):
    prefix, title = "belongings", "Add or take items or money"

    how = forms.ChoiceField(label="Change", choices=[("+", "Gains"), ("-", "Loses")])
    amount = forms.CharField(label="How many", initial="1", widget=forms.TextInput(rules_box("amount")))
    item = short_text("Of what", "Rope, or money")

    def effect(self, who: c.Who, answers: dict[str, Any]) -> c.Consequence:
        amount = unsigned_amount(answers["amount"], answers["how"])
        if name_key(answers["item"]) in ("money", name_key(self.reader.ruleset.money_label)):
            return c.ChangeMoney(who, amount)
        return c.ChangeItems(who, answers["item"], amount)


class TraitForm(AdjustmentForm):
    prefix, title = "trait", "Add or take a trait"

    how = forms.ChoiceField(label="Change", choices=[("+", "Gains"), ("-", "Loses")])
    name = short_text("Trait", "Lucky")
    modifier = forms.IntegerField(label="Modifier to rolls", required=False)
    when_applied = tick("It counts only when I apply it")

    def effect(self, who: c.Who, answers: dict[str, Any]) -> c.Consequence:
        if answers["how"] == "-":
            return c.RemoveTrait(who, answers["name"])
        return c.AddTrait(who, answers["name"], answers["modifier"] or 0, not answers["when_applied"])


class TypedForm(AdjustmentForm):
    prefix, title = "typed", "Adjust anything, by typing"
    has_examples = True

    who = None  # type: ignore[assignment]
    text = lines_of(
        "What happens",
        "party health -1d6\nparty is soaked for 3",
        required=True,
        help_text="One change to a line. They all happen, or none does.",
        reads="consequences",
    )

    @property
    def is_useful(self) -> bool:
        return True

    def effect(self, who: c.Who, answers: dict[str, Any]) -> str:
        return str(answers["text"])


def adjustment_forms(
    request: HttpRequest, reader: Reader, character: Character | None = None
) -> list[WorldForm]:
    kinds = FigureForm, ConditionForm, LiftForm, BelongingsForm, TraitForm, TypedForm
    return [form for kind in kinds if (form := kind(request, reader, character)).is_useful]
