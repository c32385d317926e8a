"""Every account page renders within the site's frame and its content security policy."""

import re

import pytest
from django.urls import reverse

VISITOR = ["login", "signup", "reset_password", "reset_password_done", "inactive", "email_verification_sent"]
PLAYER = [
    "settings",
    "email",
    "change_password",
    "tokens",
    "data",
    "delete",
    "logout",
    "reauthenticate",
    "username",
]


def assert_framed_with_nothing_inline(response):
    assert response.status_code == 200
    assert 'class="masthead"' in response.text
    assert not re.search(r"<style|\sstyle=|<script(?![^>]*\ssrc=)", response.text)


@pytest.mark.parametrize("page", VISITOR)
def test_a_visitors_page_renders(db, client, page):
    assert_framed_with_nothing_inline(client.get(reverse(f"account_{page}")))


@pytest.mark.parametrize("page", PLAYER)
def test_a_players_page_renders_for_players_only(client, as_ash, page):
    assert_framed_with_nothing_inline(as_ash.get(reverse(f"account_{page}")))
    assert client.get(reverse(f"account_{page}")).status_code == 302


def test_the_masthead_brings_a_reader_back_after_signing_in(db, client):
    assert 'href="/accounts/login/?next=%2F%3Fpage%3D2"' in client.get("/?page=2").text


def test_signing_in_from_a_profile_comes_back_to_it(client, ash):
    assert "/accounts/login/?next=%2Faccounts%2Fusers%2FAsh%2F" in client.get("/accounts/users/Ash/").text
