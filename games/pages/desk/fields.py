"""Reads the desk's one form into typed rulings. What the form does not hold stays as it was."""

import re
from typing import TypeVar, get_args

from django.http import QueryDict
from msgspec.structs import replace

from engine.events.forum import MAIN_TEXT
from engine.limits import MAX_STEPS
from engine.moves.typed import read_move
from engine.refusal import Refusal
from engine.rulings import Verdict
from engine.state import Character
from games import markup
from games.reads.desk import DeskView
from games.typed_rulings import TypedCall, TypedChange, TypedRoll, TypedRuling, TypedRulings, TypedStep

Typed = TypeVar("Typed", bound=TypedRoll)
_BETWEEN_STEPS = re.compile(r"[;\n]|(?<=[.!?])\s|,\s*(?=otherwise\b|else\b)|,?\s+(?:and\s+)?then\s", re.I)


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
        if ruling != TypedRuling(action) or (key in kept.rows and not action):
            rows[key] = ruling
    return TypedRulings(
        rows,
        kept.order,
        tuple(ids(data, "held")),
        tuple(call for call in _all_typed(TypedCall, data, "call") if call != TypedCall()),
        markup.tidy(data.get("consequences", "")),
        _changes(data, "turn", kept.changes),
    )


def after_press(pressed: str, key: int, desk: DeskView, rulings: TypedRulings) -> TypedRulings:
    """What a row's button does: move it, split it, add a step, drop its last step, or clear it."""
    row = next((each for each in desk.rows if each.character.id == key), None)
    if row is None:
        is_known = pressed == "add" and key in desk.reader.state.characters
        return replace(rulings, rows=rulings.rows | {key: TypedRuling()}) if is_known else rulings
    if pressed in ("up", "down"):
        order = [each.character.id for each in desk.rows if each is not row]
        order.insert(max(desk.rows.index(row) + (1 if pressed == "down" else -1), 0), key)
        return replace(rulings, order=tuple(order))
    ruling = rulings.rows.get(key, TypedRuling(row.key))
    first = ruling.steps or (TypedStep(),)
    steps = {
        "step": (*first, TypedStep()),
        "unstep": ruling.steps[:-1],
        "split": _split(desk, row.character, row.text),
    }
    rows = {each: kept for each, kept in rulings.rows.items() if each != key}
    if pressed in steps:
        rows[key] = replace(ruling, steps=steps[pressed][:MAX_STEPS])
    return replace(rulings, rows=rows) if pressed in (*steps, "clear") else rulings


def _split(desk: DeskView, actor: Character, action: str) -> tuple[TypedStep, ...]:
    """A first guess, for the GM to mend: one step a clause, each taken as a move where it reads as one."""

    def step(text: str) -> TypedStep:
        try:
            is_move = read_move(desk.reader.state, actor, text) is not None
        except Refusal:
            is_move = False
        return TypedStep(move=text) if is_move else TypedStep(text=text)

    steps = tuple(step(clause.strip()) for clause in _BETWEEN_STEPS.split(action) if clause.strip())
    return steps if len(steps) > 1 else (*(steps or [TypedStep()]), TypedStep())
