"""The admin's pages, and what a ban does."""

import pytest
from django.contrib.auth import get_user
from django.core.exceptions import ValidationError
from django.test import Client
from django.urls import reverse

from accounts.bans import ban
from accounts.models import User
from accounts.sign_in_links import sign_in_link
from accounts.tokens import issue_token, token_for_name, user_for_token
from accounts.urls import urlpatterns

ADMIN_ROUTES = [route for route in urlpatterns if str(route.pattern).startswith("admin/")]
PASSWORD = {"login": "Ash", "password": "under the mat"}


@pytest.mark.parametrize("route", ADMIN_ROUTES, ids=lambda route: route.name)
def test_admin_pages_are_for_admins_only(client, as_ash, route):
    address = reverse(route.name, args=[1] * len(route.pattern.converters))
    assert as_ash.post(address).status_code == 403
    assert client.post(address).url.startswith("/accounts/login/")


@pytest.mark.parametrize("words", ["ASH", "@example.org"])
def test_users_are_found_by_name_or_address(as_admin, ash, words):
    assert list(as_admin.get("/accounts/admin/users/", {"q": words}).context["page"]) == [ash]


def test_the_next_page_of_users_keeps_the_search(as_admin):
    User.objects.bulk_create(User(username=f"bot{number}") for number in range(51))
    assert "?q=bot&amp;page=2" in as_admin.get("/accounts/admin/users/?q=bot").text


@pytest.mark.parametrize("lifted", [False, True])
def test_a_ban_ends_sessions_tokens_and_links_for_good(as_admin, as_ash, ash, lifted):
    key, link = issue_token(ash, "Bot"), sign_in_link(ash)
    as_admin.post("/accounts/admin/users/Ash/ban/", {"reason": "Spam"})
    if lifted:
        as_admin.post("/accounts/admin/users/Ash/lift-ban/")
    assert not get_user(as_ash).is_authenticated
    assert user_for_token(key) is None
    assert Client().get(link).status_code == 403


def test_only_the_banned_user_learns_the_reason(client, ash):
    ban(ash, "Selling dice")
    assert "Selling dice" not in client.get("/accounts/users/Ash/").text
    assert "Selling dice" not in client.post("/accounts/login/", PASSWORD | {"password": "no"}).text
    assert "Selling dice" in client.post("/accounts/login/", PASSWORD).text
    assert not get_user(client).is_authenticated


def test_the_password_works_again_once_the_ban_is_lifted(client, as_admin, ash):
    ban(ash, "Spam")
    as_admin.post("/accounts/admin/users/Ash/lift-ban/")
    client.post("/accounts/login/", PASSWORD)
    assert get_user(client) == ash


def test_a_banned_user_gets_no_new_token(ash):
    ban(ash, "Spam")
    with pytest.raises(ValidationError, match="Ash is banned"):
        token_for_name("Ash")


def test_a_ban_needs_a_reason(as_admin, as_ash):
    as_admin.post("/accounts/admin/users/Ash/ban/", {"reason": " "})
    assert get_user(as_ash).is_authenticated


def test_admins_cannot_ban_themselves(as_admin):
    assert as_admin.post("/accounts/admin/users/Root/ban/", {"reason": "Oops"}).status_code == 404
