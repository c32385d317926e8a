"""Error pages. Each hands back any text that came with the request, so that no post is lost."""

from django.conf import settings
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.multipartparser import MultiPartParserError
from django.shortcuts import render
from django.template.loader import render_to_string

RESCUED = "rescued_text"


def typed_texts(request: HttpRequest) -> list[str]:
    try:
        fields = request.POST.dict()
    except (SuspiciousOperation, MultiPartParserError):
        return []
    return [str(text) for name, text in fields.items() if name.startswith(("text", "narration")) and text]


def _error(
    request: HttpRequest, status: int, title: str, detail: str, *, sign_in: bool = False
) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": detail}, status=status)
    context = {"title": title, "detail": detail, "texts": typed_texts(request), "sign_in": sign_in}
    return render(request, "error.html", context, status=status)


def _keep_for_later(request: HttpRequest) -> None:
    """Signing in keeps the session's data, so the page that this was sent to can fill its form again."""
    if text := request.POST.get("text"):
        request.session[RESCUED] = {"path": request.path, "text": text} | {
            name: request.POST[name] for name in ("speaker", "to") if name in request.POST
        }


def rescued(request: HttpRequest) -> dict[str, str]:
    if request.session.get(RESCUED, {}).get("path") != request.path:
        return {}
    return dict(request.session.pop(RESCUED))


def signed_out(request: HttpRequest) -> HttpResponse:
    _keep_for_later(request)
    return _error(
        request, 403, "You are signed out", "Nothing was sent. Sign in and send it again.", sign_in=True
    )


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    """The text is shown but not kept: this request may have come from another site."""
    detail = (
        "Nothing was sent, because the page was opened before you last signed in. Reload it and try again."
    )
    return _error(request, 403, "That page had gone stale", detail)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    detail = "The site could not read that request."
    if isinstance(exception, RequestDataTooBig):
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20
        detail = (
            f"That is more than the {limit} MB that the site takes at once. Go back and send it in parts."
        )
    return _plain(request, 400, "That did not go through", detail)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _error(request, 403, "That is not open to you", str(exception))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    reason = exception.args[0] if exception.args else None
    detail = reason if isinstance(reason, str) else "There is nothing at this address."
    return _error(request, 404, "Not found", detail, sign_in=True)


def fault(request: HttpRequest) -> HttpResponse:
    return _plain(
        request, 500, "Something went wrong", "The fault is the site's, not yours. Try again shortly."
    )


def _plain(request: HttpRequest, status: int, title: str, detail: str) -> HttpResponse:
    """Reads neither the session nor the database, which may be what failed."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": detail}, status=status)
    context = {"title": title, "detail": detail, "texts": typed_texts(request), "plain": True}
    return HttpResponse(render_to_string("error.html", context), status=status)
