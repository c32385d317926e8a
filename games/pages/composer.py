"""Writing a post: previewing it, keeping it while unsent, and sending it."""

from typing import Any

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from engine.events.forum import Thread
from engine.refusal import OutOfTurn
from games.models.projections import CAMPAIGN_PAGES
from games.pages.campaign_page import members_page, number, submitted, tell
from games.pages.composer_form import ComposerForm, unsent_fields
from games.pages.errors import rescued
from games.pages.move_picker import offers, with_move
from games.pages.thread import thread_url
from games.reads import revisions
from games.reads.panel import Panel
from games.reads.posts import SeenPost, one_post, seen, visible_posts
from games.reads.reader import Reader
from games.refusals import REFUSALS, status_of
from games.writes import receipts
from games.writes.bookmarks import save_unsent
from games.writes.pictures import upload_picture
from games.writes.posts import write_post
from games.writes.preview import preview


@members_page
def write(request: SignedInRequest, reader: Reader, thread: Thread) -> HttpResponse:
    """The composer on a page of its own, which is also where a refused post comes back to."""
    context: dict[str, Any] = {"reader": reader, "thread": thread, "panel": Panel(reader)}
    context["heading"] = CAMPAIGN_PAGES.get(thread)
    # Working out every move's odds takes longer than posting, and a post that is accepted shows none.
    chosen = request.POST.get("speaker", "")
    context["offers"] = SimpleLazyObject(lambda: offers(reader, chosen) if thread == "game" else [])
    if request.method != "POST":
        kept = unsent_fields(reader, thread)
        form = ComposerForm(reader, thread, initial=_first_text(request, reader, kept))
        return render(request, "games/write.html", context | {"form": form, "kept": kept.get("text")})

    # A copy, because the form comes back with a picture added or with a newer cursor.
    data = request.POST.copy()
    form = ComposerForm(reader, thread, data=data)

    def handle(key: str, seen: int | None, text: str, speaker: str, to: str) -> HttpResponse:
        if picture := request.FILES.get("picture"):
            url = upload_picture(request.user, reader.campaign.pk, picture).get_absolute_url()
            data["text"] = f"{text}\n[img]{url}[/img]".lstrip()
        elif "move" in data:
            data["text"] = with_move(reader, data)
        elif "preview" in data:
            context["preview"] = preview(request.user, reader, form.new_post())
        else:
            return redirect(
                receipts.once_a_form(request.user, [key, text, speaker, to], lambda: send(seen)).body
            )
        return render(request, "games/write.html", context | {"form": form})

    def send(cursor: int | None) -> receipts.Answer:
        if arrived := _arrived(reader, thread, cursor):
            context["arrived"], data["seen"] = arrived, str(reader.campaign.seq)
            raise OutOfTurn("Others posted while you were writing. Read what they said, then post again.")
        sent = write_post(request.user, reader.campaign.pk, form.new_post())
        save_unsent(request.user, reader.campaign.pk, thread, "")
        tell(request, sent.notice)
        return receipts.Answer(302, thread_url(reader.campaign.pk, thread, sent.post))

    result = submitted(form, handle)
    if isinstance(result, HttpResponse):
        return result
    _keep(request, reader, form)
    return render(request, "games/write.html", context | {"form": form}, status=result)


def _first_text(request: SignedInRequest, reader: Reader, kept: dict[str, str]) -> dict[str, str]:
    fields = rescued(request) or dict(kept)
    if post := number(request, "quote"):
        try:
            fields["text"] = (
                f"{fields.get('text', '')}\n\n{revisions.quoted(one_post(reader, post))}\n".lstrip()
            )
        except REFUSALS as refusal:
            tell(request, str(refusal))
    return fields


def _arrived(reader: Reader, thread: Thread, cursor: int | None) -> list[SeenPost]:
    if cursor is None or cursor >= reader.campaign.seq:
        return []
    rows = visible_posts(reader, thread=thread, seq__gt=cursor).order_by("-seq")
    return [post for post in seen(reader, rows, 25)[::-1] if not post.is_own or post.row.is_turn]


def _keep(request: SignedInRequest, reader: Reader, form: ComposerForm) -> None:
    fields = {name: form.cleaned_data.get(name, "") for name in ("text", "speaker", "to")}
    save_unsent(request.user, reader.campaign.pk, form.thread, **fields)


@require_POST
@members_page
def echo(request: SignedInRequest, reader: Reader, thread: Thread) -> HttpResponse:
    """What the post would be, for the composer to show while the writer types."""
    form = ComposerForm(reader, thread, data=request.POST)
    context: dict[str, Any] = {
        "reader": reader,
        "form": form,
        "whole": "preview" in request.POST,
        "typing": True,
    }

    def show(text: str, **_: object) -> HttpResponse:
        previewed = preview(request.user, reader, form.new_post()) if text else None
        return render(request, "games/preview.html", context | {"preview": previewed})

    result = submitted(form, show)
    return result if isinstance(result, HttpResponse) else render(request, "games/preview.html", context)


@members_page
def unsent(request: SignedInRequest, reader: Reader, thread: Thread) -> HttpResponse:
    if request.method != "POST":
        return JsonResponse({"text": "", "speaker": "", "to": ""} | unsent_fields(reader, thread))
    if not reader.may_post:
        return JsonResponse({"detail": "Only members post in this campaign."}, status=403)
    form = ComposerForm(reader, thread, data=request.POST)
    form.full_clean()
    _keep(request, reader, form)
    return HttpResponse(status=204)


@members_page
def quote(request: SignedInRequest, reader: Reader, post_id: int) -> HttpResponse:
    try:
        return JsonResponse({"text": revisions.quoted(one_post(reader, post_id))})
    except REFUSALS as refusal:
        return JsonResponse({"detail": str(refusal)}, status=status_of(refusal))
