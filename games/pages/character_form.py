"""The form for a new character, built from what the ruleset declares."""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from itertools import groupby
from operator import itemgetter
from typing import Any

from django import forms
from msgspec.structs import replace

from engine.commands import creation
from engine.names import figure_key, name_key
from engine.reading.own_entries import stats_to_give
from engine.refusal import Refusal
from engine.ruleset.lookup import ruleset_named
from engine.sheet import (
    Budget,
    PointBuy,
    SheetField,
    Shop,
    Ware,
    fill_in,
    read_detail,
    read_traits,
    write_trait,
)
from engine.world.character import Character
from engine.world.pack import pack_of
from games.pages.character_steps import StepFields, ware_field
from games.pages.stats_field import StatsField
from games.pages.world.form import rules_box
from games.reads.reader import Reader
from games.reads.seating.line import WantedCharacter

# Holds the answers that the steps on the page were drawn for.
DRAWN_FOR = "drawn-for"
# The GM's ticks.
WHOSE = ("unclaimed", "npc", "hidden")


class CharacterForm(forms.Form):
    """Makes a character, starting from the application `sent` if any. A GM is held to no budget."""

    name = forms.CharField(label="Character's name")
    npc = forms.BooleanField(label="An NPC, played by the GM", required=False)
    hidden = forms.BooleanField(label="Hidden from the players for now", required=False)
    unclaimed = forms.BooleanField(label="For a player to claim", required=False)

    def __init__(self, reader: Reader, sent: WantedCharacter | None = None, **arguments: Any) -> None:
        super().__init__(**arguments)
        sent_items = sent.items if sent else ()
        if self.is_bound:
            sent = None
        self._state, self._is_gm = reader.state, reader.viewer.is_gm
        self._ruleset = ruleset_named(reader.state.ruleset)
        if not self._is_gm:
            del self.fields["npc"], self.fields["hidden"], self.fields["unclaimed"]
        self._lines = self._ruleset.fields(self._state)
        for each in self._lines:
            self.fields[f"sheet-{each.name}"] = self._sheet_field(each)
        if sent:
            self._open_with_answers(sent)
        self._start = self._usual_draft()
        steps = self._ruleset.creation(self._state, self._start)
        if self._is_gm and pack_of(self._state).sheet.steps:
            hint = "Optional, such as “hp 30”. The rules work out whatever you leave out."
            self.fields["stats"] = StatsField(
                label="Other numbers", required=False, max_length=3000, help_text=hint
            )
        elif not steps:
            hint = "Optional, such as “dex 3, str −1”. A roll reads one as @dex."
            if wanted := stats_to_give(self._state):
                hint = f"This game reads {', '.join(wanted)}. Type each like “{wanted[0]} 2”, with commas."
            self.fields["stats"] = StatsField(required=False, max_length=3000, help_text=hint)
        self._gm_stats = self._ruleset.gm_stats if self._is_gm else ()
        if self._is_gm and "stats" in self.fields:
            self.fields["stats"].widget.attrs |= rules_box("figures")
        for stat in self._gm_stats:
            self.fields[f"stat-{stat.name}"] = forms.IntegerField(
                label=stat.label,
                help_text=stat.help,
                initial=self._ruleset.base_stats[stat.name],
                required=False,
            )
        self._opening = list(self.fields)
        step_fields = StepFields(self._ruleset, self._start, is_gm=self._is_gm)
        self._sections = [step_fields.add(place, step) for place, step in enumerate(steps)]
        self.fields.update(step_fields.fields)
        if sent:
            self._open_with_stats(sent)
            self._open_with_items(sent)
        # Only the API can send items where nothing is on sale, and changing the sheet here keeps them.
        self.kept_items = () if any(each.shelves for each in self._sections) else sent_items
        self.leads = [each.name for each in self._lines if each.leads]
        answers = {name: str(number) for name, number in self._start.stats.items()} | self._start.details
        self.drawn_for = "|".join(answers.get(name, "") for name in self.leads).rstrip("|")
        self.was_redrawn = self.data.get(DRAWN_FOR, self.drawn_for) != self.drawn_for
        if self.was_redrawn:
            self._start_the_steps_afresh()

    def opening(self) -> list[forms.BoundField]:
        return [self[name] for name in self._opening if name not in WHOSE]

    def whose(self) -> list[forms.BoundField]:
        return [self[name] for name in WHOSE if name in self.fields]

    def sections(self) -> list[dict[str, Any]]:
        return [
            {
                "step": each,
                "stats": [
                    (group, [self[name] for _, name in names])
                    for group, names in groupby(zip(each.groups, each.stats, strict=True), key=itemgetter(0))
                ],
                "own": [(self[name], self[value]) for name, value in each.own],
                "shelves": [self._shelf(title, wares) for title, wares in each.shelves],
                "picked": [
                    ware.name for _, wares in each.shelves for ware, name in wares if self[name].value()
                ],
            }
            for each in self._sections
        ]

    def budgets(self) -> list[Budget]:
        """Returns the budgets for what has been chosen so far, even if the form is not valid."""
        if self._is_gm:
            return []
        if self.is_bound:
            self.is_valid()
        chosen = self.cleaned_data if self.is_bound else self._initial_values()
        return creation.budgets(self._state, self._draft(self._chosen_stats(chosen), self._items(chosen)))

    def character(self) -> dict[str, Any]:
        """The arguments of `add_character`, from a valid form."""
        chosen = self.cleaned_data
        return {
            **{name: chosen[name] for name in ("name", "npc", "hidden", "unclaimed") if name in chosen},
            "stats": self._chosen_stats(chosen),
            "sheet": {each.name: chosen[f"sheet-{each.name}"] for each in self._lines},
            "items": [*self.kept_items, *self._items(chosen)],
        }

    def clean(self) -> None:
        taken = {name.removeprefix("stat-") for each in self._sections for name in each.stats}
        for name, _ in (row for each in self._sections for row in each.own):
            key = self._own_stat(self.cleaned_data.get(name, ""))
            if key in taken:
                self.add_error(name, f"The sheet already has {self.cleaned_data[name]}. Choose another name.")
            elif key:
                taken.add(key)

    def _open_with_answers(self, sent: WantedCharacter) -> None:
        self.initial["name"] = sent.name
        answers = {name_key(name): answer for name, answer in sent.sheet.items() if answer}
        for line in (each for each in self._lines if each.name in answers):
            text = answers[line.name]
            if line.kind == "traits":
                text = "\n".join(map(write_trait, read_traits(text).values()))
            else:
                text = read_detail(line, text)
            self.initial[f"sheet-{line.name}"] = text

    def _open_with_stats(self, sent: WantedCharacter) -> None:
        if "stats" in self.fields:
            self.initial["stats"] = sent.stats
        own_rows = (row for each in self._sections for row in each.own)
        for typed, value in sent.stats.items():
            if (name := f"stat-{self._own_stat(typed)}") in self.fields:
                self.initial[name] = value
            elif row := next(own_rows, None):
                self.initial.update({row[0]: typed, row[1]: value})

    def _open_with_items(self, sent: WantedCharacter) -> None:
        left = Counter(name_key(self._ruleset.starting_item(each)) for each in sent.items)
        for ware, name in (pair for each in self._sections for _, shelf in each.shelves for pair in shelf):
            self.initial[name] = min(left[name_key(ware.name)], ware.most)
            left[name_key(ware.name)] -= self.initial[name]
            if ware.most == 1:
                self.initial[name] = bool(self.initial[name])

    def _start_the_steps_afresh(self) -> None:
        """Resets the steps after a leading answer changed, keeping the user's own picks that still apply."""
        kept = {name: self.data.get(name) for name in self._opening}
        answers = dict(zip(self.leads, self.data[DRAWN_FOR].split("|"), strict=False))
        before = self._usual_draft(answers)
        drawn, offered = self._ware_fields(before), self._ware_fields(self._start)
        for ware in drawn.keys() & offered.keys():
            name, was_usual = drawn[ware]
            if bool(self.data.get(name)) != was_usual:
                kept[offered[ware][0]] = self.data.get(name)
        if self._usual_stats(before) == self._usual_stats(self._start) and not self._ruleset.starting_stats(
            self._start
        ):
            stats = (name for each in self._sections for name in each.stats)
            kept |= {name: self.data[name] for name in stats if name in self.data}
        self.data = {
            name: value for name, value in (self._initial_values() | kept).items() if value is not None
        }

    def _ware_fields(self, start: Character) -> dict[tuple[str, str], tuple[str, bool]]:
        """The name of each ware's field and whether it starts ticked, by its step's title and its name."""
        return {
            (step.title, ware.name): (ware_field(place, number), ware.is_usual)
            for place, step in enumerate(self._ruleset.creation(self._state, start))
            if isinstance(step, Shop)
            for number, ware in enumerate(step.wares)
        }

    def _initial_values(self) -> dict[str, Any]:
        return {name: each.initial for name, each in self.fields.items()} | dict(self.initial)

    def _chosen_stats(self, chosen: Mapping[str, Any]) -> dict[str, int]:
        stats = dict(chosen.get("stats") or {})
        named = [(each.name, f"stat-{each.name}") for each in self._gm_stats]
        for section in self._sections:
            named += [(name.removeprefix("stat-"), name) for name in section.stats]
            named += [(self._own_stat(chosen.get(name) or ""), value) for name, value in section.own]
        return stats | {stat: chosen[name] for stat, name in named if stat and chosen.get(name) is not None}

    def _own_stat(self, typed: str) -> str:
        return self._ruleset.rare_stat(typed) or figure_key(typed)

    def _items(self, chosen: Mapping[str, Any]) -> list[str]:
        wares = (pair for each in self._sections for _, shelf in each.shelves for pair in shelf)
        return [ware.name for ware, name in wares for _ in range(int(chosen.get(name) or 0))]

    def _usual_stats(self, draft: Character) -> dict[str, int]:
        buys = [each for each in self._ruleset.creation(self._state, draft) if isinstance(each, PointBuy)]
        return creation.dealt_stats(buys, {})

    def _usual_draft(self, instead: Mapping[str, str] = {}) -> Character:
        """With the stats that the answers suggest, since a later step may count its picks by one."""
        return self._draft(self._usual_stats(self._draft({}, [], instead)), [], instead)

    def _draft(
        self, stats: Mapping[str, int], items: list[str], instead: Mapping[str, str] = {}
    ) -> Character:
        draft = Character(0, "", items=dict(Counter(items)))
        for line in self._lines:
            given = self.data if self.is_bound else self.initial
            typed = instead.get(line.name, given.get(f"sheet-{line.name}"))
            answer = typed or self._default(line)
            # Submitting says what is wrong with it. Until then, the budgets go by the rest.
            with suppress(Refusal):
                draft = fill_in(draft, [replace(line, required=False)], {line.name: answer})
        with suppress(Refusal):
            stats = creation.proper_stats(self._state, stats)
        return creation.with_stats(self._state, draft, stats)

    def _default(self, line: SheetField) -> str:
        if line.is_stat:
            # Such as a level, at which a newcomer usually matches the party.
            held = (str(each.stats.get(figure_key(line.name))) for each in self._state.party())
            return min((each for each in held if each in line.choices), key=int, default=line.default)
        return "" if self._is_gm else line.default

    def _sheet_field(self, line: SheetField) -> forms.Field:
        shared: dict[str, Any] = {
            "label": line.label,
            "help_text": line.help,
            "required": line.required and not self._is_gm,
        }
        if line.choices:
            default = self._default(line)
            grouped = [(title, [(each, each) for each in some]) for title, some in line.groups.items()]
            listed: list[Any] = grouped or [(each, each) for each in line.choices]
            choices = listed if default else [("", "Choose one"), *listed]
            select = forms.Select({"data-leads": ""} if line.leads else {})
            return forms.ChoiceField(choices=choices, initial=default, widget=select, **shared)
        one_line = forms.TextInput({"class": "wide"} if line.is_wide else {})
        widget = forms.Textarea({"rows": 3}) if line.kind == "traits" else one_line
        return forms.CharField(widget=widget, max_length=3000, **shared)

    def _shelf(self, title: str, wares: list[tuple[Ware, str]]) -> dict[str, Any]:
        return {"title": title, "wares": [(ware, self[name]) for ware, name in wares]}
