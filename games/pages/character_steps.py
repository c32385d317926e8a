"""The form fields for each step of making a character: stats to set, and wares to pick."""

from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from django import forms

from engine.english import signed
from engine.ruleset import Ruleset
from engine.sheet import Allotment, Briefing, CreationStep, PointBuy, Shop, Stat, Ware
from engine.world.character import Character

OWN_STAT_ROWS = 3
# A longer run of values is typed, not picked.
MAX_LISTED_VALUES = 12
MAX_OF_A_WARE = 99


@dataclass
class Section:
    """One step of creation, as the page lays it out."""

    title: str
    help: str
    stats: list[str] = field(default_factory=list)
    groups: list[str] = field(default_factory=list)
    lines: tuple[tuple[str, str], ...] = ()
    own_help: str = ""
    own: list[tuple[str, str]] = field(default_factory=list)
    shelves: list[tuple[str, list[tuple[Ware, str]]]] = field(default_factory=list)
    currency: str = ""
    is_folded: bool = False


class StepFields:
    """Gathers in `fields` those of each step that is added. `start` is the character that they open with."""

    def __init__(self, ruleset: Ruleset, start: Character, *, is_gm: bool) -> None:
        self._ruleset = ruleset
        self._start = start
        self._is_gm = is_gm
        self.fields: dict[str, forms.Field] = {}

    def add(self, place: int, step: CreationStep) -> Section:
        if isinstance(step, Briefing):
            return Section(step.title, step.help, lines=step.lines)
        return self._shop(place, step) if isinstance(step, Shop) else self._stats(place, step)

    def _stats(self, place: int, step: Allotment | PointBuy) -> Section:
        section = Section(step.title, "As the GM, you may give any numbers." if self._is_gm else step.help)
        brought = self._ruleset.starting_stats(self._start)
        for number, stat in enumerate(step.stats):
            usual = step.values[number] if isinstance(step, Allotment) else step.free_value
            start = self._ruleset.base_stats.get(stat.name, usual) if self._is_gm else usual
            start = brought.get(stat.name, start if stat.usual is None else stat.usual)
            section.stats.append(f"stat-{stat.name}")
            section.groups.append(stat.group)
            self.fields[section.stats[-1]] = self._value_field(step, stat, start)
        if isinstance(step, PointBuy):
            section.own_help = step.own_help
            for row in range(min(step.own, OWN_STAT_ROWS)):
                name, value = f"own-{place}-{row}", f"own-{place}-{row}-value"
                self.fields[name] = forms.CharField(label="Your own", required=False, max_length=40)
                self.fields[value] = self._value_field(step, Stat("", "Its value"), step.free_value)
                section.own.append((name, value))
        return section

    def _value_field(self, step: Allotment | PointBuy, stat: Stat, start: int) -> forms.Field:
        shared: dict[str, Any] = {
            "label": stat.label,
            "help_text": stat.help,
            "initial": start,
            "required": False,
        }
        if isinstance(step, Allotment):
            labels = {value: signed(value) for value in step.values}
        else:
            added = step.added.get(stat.name, 0)
            labels = {
                value + added: f"{signed(value + added)} ({price} pt)" if price else signed(value + added)
                for value, price in step.prices.items()
            }
        is_open = isinstance(step, PointBuy) and bool(step.limits or step.raises)
        if self._is_gm or is_open or len(labels) > MAX_LISTED_VALUES:
            return forms.IntegerField(**shared)
        return forms.TypedChoiceField(choices=list(labels.items()), coerce=int, empty_value=None, **shared)

    def _shop(self, place: int, shop: Shop) -> Section:
        section = Section(
            shop.title, "" if self._is_gm else shop.help, currency=shop.currency, is_folded=shop.is_folded
        )
        for title, wares in groupby(enumerate(shop.wares), key=lambda each: each[1].shelf):
            shelf = [(ware, ware_field(place, number)) for number, ware in wares]
            section.shelves.append((title, shelf))
            for ware, name in shelf:
                self.fields[name] = (
                    forms.IntegerField(required=False, min_value=0, max_value=MAX_OF_A_WARE, initial=0)
                    if ware.most > 1
                    else forms.BooleanField(required=False, initial=ware.is_usual)
                )
        return section


def ware_field(place: int, number: int) -> str:
    return f"ware-{place}-{number}"
