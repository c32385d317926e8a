"""What a browser is told to keep of a user, and to forget."""

import pytest

from accounts.models import User
from accounts.sign_in_links import sign_in_link

CLEARED = '"cache", "storage"'


@pytest.mark.parametrize("path", ["/", "/accounts/", "/api/v1/notices/", "/no-such-page/"])
def test_nothing_that_a_user_is_shown_may_be_stored(as_ash, path):
    response = as_ash.get(path)
    assert "no-store" in response["Cache-Control"]
    assert "Clear-Site-Data" not in response


def test_signing_out_clears_the_browser_even_if_the_session_has_lapsed(as_ash):
    assert [as_ash.post("/accounts/logout/")["Clear-Site-Data"] for _ in range(2)] == [CLEARED] * 2


def test_deleting_an_account_clears_the_browser(as_ash):
    assert as_ash.post("/accounts/delete/", {"username": "Ash"})["Clear-Site-Data"] == CLEARED


def test_signing_in_clears_the_browser_only_of_another_user(client, ash):
    users = ash, ash, User.objects.create_user("Bo")
    assert [client.get(sign_in_link(each)).get("Clear-Site-Data") for each in users] == [None, None, CLEARED]
