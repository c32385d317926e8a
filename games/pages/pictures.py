"""Serving pictures, and taking one from the editor."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_POST

from accounts.access import SignedInRequest
from games.pages.campaign_page import members_page
from games.reads.pictures import picture_for
from games.reads.reader import Reader
from games.refusals import REFUSALS, status_of
from games.writes.pictures import upload_picture


@cache_control(private=True)
def picture(request: HttpRequest, campaign_id: int, key: str) -> HttpResponse:
    webp = bytes(picture_for(request.user, campaign_id, key).webp)
    return HttpResponse(webp, content_type="image/webp", headers={"Cache-Control": "max-age=86400"})


@require_POST
@members_page
def upload(request: SignedInRequest, reader: Reader) -> HttpResponse:
    file = request.FILES.get("picture")
    if file is None:
        return JsonResponse({"detail": "Choose a picture to upload."}, status=400)
    try:
        return JsonResponse(
            {"url": upload_picture(request.user, reader.campaign.pk, file).get_absolute_url()}
        )
    except REFUSALS as refusal:
        return JsonResponse({"detail": str(refusal)}, status=status_of(refusal))
