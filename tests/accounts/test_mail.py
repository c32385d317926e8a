"""Resetting a password and confirming an address, through the mail."""

import re
from smtplib import SMTPServerDisconnected

import pytest
from django.contrib.auth import get_user
from django.core.mail.backends.locmem import EmailBackend
from django.test import Client
from django.utils import timezone

from accounts.models import Letter, User
from games.models import TaskFailure
from games.notices.tasks import deliver_mail, sweep_outbox
from games.writes.retrying import MAX_FAILURES

pytestmark = pytest.mark.django_db

SIGN_UP = {"username": "Bo", "email": "bo@example.org", "password1": "a long road"}


def link_in(mail):
    return re.search(r"http\S+", mail.body)[0]


@pytest.fixture
def delivered(mailoutbox):
    def after_the_courier():
        Letter.objects.update(due_at=timezone.now())
        deliver_mail()
        return mailoutbox

    return after_the_courier


@pytest.fixture
def mail_is_down(monkeypatch):
    def refuse(backend, messages):
        raise SMTPServerDisconnected

    monkeypatch.setattr(EmailBackend, "send_messages", refuse)


def test_a_mailed_link_resets_the_password_once(client, ash, delivered, settings):
    client.post("/accounts/password/reset/", {"email": "ash@example.org"})
    [mail] = delivered()
    assert (mail.to, mail.subject) == (["ash@example.org"], "Reset your Turnpost password")
    assert link_in(mail).startswith(settings.SITE_URL)

    client.post(client.get(link_in(mail)).url, {"password1": "a long road", "password2": "a long road"})
    assert get_user(client).check_password("a long road")
    assert "This link has expired" in Client().get(link_in(mail), follow=True).text


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, delivered):
    response = client.post("/accounts/password/reset/", {"email": "who@example.org"}, follow=True)
    assert "Check your mail" in response.text
    assert delivered() == []


def test_a_new_user_is_signed_in_before_confirming(client, delivered):
    client.post("/accounts/signup/", SIGN_UP)
    assert "Not confirmed" in client.get("/accounts/email/").text
    [mail] = delivered()
    assert "Turnpost" in mail.subject
    assert "Not confirmed" not in client.post(link_in(mail), follow=True).text


def test_a_new_address_takes_over_once_confirmed(client, delivered):
    client.post("/accounts/signup/", SIGN_UP)
    client.post(link_in(delivered()[-1]))
    client.post("/accounts/email/", {"email": "new@example.org", "action_add": ""})
    assert get_user(client).email == "bo@example.org"
    client.post(link_in(delivered()[-1]))
    assert get_user(client).email == "new@example.org"


def test_an_address_can_be_removed(as_ash):
    as_ash.post("/accounts/email/", {"email": "ash@example.org", "action_remove": ""})
    assert get_user(as_ash).email == ""


def test_a_reset_asked_for_while_mail_is_down_gives_nothing_away_and_goes_later(
    client, ash, delivered, mail_is_down, monkeypatch
):
    known, unknown = (
        client.post("/accounts/password/reset/", {"email": address}, follow=True).text
        for address in ("ash@example.org", "who@example.org")
    )
    assert known == unknown
    assert delivered() == []
    monkeypatch.undo()
    assert [mail.to for mail in delivered()] == [["ash@example.org"]]
    assert not Letter.objects.exists()


def as_read(response, *differences):
    """The page without its user's id, its forms' tokens, or the names and addresses that were typed."""
    return re.sub("|".join([r'(value|data-user)="[^"]*"', *differences]), "", response.text)


@pytest.mark.parametrize("is_confirmed", [True, False])
def test_signing_up_and_changing_address_do_not_show_that_an_address_has_an_account(
    delivered, settings, is_confirmed
):
    settings.ACCOUNT_RATE_LIMITS = {"confirm_email": "", "confirm": "1/h/key"}
    owner = Client()
    owner.post("/accounts/signup/", SIGN_UP)
    if is_confirmed:
        owner.post(link_in(delivered()[-1]))

    def pages(name, address):
        new, old = Client(), Client()
        old.force_login(User.objects.create_user(f"{name}2"))
        answers = [
            new.post("/accounts/signup/", SIGN_UP | {"username": name, "email": address}, follow=True),
            new.get("/accounts/email/"),
            old.post("/accounts/email/", {"email": address, "action_add": ""}, follow=True),
            old.post("/accounts/email/", {"email": address, "action_send": ""}, follow=True),
        ]
        assert "open the link mailed to" in answers[0].text
        return [as_read(each, name, address) for each in answers]

    assert pages("Prober1", "bo@example.org") == pages("Prober2", "who@example.org")
    assert [mail.to for mail in delivered()] == [["bo@example.org"], ["who@example.org"]]


def test_a_confirmed_address_stays_with_its_account_when_another_gives_it_too(client, delivered):
    client.post("/accounts/signup/", SIGN_UP)
    client.post(link_in(delivered()[-1]))
    other = Client()
    other.post("/accounts/signup/", SIGN_UP | {"username": "Cy"})
    link = link_in(delivered()[-1])
    assert "This address is taken" in other.get(link).text
    other.post(link)
    assert "Not confirmed" in other.get("/accounts/email/").text
    Client().post("/accounts/password/reset/", {"email": "bo@example.org"})
    assert [mail.body.splitlines()[0] for mail in delivered()[2:]] == ["Hello Bo,"]


def test_a_mail_that_never_goes_is_given_up_and_the_admin_is_shown(client, delivered, mail_is_down):
    client.post("/accounts/signup/", SIGN_UP)
    for _ in range(MAX_FAILURES):
        assert Letter.objects.exists()
        delivered()
    assert not Letter.objects.exists()
    assert TaskFailure.objects.get().error == "SMTPServerDisconnected"


def test_the_sweep_calls_the_courier_only_while_a_letter_is_due(db, monkeypatch):
    calls = []
    monkeypatch.setattr(deliver_mail, "apply_async", lambda **_: calls.append("courier"))
    sweep_outbox()
    assert calls == []
    Letter.objects.create(
        user=User.objects.create_user("ash"), to="a@example.org", subject="Hi", body="Hello"
    )
    sweep_outbox()
    assert calls == ["courier"]
