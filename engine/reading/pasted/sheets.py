"""Character sheets as forums keep them: a name, then `Label: value` lines."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from msgspec import Struct

from engine.names import MAX_NAME, figure_key, name_key
from engine.reading.error_paths import at
from engine.reading.pasted.gm_lines import GmLines, Kind
from engine.reading.pasted.lines import SECRET, Line, Paste, PastedSecret, numbered_lines
from engine.refusal import Refusal
from engine.secret_marks import require_no_secret

MAX_SHEETS = 50

_NAME = ("name", "character", "character name")
_ITEMS = ("items", "inventory", "gear", "equipment")
_MONEY = ("money", "gold", "coins", "credits", "cash")
_CONDITIONS = ("conditions", "condition", "status", "injuries", "wounds")
_TRAITS = ("traits", "perks")
_SKILLS = ("skills", "abilities")
_LISTS = (*_ITEMS, *_CONDITIONS, *_TRAITS, *_SKILLS)
_NOTHING = ("", "-", "none", "nothing", "empty", "n/a", "fine", "ok", "healthy")

_NPC = re.compile(r" ?(?:[(\[](?:npc|hidden|hidden,? npc|npc,? hidden)[)\]] ?){1,2}$", re.IGNORECASE)
_LABEL = r"[^\W\d][\w ]{0,39}?"
_NUMBER = r"\d{1,3}(?:,\d{3}){1,2}|\d{1,9}"
_LABELLED = re.compile(rf"({_LABEL}) ?[:=：] ?(.*)")
_FIGURE = re.compile(rf"({_LABEL})(?: ?[:=：] ?| |(?=[-+−–]))([-+−–]?) ?({_NUMBER})(?: ?/ ?({_NUMBER}))?\.?")
_COUNTED = re.compile(
    r"(\d{1,6})(?: ?[x×])? (.+)|(.+?) (?:\(?[x×] ?(\d{1,6})\)?|\((\d{1,6})\))", re.IGNORECASE
)


class PastedSheet(Struct):
    """A sheet as pasted. `meters` has each value and maximum, and `notes` the lines that set nothing."""

    name: str
    line: int
    npc: bool = False
    hidden: bool = False
    stats: dict[str, int] = {}
    meters: dict[str, tuple[int, int]] = {}
    items: list[tuple[str, int]] = []
    money: int = 0
    conditions: list[str] = []
    traits: list[str] = []
    skills: list[str] = []
    details: dict[str, str] = {}
    notes: list[str] = []
    gm_notes: list[str] = []
    # Each with the names of its readers. With none, it is for the character's player.
    whispers: list[tuple[tuple[str, ...], str]] = []


def read_pasted_sheets(paste: Paste) -> list[PastedSheet]:
    """Reads sheets that each start at a `Name:` line, or if there is none at all, after an empty line."""
    lines = list(numbered_lines(paste))
    reader = _Reader(by_label=any(_is_name(each.text) for each in lines))
    for line, below in zip_longest(lines, lines[1:], fillvalue=Line(0, "")):
        with at(f"Line {line.number}"):
            reader.read(line, below)
    return reader.sheets


class _Reader:
    def __init__(self, *, by_label: bool) -> None:
        self.sheets: list[PastedSheet] = []
        self._by_label = by_label
        self._gm_lines = GmLines()
        # A list's label on a line of its own heads the lines below it.
        self._heading = ""
        self._after_gap = True

    def read(self, line: Line, below: Line) -> None:
        text = " ".join(line.text.replace(SECRET, " ").split())
        if not line.text:
            self._heading, self._after_gap = "", True
            return
        require_no_secret(text, "rest of the sheet")
        if _is_name(text) if self._by_label else text and self._after_gap:
            name = _labelled(text)[1] if self._by_label else text
            self.sheets.append(_new_sheet(name, line.number, len(self.sheets)))
            self._gm_lines, self._heading = GmLines(), ""
        elif not self.sheets:
            raise Refusal("Start each sheet with its name, as in “Name: Ash”.")
        elif text and not (line.secrets and text.endswith((":", "：")) and _labelled(text)[0] not in _LISTS):
            self._add(text)
        # After an empty line, a secret may as well belong to the sheet below.
        is_adrift = not text and self._after_gap and (not self._by_label or _is_name(below.text))
        for secret in line.secrets:
            _add_secret(self.sheets[-1], secret, line.text, is_adrift=is_adrift)
        self._after_gap = self._after_gap and not text

    def _add(self, text: str) -> None:
        sheet = self.sheets[-1]
        text, for_the_gm = self._gm_lines.split(text, _kind(text), after_gap=self._after_gap)
        label, value = _labelled(text)
        if text and self._heading and not label:
            _add_listed(sheet, self._heading, text)
        elif text:
            _add_line(sheet, text)
        if for_the_gm:
            sheet.gm_notes.append(for_the_gm)
        if label or for_the_gm:
            self._heading = label if label in _LISTS and not value else ""


def _add_secret(sheet: PastedSheet, secret: PastedSecret, line: str, *, is_adrift: bool) -> None:
    if any(_is_name(each.text) for each in numbered_lines(secret.body)):
        raise Refusal(
            "This secret has a “Name:” line in it, so it is unclear whose it is. Close it before the next "
            "sheet starts. For an NPC whom nobody sees yet, write “Name: Lich (hidden)”."
        )
    label = _LABELLED.fullmatch(line.partition(SECRET)[0].strip())
    lead = f"{label[1]}: " if label else ""
    if sheet.npc or is_adrift or secret.tag in ("gm", "gmroll"):
        sheet.gm_notes.append(lead + secret.source)
    elif secret.body.strip():
        sheet.whispers.append((secret.names, lead + secret.body.strip()))


def _is_name(line: str) -> bool:
    return _labelled(line)[0] in _NAME


def _kind(line: str) -> Kind:
    label = _labelled(line)[0]
    if label in _LISTS or _figures(line):
        return "figures"
    return "labelled" if label else "prose"


def _labelled(line: str) -> tuple[str, str]:
    match = _LABELLED.fullmatch(line)
    return (name_key(match[1]), match[2]) if match else ("", line)


def _new_sheet(typed: str, line: int, so_far: int) -> PastedSheet:
    if so_far >= MAX_SHEETS:
        raise Refusal(f"Paste at most {MAX_SHEETS} sheets at a time.")
    marked = _NPC.search(typed := typed.removesuffix(":"))
    name = typed[: marked.start()] if marked else typed
    if ":" in name:
        raise Refusal(
            f"A sheet starts here, but “{name[:MAX_NAME]}” is not a name. Put “Name:” before each name."
        )
    return PastedSheet(name, line, bool(marked), bool(marked and "hidden" in marked[0].lower()))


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
    """Splits a list into its entries, but not at a comma in brackets or in a number."""
    entries = re.split(r"(?:[;|]|,(?!\d{3}\b))(?![^()]{0,200}\))", text)
    return (entry for each in entries if name_key(entry := each.strip(" .")) not in _NOTHING)


def _figures(text: str) -> list[re.Match[str]]:
    """Returns the figures of a line, if it holds nothing else."""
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
        elif label in _SKILLS:
            sheet.skills.append(entry)
        elif counted := _COUNTED.fullmatch(entry):
            sheet.items.append((counted[2] or counted[3], int(counted[1] or counted[4] or counted[5])))
        else:
            sheet.items.append((entry, 1))
