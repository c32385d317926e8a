"""Signing up, with and without an invitation."""

from html import unescape

import pytest
from django.contrib.auth import get_user
from django.db import IntegrityError
from django.test import Client

from accounts.adapter import AccountAdapter
from accounts.checks import check_sign_up_mode
from accounts.invitations import allow_sign_up
from accounts.models import SiteInvitation, User

pytestmark = pytest.mark.django_db


def sign_up(client, username="Bo", **more):
    return client.post("/accounts/signup/", {"username": username, "password1": "a long road", **more})


@pytest.fixture
def by_invitation(settings):
    settings.SIGN_UP = "invite"


@pytest.fixture
def invitation(as_admin, by_invitation):
    as_admin.post("/accounts/admin/invitations/", {"note": "Tuesday group"})
    return SiteInvitation.objects.get()


@pytest.mark.parametrize("name", ["A", "gm", "Bo_the-2.nd"])
def test_a_name_and_a_password_are_enough(client, name):
    response = sign_up(client, name, next="/somewhere/")
    assert response.url == "/somewhere/"
    assert get_user(client).username == name
    assert not get_user(client).is_staff


def test_several_users_may_have_no_address():
    sign_up(Client(), "Bo")
    sign_up(Client(), "Cy")
    assert User.objects.count() == 2


@pytest.mark.parametrize("name", ["Bo Peep", "Bo,Cy", "..", "Bo.", "Аsh", "a@b.org", "<b>", "x" * 65, "B\0o"])
def test_a_name_that_could_mislead_or_break_a_tag_is_refused(client, name):
    assert "username" in sign_up(client, name).context["form"].errors
    assert not User.objects.exists()


def test_a_name_is_taken_in_every_letter_case(client, ash):
    assert "Someone has that username" in sign_up(client, "ASH").text
    with pytest.raises(IntegrityError):
        User.objects.create_user("aSH")


def test_the_slower_half_of_a_double_click_is_sent_to_sign_in(client, ash, monkeypatch):
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda adapter, name: name)
    response = sign_up(client, "Ash", next="/somewhere/")
    assert response.url == "/accounts/login/?next=%2Fsomewhere%2F"
    assert "taken a moment ago" in client.get(response.url).text


def test_a_common_password_is_refused(client):
    assert "too common" in sign_up(client, password1="password").text


@pytest.mark.parametrize(("sent", "kept"), [("Asia/Tokyo", "Asia/Tokyo"), ("Mars/Base", "UTC"), ("", "UTC")])
def test_a_new_account_takes_the_time_zone_of_the_device(client, sent, kept):
    sign_up(client, time_zone=sent)
    assert get_user(client).time_zone == kept


def test_the_destination_survives_switching_between_sign_in_and_sign_up(client):
    page = unescape(client.get("/accounts/login/?next=/somewhere/").text)
    assert page.count('href="/accounts/signup/?next=%2Fsomewhere%2F"') == 2


def test_nobody_signs_up_uninvited_on_a_closed_site(client, by_invitation):
    assert "you need an invitation" in sign_up(client).text
    assert not User.objects.exists()


def test_an_admins_link_lets_people_in_and_counts_them(invitation):
    for name in ("Bo", "Cy"):
        client = Client()
        assert client.get(invitation.get_absolute_url()).url == "/accounts/signup/"
        sign_up(client, name)
        assert get_user(client).username == name
    invitation.refresh_from_db()
    assert invitation.sign_ups == 2


def test_revoking_a_link_stops_even_those_who_have_opened_it(client, as_admin, invitation):
    client.get(invitation.get_absolute_url())
    as_admin.post(f"/accounts/admin/invitations/{invitation.pk}/revoke/")
    assert "you need an invitation" in sign_up(client).text
    assert client.get(invitation.get_absolute_url()).status_code == 404


def test_a_campaigns_invitation_lets_a_visitor_sign_up(client, rf, by_invitation):
    request = rf.get("/")
    request.session = client.session
    allow_sign_up(request)
    request.session.save()
    sign_up(client)
    assert get_user(client).username == "Bo"


def test_a_mistyped_sign_up_mode_is_reported(settings):
    settings.SIGN_UP = "invited"
    assert "'open' or 'invite'" in check_sign_up_mode()[0].msg
