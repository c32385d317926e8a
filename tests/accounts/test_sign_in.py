"""Signing in by password or by link, and signing out."""

from datetime import timedelta
from io import StringIO

import pytest
import time_machine
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.utils import timezone

from accounts.models import User
from accounts.sign_in_links import sign_in_link

pytestmark = pytest.mark.django_db


def printed_link(*arguments):
    output = StringIO()
    call_command("sign_in_link", *arguments, stdout=output)
    return output.getvalue().strip()


@pytest.mark.parametrize("login", ["Ash", "aSH", "Ash@Example.org"])
def test_a_name_or_an_address_signs_in_whatever_its_case(client, ash, login):
    client.post("/accounts/login/", {"login": login, "password": "under the mat"})
    assert get_user(client) == ash


def test_a_wrong_password_is_refused(client, ash):
    assert "do not match" in client.post("/accounts/login/", {"login": "Ash", "password": "no"}).text
    assert not get_user(client).is_authenticated


def test_signing_out_takes_a_post(as_ash):
    as_ash.get("/accounts/logout/")
    assert get_user(as_ash).is_authenticated
    as_ash.post("/accounts/logout/")
    assert not get_user(as_ash).is_authenticated


def test_reopening_links_switches_between_users(client, ash, settings):
    bo = User.objects.create_user("Bo")
    links = {user: sign_in_link(user, "/somewhere/?page=2") for user in (ash, bo)}
    for user in (ash, bo, ash, bo):
        assert links[user].startswith(settings.SITE_URL)
        assert client.get(links[user]).url == "/somewhere/?page=2"
        assert get_user(client) == user


def test_a_link_expires_after_a_day(client, ash):
    link = sign_in_link(ash)
    with time_machine.travel(timezone.now() + timedelta(hours=23)):
        assert client.get(link).status_code == 302
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        assert client.get(link).status_code == 403


def test_a_link_works_for_its_own_user_only(client, ash):
    bo = User.objects.create_user("Bo")
    for other in (bo.pk, 10**30):
        assert client.get(sign_in_link(ash).replace(f"/{ash.pk}/", f"/{other}/")).status_code == 403
    assert not get_user(client).is_authenticated


def test_a_link_never_leads_off_the_site(client, ash):
    assert client.get(sign_in_link(ash, "https://example.org/")).url == "/"


def test_setting_a_password_keeps_the_session_and_ends_the_link(client):
    link = printed_link("Bo")
    client.get(link)
    client.post("/accounts/password/set/", {"password1": "a long road", "password2": "a long road"})
    assert get_user(client).check_password("a long road")
    assert client.get(link).status_code == 403


def test_changing_the_password_signs_other_devices_out(client, as_ash, ash):
    client.force_login(ash)
    change = {"oldpassword": "under the mat", "password1": "a long road", "password2": "a long road"}
    as_ash.post("/accounts/password/change/", change)
    assert get_user(as_ash) == ash
    assert not get_user(client).is_authenticated


def test_the_command_makes_an_admin_only_when_asked(client):
    client.get(printed_link("Bo"))
    assert not get_user(client).is_staff
    client.get(printed_link("bo", "--admin"))
    assert get_user(client).is_staff
    assert User.objects.get().username == "Bo"


def test_the_command_explains_a_bad_name():
    with pytest.raises(CommandError, match="A username is made of"):
        printed_link("Bo Peep")
