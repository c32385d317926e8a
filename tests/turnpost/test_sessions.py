from datetime import timedelta

from django.contrib.sessions.backends import db as stock

from turnpost.sessions import SessionStore


def stored_by_django(lasting):
    session = stock.SessionStore()
    session["kept"] = "word"
    session.set_expiry(lasting)
    session.create()
    return session.session_key


def test_a_session_that_django_stored_still_opens(db):
    assert SessionStore(stored_by_django(timedelta(days=1)))["kept"] == "word"


def test_an_expired_or_unknown_key_opens_nothing_and_is_not_reused(db):
    for key in stored_by_django(timedelta(days=-1)), "nosuchsession":
        session = SessionStore(key)
        assert (session.load(), session.session_key) == ({}, None)
