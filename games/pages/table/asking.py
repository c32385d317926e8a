"""The buttons that change a seat or a role, and ask before they do."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.access import SignedInRequest, View
from games.pages.campaign_page import members_page, tell_outcome
from games.pages.confirming import confirm
from games.reads.member_changes import Change
from games.reads.reader import Reader, reader_of

Ask = Callable[[Change], None]


def asking_button(page: str) -> Callable[[Callable[..., str]], View]:
    """Makes a view for a button on `page`. It is given `ask`, which returns only once the user agrees."""

    def decorate(press: Callable[..., str]) -> View:
        @wraps(press)
        def view(request: SignedInRequest, reader: Reader, **route: Any) -> HttpResponse:
            back = reverse(page, args=[reader.campaign.pk])

            def ask(change: Change) -> None:
                if change.effects:
                    confirm(request, change.question, change.effects, button=change.button, back=back)

            tell_outcome(request, lambda: press(request, reader, ask, **route))
            try:
                reader_of(request.user, reader.campaign.pk)
            except Http404:
                # They have just left a private campaign.
                return redirect("home")
            return redirect(back)

        return members_page(view)

    return decorate
