"""The forms with which users look after their own accounts."""

import re
from typing import Any

from django import forms

from accounts.forms.editing import EditForm, KeptField
from accounts.models import User
from accounts.time_zones import time_zone_choices

END_OF_A_SECRET = re.compile(r"\[\s*/\s*(?:private|whisper|note|gm|secret|pm|hide)\s*\]", re.IGNORECASE)


class Bio(KeptField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character against the limit, but sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")

    def validate(self, value: str) -> None:
        super().validate(value)
        if END_OF_A_SECRET.search(value):
            raise forms.ValidationError("Anyone may read all of this, so it cannot have a private part.")


class ProfileForm(EditForm):
    bio = Bio(
        label="About you",
        help_text="Plain text that anyone may read: what you like to play, and how often you post.",
        max_length=User._meta.get_field("bio").max_length,
        required=False,
        rows=5,
    )
    time_zone = forms.ChoiceField(
        choices=time_zone_choices, help_text="Deadlines and the times of posts are shown in this zone."
    )


class UsernameForm(EditForm):
    username = forms.CharField(
        label="Username",
        help_text="Letters from A to Z, digits and underscores, with dots or hyphens between them.",
        max_length=User._meta.get_field("username").max_length,
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )


class TokenForm(forms.Form):
    name = forms.CharField(
        label="Name of a new token", help_text="What will use it, such as “Discord bot”.", max_length=60
    )


class DeleteAccountForm(forms.Form):
    username = forms.CharField(
        label="Type your username to confirm",
        widget=forms.TextInput({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_username(self) -> str:
        if self.cleaned_data["username"].lower() != self.user.username.lower():
            raise forms.ValidationError(f"Nothing was deleted. To go ahead, type “{self.user}”.")
        return self.user.username
