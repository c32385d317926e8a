"""Downloading one's data, and deleting one's account."""

from unittest.mock import patch

from django.contrib.auth import get_user

from accounts import personal_data
from accounts.models import User
from accounts.tokens import issue_token, user_for_token


def test_the_download_has_every_section_and_no_credentials(as_ash, ash):
    issue_token(ash, "Bot")
    with patch.dict(personal_data._sections):
        personal_data.register_section("pets", lambda user: iter([{"owner": user.username}]))
        response = as_ash.get("/accounts/data/download/")
    data = response.json()
    assert response["Content-Disposition"] == 'attachment; filename="turnpost-Ash.json"'
    assert data["profile"]["email"] == "ash@example.org"
    assert data["api_tokens"][0]["name"] == "Bot"
    assert data["pets"] == [{"owner": "Ash"}]
    assert ash.password not in response.text
    assert ash.tokens.get().digest not in response.text


def test_an_account_stays_unless_its_name_is_typed(as_ash, ash):
    assert "Nothing was deleted" in as_ash.post("/accounts/delete/", {"username": "Bo"}).text
    assert get_user(as_ash) == ash


def test_deleting_an_account_removes_the_user_and_every_way_in(client, as_ash, ash):
    key = issue_token(ash, "Bot")
    client.force_login(ash)
    as_ash.post("/accounts/delete/", {"username": "Ash"})
    assert not User.objects.exists()
    assert user_for_token(key) is None
    assert not get_user(client).is_authenticated
