"""The page behind a link that lets someone into a campaign."""

from collections.abc import Callable

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from accounts.invitations import allow_sign_up
from accounts.models import User
from games.pages.campaign_page import form_page

PAGE = "games/invitation.html"
ACCEPTED = "accepted_invitation"


def invited_page(
    request: HttpRequest, accept: Callable[[User], HttpResponse], **context: str
) -> HttpResponse:
    """Asks the visitor to accept. One who does so while signed out is not asked again after signing in."""
    user, is_accepting = request.user, request.method == "POST"
    if not user.is_authenticated:
        allow_sign_up(request)
        if not is_accepting:
            return render(request, PAGE, context)
        request.session[ACCEPTED] = request.path
        return redirect_to_login(
            request.path, "account_login" if "sign_in" in request.POST else "account_signup"
        )
    is_accepting |= request.session.pop(ACCEPTED, None) == request.path
    return form_page(request, PAGE, forms.Form({} if is_accepting else None), lambda: accept(user), **context)
