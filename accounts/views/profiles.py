"""Shows a user's profile, and lets them edit it and change their name."""

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.access import SignedInRequest, signed_in
from accounts.forms.settings import ProfileForm, UsernameForm
from accounts.models import User
from accounts.rate_limits import TooFast, check_rate
from accounts.usernames import check_username, rename


def person_called(username: str) -> User:
    if person := User.objects.called(username):
        return person
    raise Http404("Nobody on this site has that name.")


def profile(request: HttpRequest, username: str) -> HttpResponse:
    person = person_called(username)
    if person.username.lower() != username.lower():
        return redirect(person)
    return render(request, "account/profile.html", {"person": person})


@signed_in
def edit_profile(request: SignedInRequest) -> HttpResponse:
    user = request.user
    form = ProfileForm(request.POST or None, initial={"bio": user.bio, "time_zone": user.time_zone})
    if form.is_valid():
        user.edit_profile(**form.cleaned_data)
        messages.success(request, "Your profile is saved.")
        return redirect("account_settings")
    return render(request, "account/edit_profile.html", {"form": form}, status=409 if form.clashes else 200)


@signed_in
def change_username(request: SignedInRequest) -> HttpResponse:
    """A guest chooses a name by signing up, which gives the account a password too."""
    if request.user.is_guest:
        return redirect("account_signup")
    form = UsernameForm(request.POST or None, initial={"username": request.user.username})
    if form.is_valid():
        try:
            check_username(form.cleaned_data["username"], request.user)
            check_rate(request.user, "rename")
            rename(request.user, form.cleaned_data["username"])
        except ValidationError as refusal:
            form.add_error("username", refusal)
        except TooFast as refusal:
            form.add_error(None, str(refusal))
        else:
            messages.success(request, f"You are now {request.user}.")
            return redirect("account_username")
    return render(request, "account/username.html", {"form": form}, status=409 if form.clashes else 200)
