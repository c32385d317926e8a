"""The desk's page, and what its buttons do."""

import re
from collections.abc import Iterator
from functools import partial

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.access import SignedInRequest
from engine.effects.called_rolls import roll_example
from engine.reading.consequences.examples import examples_for
from engine.refusal import OutOfTurn
from games import markup
from games.composing.desk_work import Merged, ruling_in_words, turn_rulings_in_words
from games.composing.typed_rulings import WHOLE_TURN, TypedCall, TypedRuling
from games.pages.campaign_page import members_page, tell
from games.pages.desk import party, readings, story
from games.pages.desk.buttons import after_press, what_was_dropped
from games.pages.desk.fields import ids, narration_in, ruling_now_in, rulings_in
from games.pages.desk.free_play import forget_row, keep_row
from games.pages.errors import typed_texts
from games.reads.desk import DeskView
from games.reads.reader import Reader, reader_of
from games.refusals import REFUSALS, status_of
from games.writes import characters, retcon, single_actions
from games.writes import desk as writes

VERDICTS = {
    "default": "Default",
    "succeeds": "Succeeds",
    "fails": "Fails",
    "roll": "Roll…",
    "skip": "Skip",
}


class _Clash(OutOfTurn):
    def __init__(self, merged: Merged) -> None:
        super().__init__("Another tab or GM changed the same part of the desk. Both versions are below.")
        self.merged = merged


@members_page
def desk(request: SignedInRequest, reader: Reader) -> HttpResponse:
    if not reader.may_post_turn:
        raise PermissionDenied("You cannot post the turn in this campaign.")
    if request.method != "POST":
        return _show(request, reader)
    try:
        return _Press(request, reader).answer()
    except REFUSALS as refusal:
        return _show(request, reader_of(request.user, reader.campaign.pk), refusal)


def _show(request: SignedInRequest, reader: Reader, refusal: Exception | None = None) -> HttpResponse:
    page = readings.DeskPage(reader)
    view = page.view
    clash = refusal.merged if isinstance(refusal, _Clash) else None
    mine = clash.clashing_narration if clash else {}
    both = {key: f"{view.narration.get(key, '')}\n\n{text}".strip() for key, text in mine.items()}
    kept = {*view.narration.values()}
    context = {
        "reader": reader,
        "desk": view,
        "verdicts": VERDICTS,
        "calls": [*view.shown.calls, TypedCall()],
        "examples": examples_for(reader.ruleset),
        "refusal": refusal and str(refusal),
        "is_clash": clash is not None,
        "typed": request.POST,
        "page": page,
        "roll_example": roll_example(reader.state),
        "unplayed": party.unplayed(reader, request.POST),
        "npc_deeds": request.POST.get("npc_deeds", page.npc_text),
        "narration": view.narration | both,
        "clashes": list(_clashes_in_words(reader, clash)) if clash else [],
        # Narration that the desk could not keep, because the turn is out or someone else has it.
        "unkept": [] if clash else [text for text in typed_texts(request) if markup.tidy(text) not in kept],
    }
    return render(request, "games/desk/desk.html", context, status=status_of(refusal) if refusal else 200)


def _clashes_in_words(reader: Reader, clash: Merged) -> Iterator[str]:
    def name(key: int) -> str:
        return reader.state.characters[key].name if key in reader.state.characters else "the turn"

    for key in clash.clashing_narration:
        yield f"The narration of {name(key)} was changed elsewhere too. Its box has both texts, yours last."
    rulings = {key: ruling_in_words(row) for key, row in clash.clashing_rulings.rows.items()}
    for key, words in (rulings | {WHOLE_TURN: turn_rulings_in_words(clash.clashing_rulings)}).items():
        if words:
            yield f"The ruling on {name(key)} was changed elsewhere, and that one stands. Yours was: {words}."


