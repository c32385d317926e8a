"""A turn post as plain BBCode, for a game whose thread is on another forum."""

from collections.abc import Iterable, Iterator, Mapping

from engine.events.forum import MAIN_TEXT
from engine.mechanics.karma import mixed_number
from engine.play.report import Report
from engine.play.telling import Line, describe_roll, describe_timer
from engine.world.audience import Viewer
from games.markup import literal
from games.rendering.outcome import worth_telling
from games.store.post_record import ProseLookup
from games.store.roster import Roster


def turn_as_bbcode(
    turn: int,
    report: Report,
    narration: Mapping[int, str],
    prose: ProseLookup,
    roster: Roster,
    viewer: Viewer,
) -> str:
    """`narration` is BBCode already, by section, and only what the viewer may see."""

    def told(lines: Iterable[Line]) -> Iterator[str]:
        for line in (each for each in lines if viewer.sees(each.audience)):
            parts = line.text, describe_roll(line.rolled) if line.rolled else "", prose.text(line.prose)
            text = literal(" ".join(filter(None, parts)))
            yield f"{text} [i](GM's ruling)[/i]" if line.override else text

    unplaced = dict(narration)
    blocks = [[f"[size=14pt][b]Turn {turn}[/b][/size]"], [unplaced.pop(MAIN_TEXT, "")]]
    blocks.append(list(told(line for line in report.upkeep if line.early)))
    for row in report.rows:
        action = "passes" if row.action.passed else prose.text(row.action.prose)
        heading = f"[b]{literal(row.name)}[/b]"
        if action:
            heading += f": [i]{literal(action)}[/i]"
        if not viewer.sees(row.audience):
            heading = ""
        lines = told(worth_telling(row, action))
        blocks.append([heading, *lines, unplaced.pop(row.action.character, "")])
    blocks += [
        list(unplaced.values()),
        list(told(line for line in report.upkeep if not line.early)),
        list(_status(report, viewer)),
    ]
    if report.karma:
        balances = (
            f"{literal(roster.name_of(each.member))}: {mixed_number(each.karma)}" for each in report.karma
        )
        blocks.append(["[b]Karma[/b]", *balances])
    return "\n\n".join(filter(None, ("\n".join(filter(None, block)) for block in blocks)))


def _status(report: Report, viewer: Viewer) -> Iterator[str]:
    yield f"[b]{literal(report.heading)}[/b]"
    for status in (each for each in report.status if viewer.sees(each.audience)):
        figures = [f"{each.label} {each.value}" for each in status.figures if each.brief]
        places = [each.name for each in (status.room, status.scene) if each and viewer.sees(each.audience)]
        yield literal(": ".join(filter(None, [status.name, "; ".join(figures + places)])))
    yield from (literal(describe_timer(timer)) for timer in report.timers if viewer.sees(timer.audience))
