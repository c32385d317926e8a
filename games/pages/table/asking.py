"""The buttons that change a seat or a role, and ask before they do."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.access import SignedInRequest, View
from games.pages.campaign_page import members_page, tell
from games.pages.confirming import confirm
from games.reads.member_changes import Change
from games.reads.reader import Reader, reader_of
from games.refusals import REFUSALS

Ask = Callable[[Change], None]


def asking_button(page: str) -> Callable[[Callable[..., str]], View]:
    """As `button`, for one on `page`. The view is given `ask`, which returns once the user has agreed."""

    def decorate(press: Callable[..., str]) -> View:
        @wraps(press)
        def view(request: SignedInRequest, reader: Reader, **route: Any) -> HttpResponse:
            back = reverse(page, args=[reader.campaign.pk])

            def ask(change: Change) -> None:
                if change.effects:
                    confirm(request, change.question, change.effects, button=change.button, back=back)

            if request.method == "POST":
                try:
                    tell(request, press(request, reader, ask, **route))
                except REFUSALS as refusal:
                    messages.error(request, str(refusal))
            try:
                reader_of(request.user, reader.campaign.pk)
            except Http404:
                # They have just left a private campaign.
                return redirect("home")
            return redirect(back)

        return members_page(view)

    return decorate
