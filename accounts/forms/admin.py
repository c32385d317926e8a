"""The forms of the site's admin."""

from django import forms


class UserSearchForm(forms.Form):
    q = forms.CharField(required=False)


class BanForm(forms.Form):
    reason = forms.CharField(help_text="They read this when they try to sign in.", max_length=300)


class InvitationForm(forms.Form):
    note = forms.CharField(
        label="Who is it for? (optional)", help_text="Only admins see this.", max_length=100, required=False
    )
