"""Tells a report as a page of the story: plain sentences, each for those who may know all that it says."""

import re
from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from engine.events.ruling import StepBegun
from engine.play.report import Report, Row
from engine.play.story import deeds, outcomes, uses
from engine.play.story.account import Account, ProseOf, Setting
from engine.play.story.changes import Changed, what_changed, who_did_not_act
from engine.play.story.pack_results import tell_by_kind
from engine.play.story.phrasebook import Phrasebook
from engine.play.story.results import tell_result
from engine.play.story.stored_phrases import phrasebook_of, present_phrases
from engine.play.story.voice import sentences
from engine.play.telling import Line
from engine.world.audience import STRANGER, Audience, Viewer, covers, includes
from engine.world.state import State

# Which house rule decided a thing is left for the details to say.
_CITATION = re.compile(r" \(house rule: [^()]*\)")


class Sentence(Struct, frozen=True):
    audience: Audience
    text: str


class Passage(Struct, frozen=True):
    """A paragraph of the story, with the lines that it was made from. With no row, it is nobody's action."""

    sentences: list[Sentence]
    lines: list[Line]
    row: Row | None = None


class Story(Struct, frozen=True):
    """The passages are in the order of play."""

    passages: list[Passage]
    changed: list[Changed]
    idle: list[Sentence]


def story(before: State, report: Report, prose: ProseOf, book: Phrasebook | None = None) -> Story:
    """`prose` gives the text of a digest, or "" if there is none. With no `book`, it is in today's words."""
    setting = Setting(before, report.after, prose, book or phrasebook_of(present_phrases(report.after)))
    early, late = ([line for line in report.upkeep if line.early == each] for each in (True, False))
    parts = [(early, None), *((row.lines, row) for row in report.rows), (late, None)]
    passages = [Passage(_tell(setting, lines, row), lines, row) for lines, row in parts if lines or row]
    changed = what_changed(setting, (line for lines, _ in parts for line in lines))
    return Story(passages, changed, [Sentence(*each) for each in who_did_not_act(setting, report)])


def text_for(viewer: Viewer, told: Iterable[Sentence]) -> str:
    return " ".join(each.text for each in told if viewer.sees(each.audience))


def public_paragraphs(before: State, report: Report, prose: ProseOf) -> list[str]:
    """The story as anyone at all may read it."""
    paragraphs = (text_for(STRANGER, each.sentences) for each in story(before, report, prose).passages)
    return list(filter(None, paragraphs))


def _tell(setting: Setting, lines: Sequence[Line], row: Row | None) -> list[Sentence]:
    lines = [replace(line, text=_CITATION.sub("", line.text)) if "(" in line.text else line for line in lines]
    told = []
    for audience in dict.fromkeys([*([row.audience] if row else []), *(line.audience for line in lines)]):
        action = row.action if row and includes(row.audience, audience) else None
        account = Account(setting, audience, lines, action)
        _tell_steps(account, is_the_rows=row is not None and row.audience == audience)
        told += [(place, Sentence(audience, text)) for place, text in sentences(account.sayings)]
    return [sentence for _, sentence in sorted(told, key=lambda each: each[0])]


def _tell_steps(account: Account, *, is_the_rows: bool) -> None:
    action = account.action
    steps: dict[int, list[int]] = {0: []}
    for place, line in account.known.items():
        steps.setdefault(line.step, []).append(place)
    if action and action.passed and is_the_rows:
        account.say(-1, account.setting.name(account.actor), account.book.of("passes"))
    for number, places in steps.items():
        deed = _deed_in(account, places, is_declared=is_the_rows and number == 0)
        attempts, aim = uses.attempts_in(account, places), deed.blanks.get("aim", "") if deed else ""
        is_by_kind = account.setting.is_by_kind or bool(attempts)
        if _is_told_by_its_uses(account, places) or (deed and _passes_helplessly(account, deed)):
            deed = None
        anchors = outcomes.anchors(account, places) if deed else []
        if deed and not anchors:
            outcomes.tell_deed(account, deed, -1, places)
        if deed:
            outcomes.leave_out_what_it_says(account, deed, places)
        for place in places:
            if deed and place in anchors:
                outcomes.tell_deed(
                    account, deeds.share_of(deed, anchors.index(place), len(anchors)), place, places
                )
            if place not in account.untold:
                continue
            if place in attempts:
                uses.tell_use(account, place, attempts[place], "" if attempts[place].usage.is_part else aim)
            elif not (is_by_kind and tell_by_kind(account, place)):
                tell_result(account, place)


def _is_told_by_its_uses(account: Account, places: list[int]) -> bool:
    """Whether the step's move was made, and each use that it came to has a line of its own."""
    has_begun = False
    for line in (account.known[at] for at in places):
        has_begun |= isinstance(line.event, StepBegun)
        if (usage := uses.usage_in(line)) and has_begun and usage.by == account.actor:
            return True
    return False


def _passes_helplessly(account: Account, deed: deeds.Deed) -> bool:
    """An NPC that sleeps through its turn does not "hold back"."""
    actor = account.setting.after.characters.get(account.actor or 0)
    if not (
        actor and actor.is_npc and account.setting.is_by_kind and covers(actor.audience, account.audience)
    ):
        return False
    return actor.stopped_by is not None and deed.words == account.book.moves.get("pass")


def _deed_in(account: Account, places: list[int], *, is_declared: bool) -> deeds.Deed | None:
    """The step's move, if it is this audience's to hear of, or else the action's own words."""
    action, prose = account.action, account.setting.prose
    if action is None:
        return None
    typed = action.choice or prose(action.prose)
    for place in places:
        if isinstance(begun := account.known[place].event, StepBegun):
            is_first = account.known[place].step == 0
            words = prose(begun.prose) or (typed if is_first else "")
            return deeds.deed_of(account, begun, words) if place in account.untold else None
    is_free_text = is_declared and action.move is None and not action.passed
    is_ruled = any(account.known[each].kind == "outcome" and account.known[each].override for each in places)
    return deeds.free_text(account, typed) if is_free_text and (typed or is_ruled) else None
