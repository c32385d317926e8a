"""Opens sign-in links and invitation links."""

from allauth.account.utils import get_next_redirect_url
from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from accounts.guests import bring_games_along, guest_of
from accounts.invitations import hold_invitation
from accounts.models import SiteInvitation
from accounts.sign_in_links import user_for_link


@never_cache
def sign_in_by_link(request: HttpRequest, user_id: int, signature: str) -> HttpResponse:
    user = user_for_link(user_id, signature)
    if user is None:
        return render(request, "account/link_expired.html", status=403)
    # Anyone can send a guest a link to their own account, so the guest's games move only on request.
    if guest_of(request) not in (None, user) and request.method != "POST":
        return render(request, "account/link_for_guest.html", {"person": user})
    bring_games_along(request, user)
    login(request, user)
    messages.success(request, f"You are signed in as {user}.")
    return HttpResponseRedirect(get_next_redirect_url(request) or settings.LOGIN_REDIRECT_URL)


@never_cache
def accept_invitation(request: HttpRequest, key: str) -> HttpResponse:
    invitation = SiteInvitation.objects.filter(key=key).first()
    if invitation is None:
        return render(request, "account/invitation_revoked.html", status=404)
    hold_invitation(request, invitation)
    return redirect("account_signup")
