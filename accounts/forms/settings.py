"""The forms with which users look after their own accounts."""

from typing import Any

from django import forms

from accounts.models import User
from accounts.time_zones import time_zone_choices


class Bio(forms.CharField):
    def to_python(self, value: Any) -> str:
        # A browser counts a line break as one character against the limit, but sends two.
        return (super().to_python(value) or "").replace("\r\n", "\n")


class ProfileForm(forms.Form):
    bio = Bio(
        label="About you",
        help_text="Plain text that anyone may read: what you like to play, and how often you post.",
        max_length=User._meta.get_field("bio").max_length,
        required=False,
        widget=forms.Textarea({"rows": 5}),
    )
    time_zone = forms.ChoiceField(
        choices=time_zone_choices, help_text="Deadlines and the times of posts are shown in this zone."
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
