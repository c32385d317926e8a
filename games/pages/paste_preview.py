"""What the previews of pasted sheets and actions share, and the preview of sheets."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from engine.world.audience import GM_ONLY, Audience
from games.fingerprints import fingerprint
from games.pages.unsent import keep_previewed
from games.reads.pasted import readers_of
from games.reads.reader import Reader
from games.reads.sheets import sheet_of
from games.writes.moving_in import MovedIn, Piece


class SeenPiece(NamedTuple):
    text: str
    readers: str
    is_secret: bool


def _version_of(form: BaseForm) -> str:
    return fingerprint(sorted(form.cleaned_data.items()))


def was_previewed(request: HttpRequest, form: BaseForm) -> bool:
    return request.POST.get("previewed") == _version_of(form)


def is_confirmed(request: HttpRequest, form: BaseForm) -> bool:
    """A paste that was changed after its preview gets another."""
    return "confirm" in request.POST and was_previewed(request, form)


def preview_page(
    request: HttpRequest, template: str, form: BaseForm, status: int = 200, **context: Any
) -> HttpResponse:
    keep_previewed(request)
    return render(request, template, {"form": form, "previewed": _version_of(form), **context}, status=status)


def readers_in_words(reader: Reader, audience: Audience) -> str:
    names = readers_of(reader, audience)
    if names is None:
        return "Everyone"
    return f"The GM and {', '.join(names)}" if names else "Only the GM"


def pieces_of(reader: Reader, character: int, pieces: Iterable[Piece]) -> list[SeenPiece]:
    own = (each for each in pieces if each.character == character)
    return [SeenPiece(e.text, readers_in_words(reader, e.audience), e.audience is not None) for e in own]


def sheets_preview(reader: Reader, moved: MovedIn) -> dict[str, Any]:
    """`reader` is of the campaign with the sheets in it."""
    cards = [
        {
            "sheet": sheet_of(reader.state, each),
            "readers": readers_in_words(reader, GM_ONLY if each.hidden else each.audience),
            "traits": list(each.traits.values()),
            "pieces": pieces_of(reader, each.id, moved.pieces),
        }
        for each in map(reader.state.character, moved.characters)
    ]
    return {"cards": cards, "set_aside": moved.set_aside}
