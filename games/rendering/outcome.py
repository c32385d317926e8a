"""Renders the engine's report of a turn: each action and its rolls, upkeep, status and karma."""

from collections.abc import Iterable, Iterator, Mapping

from django.template.defaultfilters import linebreaksbr
from django.template.loader import render_to_string
from django.utils.html import format_html

from engine.audience import EVERYONE
from engine.report import Line, Report, Row
from games.rendering.chips import chip, shown_roll
from games.rendering.pieces import Piece
from games.store.post_record import ProseShelf
from games.store.roster import Roster


class OutcomeRenderer:
    def __init__(self, report: Report, prose: ProseShelf, roster: Roster) -> None:
        self.report, self.prose, self.roster = report, prose, roster
        lines = [line for row in report.rows for line in row.lines] + report.upkeep
        prose.fetch([row.action.prose for row in report.rows] + [line.prose for line in lines])

    def whole_turn(self, narrations: Mapping[int, list[Piece]]) -> Iterator[Piece]:
        for row in self.report.rows:
            yield from self._deed(row, narrations.get(row.action.character, []))
        yield from self.lines(self.report.upkeep)
        yield from self.status()
        yield from self.karma()

    def lines_only(self) -> Iterator[Piece]:
        for row in self.report.rows:
            yield from self.lines(row.lines)
        yield from self.lines(self.report.upkeep)

    def lines(self, lines: Iterable[Line]) -> Iterator[Piece]:
        for line in lines:
            rolled, words = line.rolled, self.prose.text(line.prose)
            html = format_html(
                '<p class="line">{} {} {}{}</p>',
                line.text,
                chip(rolled.roll) if rolled else "",
                format_html("<q>{}</q>", words) if words else "",
                format_html(' <span class="tag">{}</span>', "GM's ruling") if line.override else "",
            )
            rolls = (shown_roll(rolled.roll, rolled.purpose),) if rolled else ()
            yield Piece(line.audience, html, f"{line.text} {words}", rolls)

    def status(self) -> Iterator[Piece]:
        yield Piece(EVERYONE, '<div class="status-block">')
        for status in self.report.status:
            yield Piece(
                status.audience, render_to_string("games/status_line.html", {"status": status}).strip()
            )
        yield Piece(EVERYONE, "</div>")

    def karma(self) -> Iterator[Piece]:
        if self.report.karma:
            context = {"balances": self.report.karma, "roster": self.roster, "with_changes": True}
            yield Piece(EVERYONE, render_to_string("games/karma_table.html", context))

    def _deed(self, row: Row, narration: list[Piece]) -> Iterator[Piece]:
        text = self.prose.text(row.action.prose)
        heading = format_html(
            '<section class="deed"><p class="deed-head"><b>{}</b> <span class="{}">{}</span></p>',
            row.name,
            "deed-pass" if row.action.passed else "deed-action",
            "passes" if row.action.passed else linebreaksbr(text),
        )
        yield Piece(row.audience, heading, f"{row.name} {text}")
        yield from self.lines(row.lines)
        yield from narration
        yield Piece(row.audience, "</section>")
