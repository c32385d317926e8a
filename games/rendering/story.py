"""Renders a report as a page of the story: its sentences, the dice behind them, and what changed."""

from collections.abc import Iterator, Mapping, Sequence

from django.template.defaultfilters import linebreaksbr
from django.template.loader import render_to_string
from django.utils.html import format_html, format_html_join

from engine.play.report import Report, Row
from engine.play.story.changes import Changed
from engine.play.story.passages import Passage, Sentence, story
from engine.play.telling import Line
from engine.ruleset import Ruleset
from engine.world.action import Action
from engine.world.audience import EVERYONE, GM_ONLY, Audience, includes, shared, together
from engine.world.state import State
from games.rendering.clocks import timer_html
from games.rendering.outcome import line_pieces, worth_telling
from games.rendering.pieces import Piece
from games.store.phrases import phrasebook_at
from games.store.post_record import PostRecord
from games.store.roster import Roster

DICE = '<details class="dice">'


def changes_heading(report: Report) -> str:
    return "What changed" if report.heading == Ruleset.status_heading else f"{report.heading}: what changed"


def is_narrated(sentence: Sentence, narration: Sequence[tuple[Audience, str]]) -> bool:
    """Whether the narration has the sentence word for word, as when the GM began from it."""
    said = " ".join(sentence.text.split())
    return any(
        includes(audience, sentence.audience) and said in " ".join(text.split())
        for audience, text in narration
    )


class StoryRenderer:
    def __init__(self, before: State, report: Report, record: PostRecord) -> None:
        self.report, self.post = report, record.seq
        self.prose = prose = record.prose
        lines = [line for row in report.rows for line in row.lines] + report.upkeep
        prose.fetch([row.action.prose for row in report.rows] + [line.prose for line in lines])
        self.story = story(before, report, prose.text, phrasebook_at(record.campaign_id, before))
        self._narration: list[tuple[Audience, str]] = []

    def whole_turn(
        self, opening: list[Piece], narrations: Mapping[int, list[Piece]], roster: Roster
    ) -> Iterator[Piece]:
        """`opening` is the narration that the post has shown already, and `narrations` are by character."""
        written = [*opening, *(piece for each in narrations.values() for piece in each)]
        self._narration = [(piece.audience, piece.text) for piece in written]
        unplaced = dict(narrations)
        placed = {each.action.character: unplaced.pop(each.action.character, []) for each in self.report.rows}
        for narration in unplaced.values():
            yield from (Piece(EVERYONE, '<section class="deed">'), *narration, Piece(EVERYONE, "</section>"))
        for passage in self.story.passages:
            yield from self._passage(
                passage, placed.pop(passage.row.action.character, []) if passage.row else []
            )
        yield from self._what_changed()
        # The table is a ranking, so one change moves all of it.
        if any(each.change for each in self.report.karma):
            context = {"balances": self.report.karma, "roster": roster, "with_changes": True}
            yield Piece(EVERYONE, render_to_string("games/karma_table.html", context))

    def under_a_post(self) -> Iterator[Piece]:
        """Renders an outcome that came with an ordinary post, as in free play."""
        for passage in self.story.passages:
            yield from self._passage(passage, [])

    def _passage(self, passage: Passage, narration: list[Piece]) -> Iterator[Piece]:
        """Whoever sees any of it gets its frame. The frame says nothing of whose action it is."""
        row = passage.row
        lines = worth_telling(row, self.prose.text(row.action.prose)) if row else passage.lines
        audiences = [line.audience for line in lines] + [each.audience for each in passage.sentences]
        audiences += [each.audience for each in narration]
        if row and (row.action.prose or row.action.standing):
            audiences.append(row.audience)
        if not audiences:
            return
        readers = together(audiences)
        yield Piece(readers, f'<section class="{"deed" if row else "upkeep"}">')
        yield Piece(readers, '<div class="told">')
        for sentence in (each for each in passage.sentences if not is_narrated(each, self._narration)):
            kind = "said gm-only" if sentence.audience == GM_ONLY else "said"
            yield Piece(
                sentence.audience,
                format_html('<span class="{}">{}</span> ', kind, sentence.text),
                sentence.text,
            )
        yield from self._dice(row, lines, readers)
        yield from (Piece(readers, "</div>"), *narration, Piece(readers, "</section>"))

    def _dice(self, row: Row | None, lines: list[Line], readers: Audience) -> Iterator[Piece]:
        named_to = shared(readers, row.audience) if row else readers
        yield Piece(readers, f"{DICE}<summary>")
        if row:
            yield Piece(named_to, format_html('<span class="whose">{}: </span>', row.name))
        elif order := [
            line.audience for line in lines if line.rolled and line.rolled.purpose == "initiative"
        ]:
            yield Piece(together(order), '<span class="whose">Initiative: </span>')
        elif lines and not lines[0].early:
            yield Piece(readers, '<span class="whose">Afterwards: </span>')
        if rolls := [line.audience for line in lines if line.rolled]:
            yield Piece(together(rolls), '<span class="has-dice">dice</span>')
        yield Piece(readers, "<span> details</span>")
        if ruled := [line.audience for line in lines if line.override]:
            yield Piece(together(ruled), ' <span class="by-ruling">· ruled by the GM</span>')
        yield Piece(readers, "</summary>")
        if row:
            yield self._heading(row, named_to)
        yield Piece(readers, '<div class="lines">')
        yield from line_pieces(lines, self.prose, self.post)
        yield Piece(readers, "</div></details>")

    def _heading(self, row: Row, readers: Audience) -> Piece:
        text = self.prose.text(row.action.prose)
        mark = _origin(row.action)
        heading = format_html(
            '<p class="deed-head"><b>{}</b> <span class="{}">{}</span>{}</p>',
            row.name,
            "deed-action" if text else "deed-pass",
            "passes" if row.action.passed else linebreaksbr(text),
            format_html(' <span class="tag">{}</span>', mark) if mark else "",
        )
        return Piece(readers, heading, f"{row.name} {text}")

    def _what_changed(self) -> Iterator[Piece]:
        changed = [Piece(each.audience, _changed_html(each)) for each in self.story.changed]
        for timer in self.report.timers:
            changed.append(
                Piece(timer.audience, format_html('<p class="status-line timer">{}</p>', timer_html(timer)))
            )
        idle = [
            Piece(each.audience, format_html('<p class="status-line idle">{}</p>', each.text))
            for each in self.story.idle
        ]
        # Everyone gets the frame, so that a turn in which nothing happened is not taken for a private post.
        yield Piece(EVERYONE, '<div class="status-block what-changed">')
        if changed:
            heading = format_html('<h3 class="eyebrow">{}</h3>', changes_heading(self.report))
            yield Piece(together(each.audience for each in changed), heading)
        yield from (*changed, *idle, Piece(EVERYONE, "</div>"))


def _origin(action: Action) -> str:
    """How it came to be the character's action, if its player did not declare it."""
    if action.voted:
        return "by the readers' vote"
    if action.standing:
        return "standing order"
    if action.accepted:
        return "the GM's reading of the post"
    return "entered by the GM" if action.entered else ""


def _changed_html(changed: Changed) -> str:
    figures = format_html_join(
        ", ",
        '<span class="status-figure{}">{}{}<b>{}</b></span>',
        (
            (
                "" if each.label else " conditions",
                each.label and f"{each.label} ",
                each.was and f"{each.was} → ",
                each.now,
            )
            for each in changed.differences
        ),
    )
    name = format_html("<b>{}</b> ", changed.name) if changed.name else ""
    return format_html('<p class="status-line">{}{}</p>', name, figures)
