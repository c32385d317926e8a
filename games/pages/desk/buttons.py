"""What the buttons in a row of the desk do to the rulings."""

import re

from msgspec.structs import replace

from engine.reading.move_writing import write_move
from engine.reading.moves import read_move
from engine.refusal import Refusal
from engine.world.limits import MAX_STEPS
from engine.world.move import Move
from engine.world.state import State
from games.composing.desk_work import ruling_in_words
from games.composing.typed_rulings import TypedRuling, TypedRulings, TypedStep
from games.reads.desk import DeskView
from games.reads.desk_rows import DeskRow

_BETWEEN_STEPS = re.compile(r"[;\n]|(?<=[.!?])\s|,\s*(?=otherwise\b|else\b)|,?\s+(?:and\s+)?then\s", re.I)


def after_press(pressed: str, key: int, desk: DeskView, rulings: TypedRulings) -> TypedRulings:
    """Moves a row, splits it, adds a step, drops its last step, or clears it. Or adds the row."""
    row = next((each for each in desk.rows if each.character.id == key), None) if key else None
    if row is None:
        is_known = pressed == "add" and key in desk.reader.state.characters
        return replace(rulings, rows=rulings.rows | {key: TypedRuling()}) if is_known else rulings
    ruling = rulings.rows.get(key)
    if ruling is None or ruling.action != row.key:
        ruling = TypedRuling(row.key)
    steps = ruling.steps or (TypedStep(),)
    match pressed:
        case "up" | "down" if row.plays:
            order = [each.character.id for each in desk.rows if each.plays]
            place = order.index(key) + (1 if pressed == "down" else -1)
            order.remove(key)
            order.insert(max(place, 0), key)
            return replace(rulings, order=tuple(order))
        case "clear":
            return replace(rulings, rows={each: kept for each, kept in rulings.rows.items() if each != key})
        case "step":
            steps = (*steps, TypedStep())
        case "unstep":
            steps = steps[:-1]
        case "split" if len(steps) == 1:
            steps = _split(desk.reader.state, row, steps[0])
        case _:
            return rulings
    return replace(rulings, rows=rulings.rows | {key: replace(ruling, steps=steps[:MAX_STEPS])})


def what_was_dropped(pressed: str, key: int, state: State, before: TypedRulings) -> str:
    """For a button that throws typed work away: that work in words, so that a slip can be made good."""
    ruling = before.rows.get(key, TypedRuling())
    dropped = {"clear": ruling, "unstep": TypedRuling(steps=ruling.steps[-1:])}.get(pressed)
    if dropped is None or dropped.is_blank:
        return ""
    return f"Taken out of the ruling on {state.characters[key].name}: {ruling_in_words(dropped)}."


def _split(state: State, row: DeskRow, ruled: TypedStep) -> tuple[TypedStep, ...]:
    """A first guess, for the GM to mend: one step a clause. What was ruled already stays on the first."""

    def move_in(text: str) -> Move | None:
        try:
            return read_move(state, row.character, text)
        except Refusal:
            return None

    declared = row.action.move if row.action else None
    clauses = [clause.strip() for clause in _BETWEEN_STEPS.split(row.text) if clause.strip()]
    if declared and declared not in map(move_in, clauses):
        clauses = [row.text if move_in(row.text) == declared else write_move(state, declared)]
    # The move that the GM has treated the action as is not made a second time.
    treated_as = move_in(ruled.move)
    first, *rest = [
        TypedStep(move=clause) if move_in(clause) not in (None, treated_as) else TypedStep(text=clause)
        for clause in clauses
    ] or [TypedStep()]
    if ruled.move:
        first = TypedStep(text=first.text or first.move, move=ruled.move)
    return replace(ruled, text=ruled.text or first.text, move=first.move), *(rest or [TypedStep()])
