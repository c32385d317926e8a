"""allauth's forms for names, addresses and passwords, in the site's words."""

from typing import Any, cast

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from allauth.account.utils import passthrough_next_redirect_url
from django import forms
from django.contrib import messages
from django.contrib.auth import HASH_SESSION_KEY
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.guests import guest_of
from accounts.invitations import spend_invitation
from accounts.models import User
from accounts.time_zones import known_time_zones
from accounts.usernames import rename

PASSWORD_HINT = "At least 8 characters, and not a common one."
NAME_INPUT = {"autofocus": True, "autocapitalize": "none", "spellcheck": "false", "autocomplete": "username"}


class Reworded(forms.Form):
    """Replaces labels and hints, and drops the placeholders that only repeat them."""

    wording: dict[str, tuple[str, str]] = {
        "email": ("E-mail address", ""),
        "oldpassword": ("Current password", ""),
        "password1": ("New password", PASSWORD_HINT),
        "password2": ("New password, again", ""),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.widget.attrs.pop("placeholder", None)
            if name in self.wording:
                field.label, field.help_text = self.wording[name]


class SignIn(Reworded, allauth.LoginForm):  # type: ignore[misc]
    wording = {"login": ("Username or e-mail", ""), "password": ("Password", "")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["login"].widget.attrs.update(NAME_INPUT)


class SignUp(Reworded, allauth.SignupForm):  # type: ignore[misc]
    wording = {
        "username": ("Username", "Other players see this. Your characters get names of their own."),
        "email": ("E-mail (optional)", "Hidden from other players. It lets you reset a forgotten password."),
        "password1": ("Password", PASSWORD_HINT),
    }
    time_zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs.update(NAME_INPUT)

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        """A double click sends two requests, and both can find the name free."""
        try:
            with transaction.atomic():
                user, response = super().try_save(request)
        except IntegrityError:
            messages.info(request, "That username was taken a moment ago. If that was you, sign in.")
            return None, redirect(passthrough_next_redirect_url(request, reverse("account_login"), "next"))
        except ValidationError as refusal:
            messages.error(request, refusal.message)
            return None, redirect(passthrough_next_redirect_url(request, reverse("account_signup"), "next"))
        return user, response

    def save(self, request: HttpRequest) -> User:
        """A guest is renamed first. An address that they gave before stays, unless they give another."""
        guest = guest_of(request)
        if guest is None:
            return cast(User, super().save(request))
        rename(guest, self.cleaned_data["username"])
        addresses = EmailAddress.objects.filter(user=guest)
        self.cleaned_data["email"] = self.cleaned_data["email"] or guest.email
        if addresses.filter(email=self.cleaned_data["email"], verified=True).exists():
            get_adapter().stash_verified_email(request, self.cleaned_data["email"])
        # allauth sets up the addresses of a user who has none.
        addresses.delete()
        super().save(request)
        # The session is kept, since in a double click the browser drops the answer with a new one's cookie.
        request.session[HASH_SESSION_KEY] = guest.get_session_auth_hash()
        request.session.save()
        return guest

    def signup(self, request: HttpRequest, user: User) -> None:
        if self.cleaned_data["time_zone"] in known_time_zones():
            user.time_zone = self.cleaned_data["time_zone"]
            user.save(update_fields=["time_zone"])
        spend_invitation(request)


class ChangeEmail(Reworded, allauth.AddEmailForm):  # type: ignore[misc]
    wording = {"email": ("New address", "It takes over once you open the link that is mailed to it.")}


class ChangePassword(Reworded, allauth.ChangePasswordForm):  # type: ignore[misc]
    pass


class SetPassword(Reworded, allauth.SetPasswordForm):  # type: ignore[misc]
    pass


class AskForReset(Reworded, allauth.ResetPasswordForm):  # type: ignore[misc]
    pass


class ResetPassword(Reworded, allauth.ResetPasswordKeyForm):  # type: ignore[misc]
    pass
