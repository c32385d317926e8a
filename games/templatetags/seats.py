"""Lets any page of a campaign ask how its reader would come by a seat."""

from django import template
from django.urls import reverse

from accounts.invitations import sign_up_is_open
from games.reads.admission import Admission
from games.reads.reader import Reader

register = template.Library()


@register.filter
def admission(reader: Reader) -> Admission:
    return Admission(reader)


@register.filter
def join_address(reader: Reader) -> str:
    """A visitor most likely has no account, so they sign up on the way. That page also offers signing in."""
    join = reverse("join", args=[reader.campaign.pk])
    is_new = not reader.is_signed_in and sign_up_is_open()
    return reverse("account_signup", query={"next": join}) if is_new else join
