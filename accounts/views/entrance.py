"""allauth's pages for signing up, in and out, fitted to guests."""

from functools import wraps
from typing import Any, cast

from allauth.account import views as allauth
from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from accounts.access import View
from accounts.guests import guest_of


def _for_visitors_and_guests(view: View) -> View:
    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if request.user.is_authenticated and not guest_of(request):
            return HttpResponseRedirect(get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)
        return view(request)

    return guarded


sign_in = _for_visitors_and_guests(allauth.login)
sign_up = _for_visitors_and_guests(allauth.signup)


class SignOut(allauth.LogoutView):  # type: ignore[misc]
    def post(self, request: HttpRequest) -> HttpResponse:
        """A guest cannot sign in again, so is warned first."""
        if guest_of(request) and "lose_games" not in request.POST:
            return cast(HttpResponse, self.get(request))
        return cast(HttpResponse, super().post(request))


class ConfirmEmail(allauth.ConfirmEmailView):  # type: ignore[misc]
    def logout_other_user(self, confirmation: Any) -> None:
        if not guest_of(self.request):
            super().logout_other_user(confirmation)
