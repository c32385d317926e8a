"""The sheets in the side panel: a line for each, which opens to show the rest."""

from collections.abc import Iterable
from html import escape

from django.utils.safestring import SafeString, mark_safe

from engine.play.report import Figure, Status
from engine.world.character import Character
from engine.world.meter import Meter

# Beside this many meters, the side panel has no room for other figures until the sheet is opened.
METERS_IN_A_ROW = 3


def brief_meters(status: Status) -> list[Meter]:
    shown = {figure.label for figure in status.figures if figure.brief}
    return [meter for meter in status.meters if meter.name in shown]


def brief_figures(status: Status) -> list[Figure]:
    meters = {meter.name for meter in status.meters}
    return [figure for figure in status.figures if figure.brief and figure.label not in meters]


def status_figures(status: Status) -> SafeString:
    meters = "".join(map(_meter, brief_meters(status)))
    figures = " ".join(map(_figure, brief_figures(status)))
    return mark_safe(f'<span class="status-meters">{meters}</span>\n{figures}'.strip())


def status_lines(block: Iterable[Status], far_away: Iterable[Character] = ()) -> SafeString:
    """Of a state that is already filtered for the reader, who knows those `far_away` only as last seen."""
    last_seen = {each.id for each in far_away}
    sheets = list(block)
    # A room's name on every line tells nobody apart.
    is_one_room = len(sheets) > 1 and len({each.room and each.room.name for each in sheets}) == 1
    return mark_safe("\n".join(_line(each, each.character in last_seen, is_one_room) for each in sheets))


def _line(status: Status, is_far_away: bool, is_one_room: bool) -> str:
    name = f"<b>{escape(status.name)}</b>"
    if is_far_away:
        name += ' <span class="tag">as last seen</span>'
    room = f'<span class="tag">{escape(status.room.name)}</span>' if status.room and not is_one_room else ""
    line = f"{name} {status_figures(status)} {room}"
    rest = " ".join(_figure(each) for each in status.figures if not each.brief)
    if not rest and len(brief_meters(status)) < METERS_IN_A_ROW:
        return f'<p class="status-line sheet-line">{line}</p>'
    return (
        f'<details id="sheet-{status.character}" class="whole-sheet">'
        f'<summary class="status-line sheet-line">{line}</summary><p>{rest}</p></details>'
    )


def _meter(meter: Meter) -> str:
    return (
        f'<span class="status-meter{" full" if meter.is_full else ""}">{escape(meter.label)} '
        f"<b>{meter.value}/{meter.maximum}</b>"
        f'<progress value="{meter.value}" max="{meter.maximum}" aria-hidden="true"></progress></span>'
    )


def _figure(figure: Figure) -> str:
    kind, title = "", escape(figure.title)
    if figure.label == "conditions":
        kind, title = " conditions", f'<span class="unseen">{title}</span>'
    return f'<span class="status-figure{kind}">{title} <b>{escape(figure.value)}</b></span>'
