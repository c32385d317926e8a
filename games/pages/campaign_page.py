"""What the pages of a campaign share: finding the reader, and answering a refusal."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import cache_control

from accounts.access import View
from accounts.forms.editing import LOADED, EditForm
from games.appending.writer import lock
from games.pages.confirming import AGREED
from games.pages.errors import signed_out
from games.reads.reader import Reader, reader_of
from games.refusals import REFUSALS, status_of


def campaign_page(view: View) -> View:
    """Calls the view with a `Reader` in place of the campaign's id."""

    @wraps(view)
    @cache_control(private=True, no_cache=True)
    def page(request: HttpRequest, campaign_id: int, **route: Any) -> HttpResponse:
        if not _names_a_version(request):
            return view(request, reader_of(request.user, campaign_id), **route)
        # What the form is checked against must still be so when it is saved.
        with transaction.atomic():
            lock(campaign_id)
            return view(request, reader_of(request.user, campaign_id), **route)

    return page


def _names_a_version(request: HttpRequest) -> bool:
    is_sent = request.method == "POST" and request.user.is_authenticated
    return is_sent and any(name.endswith((LOADED, AGREED)) for name in request.POST)


def members_page(view: View) -> View:
    page = campaign_page(view)

    @wraps(view)
    def guarded(request: HttpRequest, **route: Any) -> HttpResponse:
        if request.user.is_authenticated:
            return page(request, **route)
        return signed_out(request) if request.method == "POST" else redirect_to_login(request.get_full_path())

    return guarded


def gm_page(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest, reader: Reader, **route: Any) -> HttpResponse:
        if not reader.viewer.is_gm:
            raise PermissionDenied("Only the GM may open this page.")
        return view(request, reader, **route)

    return members_page(guarded)


def button(press: Callable[..., str | None]) -> View:
    """Makes a view for a form with no text to lose. It goes back with the notice that `press` returns."""

    @wraps(press)
    def view(request: HttpRequest, reader: Reader, **route: Any) -> HttpResponse:
        tell_outcome(request, lambda: press(request, reader, **route))
        back = request.headers.get("Referer", "")
        is_ours = request.method == "POST" and url_has_allowed_host_and_scheme(back, {request.get_host()})
        return redirect(back if is_ours else reader.campaign)

    return members_page(view)


def tell_outcome(request: HttpRequest, write: Callable[[], str | None]) -> None:
    """On a POST, calls `write` and leaves its notice or its refusal as a message for the next page."""
    if request.method == "POST":
        try:
            tell(request, write())
        except REFUSALS as refusal:
            messages.error(request, str(refusal))


def tell(request: HttpRequest, notice: str | None) -> None:
    if notice:
        messages.success(request, notice)


def submitted(form: BaseForm, write: Callable[..., HttpResponse]) -> HttpResponse | int:
    """Calls `write` with a valid form's fields. Otherwise gives the status to show the form again with."""
    if not form.is_valid():
        if isinstance(form, EditForm) and form.clashes:
            return 409
        return 400 if form.is_bound else 200
    try:
        return write(**form.cleaned_data)
    except REFUSALS as refusal:
        form.add_error(None, str(refusal))
        return status_of(refusal)


def form_page(
    request: HttpRequest, template: str, form: BaseForm, write: Callable[..., HttpResponse], **context: Any
) -> HttpResponse:
    """Renders a form, and calls `write` if it is valid. If refused, it comes back with all that was typed."""
    result = submitted(form, write)
    if isinstance(result, HttpResponse):
        return result
    return render(request, template, {"form": form, **context}, status=result)


def posted(request: HttpRequest) -> dict[str, Any]:
    """Returns the arguments that bind a form to a POST, or none for any other request."""
    return {"data": request.POST, "files": request.FILES} if request.method == "POST" else {}


def number(request: HttpRequest, name: str) -> int | None:
    return whole_number(request.GET.get(name, ""))


def whole_number(text: str) -> int | None:
    text = text.strip()
    return int(text) if text.isdecimal() and len(text) < 10 else None
