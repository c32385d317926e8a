"""Shows a user's profile, and lets them edit it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from accounts.access import SignedInRequest, signed_in
from accounts.forms.settings import ProfileForm
from accounts.models import User


def profile(request: HttpRequest, username: str) -> HttpResponse:
    person = get_object_or_404(User, username__iexact=username)
    return render(request, "account/profile.html", {"person": person})


@signed_in
def edit_profile(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = ProfileForm(request.POST or None, initial={"bio": user.bio, "time_zone": user.time_zone})
    if form.is_valid():
        user.edit_profile(**form.cleaned_data)
        messages.success(request, "Your profile is saved.")
        return redirect("account_settings")
    return render(request, "account/edit_profile.html", {"form": form})
