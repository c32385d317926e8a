"""Character sheets as forums keep them: a name, then `Label: value` lines."""

import re
from collections.abc import Iterator

from msgspec import Struct

from engine.moving_in.pasted_lines import numbered_lines
from engine.names import MAX_NAME, figure_key, name_key
from engine.refusal import Refusal
from engine.scenario.place import at

MAX_SHEETS = 50

_NAME = ("name", "character", "character name")
_ITEMS = ("items", "inventory", "gear", "equipment")
_MONEY = ("money", "gold", "coins", "credits", "cash")
_CONDITIONS = ("conditions", "condition", "status", "injuries", "wounds")
_TRAITS = ("traits", "skills", "abilities", "perks")
_LISTS = (*_ITEMS, *_CONDITIONS, *_TRAITS)
_NOTHING = ("", "-", "none", "nothing", "empty", "n/a", "fine", "ok", "healthy")

_LABEL = r"[^\W\d][\w ]{0,39}?"
_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}"
_LABELLED = re.compile(rf"({_LABEL}) ?[:=：] ?(.*)")
_FIGURE = re.compile(rf"({_LABEL})(?: ?[:=：] ?| |(?=[-+−–]))([-+−–]?) ?({_NUMBER})(?: ?/ ?({_NUMBER}))?\.?")
_COUNTED = re.compile(
    r"(\d{1,6})(?: ?[x×])? (.+)|(.+?) (?:\(?[x×] ?(\d{1,6})\)?|\((\d{1,6})\))", re.IGNORECASE
)


class PastedSheet(Struct):
    """`meters` has each value and maximum. `notes` has the lines that are no part of the game."""

    name: str
    line: int
    npc: bool = False
    stats: dict[str, int] = {}
    meters: dict[str, tuple[int, int]] = {}
    items: list[tuple[str, int]] = []
    money: int = 0
    conditions: list[str] = []
    traits: list[str] = []
    details: dict[str, str] = {}
    notes: list[str] = []


def read_pasted_sheets(text: str) -> list[PastedSheet]:
    """Each starts at a `Name:` line. Where there is none at all, each starts after an empty line."""
    lines = list(numbered_lines(text))
    by_label = any(_labelled(line)[0] in _NAME for _, line in lines)
    sheets: list[PastedSheet] = []
    heading, after_gap = "", True
    for number, line in lines:
        label, value = _labelled(line)
        with at(f"Line {number}"):
            if label in _NAME if by_label else line and after_gap:
                sheets.append(_new_sheet(value if by_label else line, number, len(sheets)))
            elif line and not sheets:
                raise Refusal("Start each sheet with its name, as in “Name: Ash”.")
            elif line and heading and not label:
                _add_listed(sheets[-1], heading, line)
            elif line:
                _add_line(sheets[-1], line)
        # A list's label on a line of its own heads the lines below it.
        heading = label * (label in _LISTS and not value) if label or not line else heading
        after_gap = not line
    return sheets


def _labelled(line: str) -> tuple[str, str]:
    match = _LABELLED.fullmatch(line)
    return (name_key(match[1]), match[2]) if match else ("", line)


def _new_sheet(typed: str, line: int, so_far: int) -> PastedSheet:
    if so_far >= MAX_SHEETS:
        raise Refusal(f"Paste at most {MAX_SHEETS} sheets at a time.")
    name, npc = re.subn(r" ?[(\[]npc[)\]]$", "", typed.removesuffix(":"), flags=re.IGNORECASE)
    if ":" in name:
        raise Refusal(
            f"A sheet starts here, but “{name[:MAX_NAME]}” is not a name. Put “Name:” before each name."
        )
    return PastedSheet(name, line, bool(npc))


def _add_line(sheet: PastedSheet, line: str) -> None:
    label, value = _labelled(line)
    if label in _LISTS:
        _add_listed(sheet, label, value)
    elif figures := _figures(line) or _figures(value):
        for figure in figures:
            _add_figure(sheet, figure)
    elif label and 0 < len(value) <= MAX_NAME and figure_key(label) not in sheet.details and "[" not in value:
        sheet.details[figure_key(label)] = value
    else:
        sheet.notes.append(line)


def _entries(text: str) -> Iterator[str]:
    """A comma in brackets, or in a number, parts nothing."""
    entries = re.split(r"(?:[;|]|,(?!\d{3}\b))(?![^()]{0,200}\))", text)
    return (entry for each in entries if name_key(entry := each.strip(" .")) not in _NOTHING)


def _figures(text: str) -> list[re.Match[str]]:
    """Those of a line that holds nothing else."""
    matches = [_FIGURE.fullmatch(each) for each in _entries(text)]
    return [each for each in matches if each] if all(matches) else []


def _add_figure(sheet: PastedSheet, figure: re.Match[str]) -> None:
    name, value = figure_key(figure[1]), int(figure[3].replace(",", "")) * (1 if figure[2] in "+" else -1)
    if name in sheet.stats or name in sheet.meters:
        raise Refusal(f"{sheet.name}'s {name} is given twice.")
    if figure[4]:
        sheet.meters[name] = value, int(figure[4].replace(",", ""))
    elif name in _MONEY and not sheet.money:
        sheet.money = value
    else:
        sheet.stats[name] = value


def _add_listed(sheet: PastedSheet, label: str, text: str) -> None:
    for entry in _entries(text):
        if len(entry) > MAX_NAME or "[" in entry:
            sheet.notes.append(entry)
        elif label in _CONDITIONS:
            sheet.conditions.append(entry)
        elif label in _TRAITS:
            sheet.traits.append(entry)
        elif counted := _COUNTED.fullmatch(entry):
            sheet.items.append((counted[2] or counted[3], int(counted[1] or counted[4] or counted[5])))
        else:
            sheet.items.append((entry, 1))
