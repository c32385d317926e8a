"""The admin's pages: users, bans and invitations."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from accounts import bans
from accounts.access import SignedInRequest, admin_only
from accounts.forms.admin import BanForm, InvitationForm, UserSearchForm
from accounts.invitations import sign_up_is_open
from accounts.models import SiteInvitation, User
from accounts.views.profiles import person_called

USERS_PER_PAGE = 50


@admin_only
def users(request: SignedInRequest) -> HttpResponse:
    form = UserSearchForm(request.GET)
    words = form.cleaned_data["q"] if form.is_valid() else ""
    page = Paginator(User.objects.matching(words), USERS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "account/admin/users.html", {"words": words, "page": page})


@admin_only
def ban(request: SignedInRequest, username: str) -> HttpResponse:
    person = person_called(username)
    if person == request.user:
        raise Http404("You cannot ban yourself.")
    form = BanForm(request.POST or None)
    if form.is_valid():
        bans.ban(person, form.cleaned_data["reason"])
        messages.success(request, f"{person} is banned.")
        return redirect("admin_users")
    return render(request, "account/admin/ban.html", {"person": person, "form": form})


@require_POST
@admin_only
def lift_ban(request: SignedInRequest, username: str) -> HttpResponse:
    person = person_called(username)
    bans.lift_ban(person)
    messages.success(request, f"{person} can sign in again.")
    return redirect("admin_users")


@admin_only
def invitations(request: SignedInRequest) -> HttpResponse:
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        request.user.site_invitations.create(note=form.cleaned_data["note"])
        messages.success(request, "The new link is first in the list. Copy it and send it on.")
        return redirect("admin_invitations")
    links = SiteInvitation.objects.select_related("made_by")
    context = {"form": form, "invitations": links, "sign_up_is_open": sign_up_is_open()}
    return render(request, "account/admin/invitations.html", context)


@require_POST
@admin_only
def revoke_invitation(request: SignedInRequest, invitation_id: int) -> HttpResponse:
    get_object_or_404(SiteInvitation, pk=invitation_id).delete()
    messages.success(request, "The invitation is revoked. Those who joined by it keep their accounts.")
    return redirect("admin_invitations")
