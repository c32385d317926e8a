"""The desk's page, and what its buttons do."""

import re
from functools import partial

from django.core.exceptions import PermissionDenied
from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse

from accounts.access import SignedInRequest
from engine.typed_consequences import examples_for
from games.pages.campaign_page import members_page, tell
from games.pages.desk.fields import after_press, ids, narration_in, rulings_in, typed_in
from games.pages.errors import typed_texts
from games.reads.desk import DeskView
from games.reads.reader import Reader, reader_of
from games.refusals import REFUSALS, status_of
from games.typed_rulings import TypedCall, TypedRuling, TypedRulings, TypedStep
from games.writes import characters, single_actions
from games.writes import desk as writes

VERDICTS = {
    "default": "Default",
    "succeeds": "Succeeds",
    "fails": "Fails",
    "roll": "Roll…",
    "skip": "Skip",
}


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
    view = DeskView(reader)
    kept = {*view.narration.values()}
    context = {
        "reader": reader,
        "desk": view,
        "verdicts": VERDICTS,
        "calls": [*view.rulings.calls, TypedCall()],
        "examples": examples_for(reader.ruleset),
        "refusal": refusal and str(refusal),
        "typed": request.POST,
        "now_steps": {
            row.character.id: typed_in(TypedStep, request.POST, "now")
            for row in view.waiting_in_free_play
            if row.key == request.POST.get("action_key")
        },
        # Narration that the desk could not keep, because the turn is out or someone else has it.
        "unkept": [text for text in typed_texts(request) if text.replace("\r\n", "\n").strip() not in kept],
    }
    return render(request, "games/desk/desk.html", context, status=status_of(refusal) if refusal else 200)


class _Press:
    """One press of a button. Its value is a verb, and for a row's button also the row: `up:7`."""

    def __init__(self, request: SignedInRequest, reader: Reader) -> None:
        self.request, self.reader, self.data = request, reader, request.POST
        self.at = request.user, reader.campaign.pk
        self.verb, _, row = self.data.get("do", "save").partition(":")
        self.row = int(row) if re.fullmatch("[0-9]{1,9}", row) else 0
        self.turn = next(iter(ids(self.data, "turn")), 0)

    def answer(self) -> HttpResponse:
        if "draft" in self.data:
            self._keep_work()
        match self.verb:
            case "close" | "take_over":
                writes.resolve_turn(*self.at, self.turn, take_over=self.verb == "take_over")
            case "publish":
                # A page with no draft on it yet has no key, and must not publish one unseen.
                writes.resolve_turn(*self.at, self.turn, publish=True, draft=self._text("draft") or "unseen")
                return redirect(f"{self.reader.campaign.get_absolute_url()}#composer")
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
            case "now":
                ruling = TypedRuling(self._text("action_key"), (typed_in(TypedStep, self.data, "now"),))
                single_actions.resolve_now(*self.at, self.row, ruling, self._text("text"))
                tell(self.request, "Resolved. The outcome is in the thread.")
        return redirect(
            reverse("desk", args=[self.reader.campaign.pk], fragment=f"row-{self.row}" if self.row else None)
        )

    def _text(self, name: str) -> str:
        return self.data.get(name, "")

    def _keep_work(self) -> None:
        """First, and in a transaction of its own, so that a refused press loses nothing."""
        amend = partial(self._amended, DeskView(self.reader), self.data) if self.reader.viewer.is_gm else None
        narration = narration_in(self.data)
        try:
            writes.keep_work(*self.at, self.turn, narration, amend, self._text("work"))
        except writes.AlreadyPublished:
            # Publishing twice is harmless, but words that did not go out are handed back.
            if self.verb != "publish" or any(text.strip() for text in narration.values()):
                raise

    def _amended(self, view: DeskView, data: QueryDict, kept: TypedRulings) -> TypedRulings:
        return after_press(self.verb, self.row, view, rulings_in(data, kept))
