"""Downloading one prepared thing, and adding such a file to a campaign."""

from collections.abc import Iterable
from typing import IO, get_args

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from accounts.access import SignedInRequest
from engine.refusal import Refusal
from engine.scenario.pieces import Kind, Pieces, read_pieces
from engine.scenario.reading import MAX_OWN_BYTES
from games.pages.campaign_page import form_page, gm_page, posted, tell
from games.pages.world.form import tick
from games.reads.pieces import piece_file, replaced_by
from games.reads.reader import Reader
from games.writes.pieces import add_pieces

# By kind: the page that lists it, and what to say of one that has arrived.
_ARRIVALS = {
    "stages": ("stages", "is prepared"),
    "characters": ("npcs", "is in the game, hidden until you reveal it"),
    "rooms": ("rooms", "is on your map"),
    "timers": ("timers", "is running"),
    "entries": ("entries", "is added"),
    "tables": ("tables", "is added"),
    "meters": ("sheet_rules", "is on every sheet"),
    "stats": ("sheet_rules", "is on every sheet"),
    "scenes": ("scenes", "is among your scenes"),
    "formulas": ("sheet_rules", "is worked out"),
    "pages": ("wiki", "is among your pages"),
}


def toml_download(text: str, name: str) -> HttpResponse:
    saved = content_disposition_header(True, f"{name}.toml") or ""
    return HttpResponse(text, "application/toml; charset=utf-8", headers={"Content-Disposition": saved})


@gm_page
def download(request: HttpRequest, reader: Reader) -> HttpResponse:
    """The address has one kind as a key, and the thing's name as its value."""
    kind = next((each for each in get_args(Kind) if each in request.GET), None)
    if kind is None:
        return redirect("stages", reader.campaign.pk)
    try:
        text = piece_file(reader, kind, request.GET[kind])
    except Refusal as refusal:
        raise Http404(str(refusal)) from None
    return toml_download(text, slugify(request.GET[kind], allow_unicode=True) or kind)


class PiecesForm(forms.Form):
    file = forms.FileField(widget=forms.FileInput({"accept": ".toml,text/plain"}))
    replaces = tick("Replace what has the same name", "A room that you have gets only the file's battle map.")


@gm_page
def upload(request: SignedInRequest, reader: Reader) -> HttpResponse:
    def add(file: IO[bytes], replaces: bool) -> HttpResponse:
        pieces = read_pieces(file.read(MAX_OWN_BYTES + 1))
        if not replaces and (taken := replaced_by(reader, pieces)):
            raise Refusal(
                f"You already have {', '.join(taken[:8])}, so nothing was added. "
                "Rename yours first, or tick “Replace” and choose the file again."
            )
        add_pieces(request.user, reader.campaign.pk, pieces)
        arrived = _arrived(pieces)
        tell(request, " ".join(f"{name} {_ARRIVALS[kind][1]}." for kind, name in arrived[:8]))
        return redirect(_ARRIVALS[arrived[0][0]][0], reader.campaign.pk)

    return form_page(request, "games/world/upload.html", PiecesForm(**posted(request)), add, reader=reader)


def _arrived(pieces: Pieces) -> list[tuple[str, str]]:
    def names(kind: str) -> Iterable[str]:
        if kind == "stats":
            return pieces.stats
        return (each.title if kind == "pages" else each.name for each in getattr(pieces, kind))

    return [(kind, name) for kind in _ARRIVALS for name in names(kind)]
