"""The preview of any long text box but a new post's, which has `composer.echo`."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from games.pages.campaign_page import number
from games.pages.errors import signed_out
from games.reads.reader import reader_of
from games.refusals import REFUSALS
from games.writes.preview import preview_text


@require_POST
def preview(request: SignedInRequest) -> HttpResponse:
    """The address names the `field`, and may name a `campaign` and the `character` whose stats rolls read.

    A script asks for the `part` that it shows under the box. Without one, the preview is a page of its own.
    """
    if not request.user.is_authenticated:
        return signed_out(request)
    campaign_id, text = number(request, "campaign"), request.POST.get(request.GET.get("field", ""), "")
    reader = None if campaign_id is None else reader_of(request.user, campaign_id)
    context: dict[str, Any] = {}
    try:
        context["html"] = preview_text(request.user, reader, text, number(request, "character"))
    except REFUSALS as refusal:
        context["problem"] = str(refusal)
    template = "games/text_preview.html" if "part" in request.POST else "games/text_preview_page.html"
    return render(request, template, context)
