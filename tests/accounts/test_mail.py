"""Resetting a password and confirming an address, through the mail."""

import re
from smtplib import SMTPServerDisconnected

import pytest
from django.contrib.auth import get_user
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client

pytestmark = pytest.mark.django_db

SIGN_UP = {"username": "Bo", "email": "bo@example.org", "password1": "a long road"}


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


@pytest.fixture
def mail_is_down(monkeypatch):
    def refuse(backend, messages):
        raise SMTPServerDisconnected

    monkeypatch.setattr(EmailBackend, "send_messages", refuse)


def test_a_mailed_link_resets_the_password_once(client, ash, mailoutbox, settings):
    client.post("/accounts/password/reset/", {"email": "ash@example.org"})
    [mail] = mailoutbox
    assert (mail.to, mail.subject) == (["ash@example.org"], "Reset your Turnpost password")
    assert link_in(mail).startswith(settings.SITE_URL)

    client.post(client.get(link_in(mail)).url, {"password1": "a long road", "password2": "a long road"})
    assert get_user(client).check_password("a long road")
    assert "This link has expired" in Client().get(link_in(mail), follow=True).text


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, mailoutbox):
    response = client.post("/accounts/password/reset/", {"email": "who@example.org"}, follow=True)
    assert "Check your mail" in response.text
    assert mailoutbox == []


def test_a_new_user_is_signed_in_before_confirming(client, mailoutbox):
    client.post("/accounts/signup/", SIGN_UP)
    assert "Not confirmed" in client.get("/accounts/email/").text
    [mail] = mailoutbox
    assert "Turnpost" in mail.subject
    assert "Not confirmed" not in client.post(link_in(mail), follow=True).text


def test_a_new_address_takes_over_once_confirmed(client, mailoutbox):
    client.post("/accounts/signup/", SIGN_UP)
    client.post(link_in(mailoutbox[-1]))
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert get_user(client).email == "bo@example.org"
    client.post(link_in(mailoutbox[-1]))
    assert get_user(client).email == "new@example.org"


def test_an_address_can_be_removed(as_ash):
    as_ash.post("/accounts/email/", {"email": "ash@example.org", "action_remove": ""})
    assert get_user(as_ash).email == ""


def test_signing_up_works_while_mail_is_down(client, mail_is_down):
    client.post("/accounts/signup/", SIGN_UP)
    page = client.get("/accounts/").text
    assert "could not send mail" in page
    assert "mailed to" not in page


def test_a_reset_says_so_when_mail_is_down(client, ash, mail_is_down):
    response = client.post("/accounts/password/reset/", {"email": "ash@example.org"}, follow=True)
    assert "could not send mail" in response.text
