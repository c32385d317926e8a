"""The figures on each sheet before and after a drafted turn."""

from dataclasses import dataclass

from engine.play.figures import families
from engine.play.report import Status, on_stage, status_block
from engine.world.character import Character
from engine.world.state import State


@dataclass
class ChangedFigure:
    label: str
    before: str
    after: str


def changed_sheets(state: State, after: State) -> list[tuple[Character, list[ChangedFigure]]]:
    """Lists those on stage and those who have changed, with their brief figures and their changed ones."""
    before = {each.character: _figures(each) for each in status_block(state)}
    sheets = []
    in_sight = {each.character for each in on_stage(after)}
    for status in status_block(after):
        old, new = before.get(status.character, {}), _figures(status)
        if old == new and status.character not in in_sight:
            continue
        figures = [ChangedFigure(label, old.get(label, ""), new.get(label, "")) for label in new]
        # What the dead no longer have is not worth a line, but a condition that has ended is.
        gone = () if after.characters[status.character].is_out else old.keys() - new.keys()
        figures += [ChangedFigure(label, old[label], "") for label in sorted(gone)]
        brief = {each.title for each in status.figures if each.brief}
        # One figure already stands for each family of meters, such as slots by level.
        alike = {e.label for label, some in families(status.meters).items() if label in brief for e in some}
        changed = {f.label for f in figures if f.before != f.after} - alike
        shown = [f for f in figures if f.label in brief | changed | {"in"}]
        sheets.append((after.characters[status.character], shown))
    return sheets


def _figures(status: Status) -> dict[str, str]:
    return {each.title: each.value for each in status.figures} | (
        {"in": status.room.name} if status.room else {}
    )