class _Press:
    """One press of a button. Its value is a verb, and for a row's button also the row: `up:7`.

    A button for readings ends with their tokens.
    """

    def __init__(self, request: SignedInRequest, reader: Reader) -> None:
        self.request, self.reader, self.data = request, reader, request.POST
        self.at = request.user, reader.campaign.pk
        self.verb, row, self.tokens, *_ = f"{self.data.get('do', 'save')}::".split(":")
        self.row = int(row) if re.fullmatch("[0-9]{1,9}", row) else 0
        self.turn = next(iter(ids(self.data, "turn")), 0)

    def answer(self) -> HttpResponse:
        is_gm = self.reader.viewer.is_gm
        if "draft" in self.data:
            self._keep_work()
        elif self.verb in ("save", "now", *readings.VERBS) and "action_key" in self.data and is_gm:
            keep_row(self.reader, self.data)
        if is_gm:
            readings.keep_npc_text(self.reader, self.data)
        if self.verb in ("enter", "close"):
            party.enter_deeds(self.request, self.reader, self.turn)
        match self.verb:
            case verb if verb in readings.VERBS:
                if not readings.press(self.request, reader_of(*self.at), self.turn, verb, self.tokens):
                    # The page opens at its top, where the reason is.
                    return redirect("desk", self.reader.campaign.pk)
            case "close" | "take_over":
                writes.resolve_turn(*self.at, self.turn, take_over=self.verb == "take_over")
            case "publish":
                # A page with no draft on it yet has no key, and must not publish one unseen.
                writes.resolve_turn(*self.at, self.turn, publish=True, draft=self._text("draft") or "unseen")
                return redirect(f"{self.reader.campaign.get_absolute_url()}#turn-{self.turn}")
            case "release":
                writes.release_claim(*self.at, self.turn)
                return redirect(self.reader.campaign)
            case "ask":
                tell(
                    self.request, single_actions.send_back(*self.at, self.row, self._text(f"ask-{self.row}"))
                )
            case "unask":
                single_actions.take_question_back(*self.at, self.row)
            case "give":
                single_actions.give_action(
                    *self.at, next(iter(ids(self.data, "npc")), 0), self._text("action")
                )
            case "withdraw":
                characters.withdraw_action(*self.at, self.row)
            case "tell":
                story.start_narration(self.request.user, reader_of(*self.at), self.turn)
            case "narrate_again":
                retcon.narrate_again(*self.at, self.turn)
            case "now":
                ruling = ruling_now_in(
                    self.data, DeskView(self.reader).rulings.rows.get(self.row, TypedRuling())
                )
                single_actions.resolve_now(*self.at, self.row, ruling, self._text("text"), from_desk=True)
                forget_row(self.reader, self._text("action_key"))
                tell(self.request, "Resolved. The outcome is in the thread.")
            case "forget":
                forget_row(self.reader, self._text("action_key"))
        return redirect(reverse("desk", args=[self.reader.campaign.pk], fragment=self._place()))

    def _place(self) -> str | None:
        if self.verb in ("read_npcs", "give_read"):
            return "npc-deeds"
        return f"row-{self.row}" if self.row else None

    def _text(self, name: str) -> str:
        return self.data.get(name, "")

    def _keep_work(self) -> None:
        """First, and in a transaction of its own, so that a refused press loses nothing."""
        ruled = partial(rulings_in, self.data) if self.reader.viewer.is_gm else None
        view, narration = DeskView(self.reader), narration_in(self.data)
        pressed = partial(after_press, self.verb, self.row, view)
        try:
            merged = writes.keep_work(*self.at, self.turn, narration, ruled, self._text("work"), pressed)
        except writes.AlreadyPublished:
            # Publishing twice is harmless, but words that did not go out are handed back.
            if self.verb != "publish" or any(text.strip() for text in narration.values()):
                raise
            return
        if merged.has_clash:
            raise _Clash(merged)
        if merged.has_news and self.verb == "publish":
            raise OutOfTurn(
                "The desk was changed in another tab or by another GM. Look it over, then publish."
            )
        tell(self.request, what_was_dropped(self.verb, self.row, self.reader.state, merged.work.rulings))
