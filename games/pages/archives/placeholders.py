"""The GM's list of placeholders, and the page at which a person agrees to take one."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest
from accounts.invitations import allow_sign_up
from games.pages.campaign_page import button, form_page, gm_page, posted
from games.reads.placeholders import offered, placeholders_of
from games.reads.reader import Reader
from games.writes.placeholders import offer_placeholder, open_handover, take_placeholder, withdraw_offer


@gm_page
def placeholders(request: SignedInRequest, reader: Reader) -> HttpResponse:
    context = {
        "reader": reader,
        "placeholders": placeholders_of(reader),
        "site": request.build_absolute_uri("/")[:-1],
    }
    return render(request, "games/archives/placeholders.html", context)


@button
def link(request: SignedInRequest, reader: Reader) -> None:
    change = withdraw_offer if request.POST.get("do") == "withdraw" else offer_placeholder
    change(request.user, reader.campaign.pk, request.POST.get("member", ""))


def handover(request: HttpRequest, code: str) -> HttpResponse:
    def take() -> HttpResponse:
        return redirect(take_placeholder(user, code) if user.is_authenticated else request.path)

    user, offer = request.user, open_handover(code)
    if not user.is_authenticated:
        allow_sign_up(request)
    context = {
        "title": offer.member.campaign.title,
        "place": offered(offer),
        "is_member": offer.member.campaign.member_set.filter(user=user.pk or 0).exists(),
    }
    return form_page(request, "games/archives/handover.html", forms.Form(**posted(request)), take, **context)
