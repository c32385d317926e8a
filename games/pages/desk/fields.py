"""Reads the desk's one form into typed rulings. What the form does not hold stays as it was."""

import re
from typing import TypeVar, get_args

from django.http import QueryDict
from msgspec.structs import replace

from engine.events.forum import MAIN_TEXT
from engine.turn.rulings import Verdict
from engine.world.limits import MAX_STEPS
from games import markup
from games.composing.typed_rulings import (
    TypedCall,
    TypedChange,
    TypedRoll,
    TypedRuling,
    TypedRulings,
    TypedStep,
)

Typed = TypeVar("Typed", bound=TypedRoll)


def ids(data: QueryDict, name: str) -> list[int]:
    return [int(each) for each in data.getlist(name) if re.fullmatch("[0-9]{1,9}", each)]


def narration_in(data: QueryDict) -> dict[int, str]:
    names = {MAIN_TEXT: "text"} | {key: f"text-{key}" for key in ids(data, "row")}
    return {section: str(data[name]) for section, name in names.items() if name in data}


def typed_in(kind: type[Typed], data: QueryDict, prefix: str) -> Typed:
    fields: dict[str, object] = {
        name: markup.tidy(data.get(f"{prefix}-{name}", "")) for name in kind.__struct_fields__
    }
    fields["at_most"] = bool(fields["at_most"])
    if "tables" in fields:
        fields["tables"] = tuple(map(markup.tidy, data.getlist(f"{prefix}-tables")))
    if "verdict" in fields and fields["verdict"] not in get_args(Verdict):
        fields["verdict"] = "default"
    return kind(**fields)  # type: ignore[arg-type]


def _all_typed(kind: type[Typed], data: QueryDict, prefix: str) -> tuple[Typed, ...]:
    places = (f"{prefix}-{number}" for number in range(MAX_STEPS + 1))
    return tuple(typed_in(kind, data, place) for place in places if f"{place}-roll" in data)


def _changes(data: QueryDict, prefix: str, kept: dict[str, TypedChange]) -> dict[str, TypedChange]:
    typed = {
        key: TypedChange(markup.tidy(data.get(f"{prefix}-to-{key}", "")), f"{prefix}-strike-{key}" in data)
        for key in data.getlist(f"{prefix}-change")
    }
    return {key: change for key, change in (kept | typed).items() if change != TypedChange()}


def rulings_in(data: QueryDict, kept: TypedRulings) -> TypedRulings:
    rows = dict(kept.rows)
    for key in ids(data, "row"):
        action = data.get(f"r{key}-action", "")
        old = rows.pop(key, TypedRuling())
        steps = _all_typed(TypedStep, data, f"r{key}")
        changes = _changes(data, f"r{key}", old.changes if old.action == action else {})
        ruling = TypedRuling(action, () if steps == (TypedStep(),) else steps, changes)
        # A row with no action exists only because the GM added it, so it stays while still blank.
        if not ruling.is_blank or (key in kept.rows and not action):
            rows[key] = ruling
    return replace(
        kept,
        rows=rows,
        held=tuple(ids(data, "held")),
        calls=tuple(call for call in _all_typed(TypedCall, data, "call") if call != TypedCall()),
        consequences=markup.tidy(data.get("consequences", "")),
        changes=_changes(data, "turn", kept.changes),
    )


def ruling_now_in(data: QueryDict, kept: TypedRuling) -> TypedRuling:
    """Of an action in free play. It has more steps than one only if it was split while in rounds."""
    steps = (typed_in(TypedStep, data, "now"), *_all_typed(TypedStep, data, "now"))
    action = data.get("action_key", "")
    return TypedRuling(action, steps, kept.changes if kept.action == action else {})
