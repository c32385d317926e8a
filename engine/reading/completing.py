"""The names that could finish what someone is typing in the rules language."""

import re
from collections.abc import Collection, Iterable

from msgspec import Struct

from engine.effects.mentions import KEYWORDS
from engine.effects.rules import rules_of, verbs_of
from engine.moves.own import moves_in
from engine.moves.tactics import general_tactics
from engine.names import name_key
from engine.reading.notation import sheet_meters, sheet_numbers
from engine.ruleset.lookup import ruleset_named
from engine.world.entry import CONDITION, Entry
from engine.world.entry_layers import EntryLayers
from engine.world.pack import Listed
from engine.world.state import State

MOST_OFFERED = 6
# Of a name that is typed so far.
MOST_WORDS, FEWEST_LETTERS = 4, 2
FIGURES = ("meter", "stat")
# By the word before it, what a name is most likely the name of.
_EXPECTED = {
    **dict.fromkeys(("is", "are", "not"), ("condition",)),
    **dict.fromkeys(("gains", "loses", "gives"), ("item",)),
    **dict.fromkeys(("timer", "clock"), ("timer",)),
    **dict.fromkeys(("to", "in"), ("room", "character")),
    **{"on": ("table",), "stage": ("stage",), "max": ("meter",), "stat": ("stat",), "summon": ("creature",)},
}


class Completion(Struct, frozen=True):
    """`name` takes the place of the last `typed` characters. `kind` says what it is the name of."""

    name: str
    kind: str
    typed: int


def completions(state: State, before: str, *, only: Collection[str] | None = None) -> list[Completion]:
    """`before` is the text up to the caret. Any name in the state is offered, or `only` some kinds."""
    line = re.split(r"[\n;]", before)[-1][-200:]
    marked = re.search(r"@(?:(?:target|source)\.)?(\w*)$", line)
    names = _figures(state) if marked or only == FIGURES else _names(state)
    names = names if only is None else {kind: names.get(kind, []) for kind in only}
    starts = [marked.start(1)] if marked else [each.start() for each in re.finditer(r"\b[^\W\d]", line)]
    found: dict[str, Completion] = {}
    for start in starts[-MOST_WORDS:]:
        typed, cue = name_key(line[start:]), name_key(line[:start]).rpartition(" ")[2]
        typed += " " if line.endswith(" ") else ""
        expected = FIGURES if marked else _EXPECTED.get(cue, ())
        fitting = _fitting(names, expected, typed)
        if not fitting and len(typed) >= FEWEST_LETTERS:
            fitting = _fitting(names, names, typed)
        # A whole name is left alone, and a trigger such as “on leave” only ever opens a line.
        if any(name_key(name) == typed for name, _ in fitting):
            break
        for name, kind in fitting:
            if not (start and name.startswith("on ")):
                found.setdefault(name_key(name), Completion(name, kind, len(line) - start))
    return list(found.values())[:MOST_OFFERED]


def _fitting(names: dict[str, list[str]], kinds: Iterable[str], typed: str) -> list[tuple[str, str]]:
    return [
        (name, kind) for kind in kinds for name in names.get(kind, ()) if name_key(name).startswith(typed)
    ]


def _figures(state: State) -> dict[str, list[str]]:
    return {"meter": _in_order(sheet_meters(state)), "stat": _in_order(sheet_numbers(state))}


def _names(state: State) -> dict[str, list[str]]:
    """By kind, with the kinds that are most often meant first."""
    cast, rules = state.cast(), rules_of(state)
    entries: dict[str, list[str]] = {}
    listed: list[Listed | Entry] = [*EntryLayers(state).listing().values(), *rules.catalogue.values()]
    for each in listed:
        entries.setdefault(each.kind, []).append(each.name)
    conditions = [each.name for each in ruleset_named(state.ruleset).conditions]
    conditions += [name for each in cast for name in each.conditions] + entries.pop(CONDITION, [])
    moves = [each.name for each in moves_in(state)] + entries.pop("move", [])
    named: dict[str, Iterable[str]] = {
        "character": [each.name for each in cast],
        **_figures(state),
        "room": state.room_names().values(),
        "timer": [each.name for each in state.timers.values()],
        "table": [each.name for each in state.own.tables.values()],
        "stage": [each.name for each in state.screen.plot.stages.values()],
        "scene": [each.name for each in state.all_scenes()],
        "keyword": {*KEYWORDS, *rules.groups, *rules.passives, *_verbs(state)},
        "condition": conditions,
        "tactic": [each.name for each in general_tactics(state)],
        "move": moves,
        "item": [name for each in cast for name in each.items] + entries.pop("item", []),
        **entries,
    }
    return {kind: _in_order(names) for kind, names in named.items()}


def _verbs(state: State) -> set[str]:
    """Those whose name is what is typed, as their examples show."""
    verbs = verbs_of(state).values()
    return {each.name for each in verbs if all(each.name in line for line, _ in each.examples[:1])}


def _in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda each: (len(each), each))
