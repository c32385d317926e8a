"""How the environment becomes settings."""

import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from turnpost.settings import host


@pytest.fixture
def read(monkeypatch, tmp_path):
    def settings_given(**variables):
        for name, value in {"TURNPOST_DATA": str(tmp_path / "data"), **variables}.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(host.__file__)

    return settings_given


def test_reading_the_settings_makes_no_file_and_no_key(read, tmp_path):
    assert read()["SECRET_KEY"] == ""
    assert list(tmp_path.iterdir()) == []


def test_an_https_address_makes_cookies_secure_and_trusts_the_proxy(read):
    settings = read(TURNPOST_URL="https://play.example.org/")
    assert settings["CSRF_TRUSTED_ORIGINS"] == [settings["SITE_URL"]] == ["https://play.example.org"]
    assert "play.example.org" in settings["ALLOWED_HOSTS"]
    assert settings["SESSION_COOKIE_SECURE"]
    assert settings["CSRF_COOKIE_SECURE"]
    assert settings["SECURE_PROXY_SSL_HEADER"]


def test_a_plain_address_does_neither(read):
    settings = read()
    assert not settings["SESSION_COOKIE_SECURE"]
    assert not settings["SECURE_PROXY_SSL_HEADER"]


@pytest.mark.parametrize(
    ("redis", "celery"),
    [
        ("unix:///run/site/socket", "redis+socket:///run/site/socket?virtual_host=0"),
        ("unix://:word@/run/site/socket?db=3", "redis+socket://:word@/run/site/socket?virtual_host=3"),
        ("redis://cache.example.org/2", "redis://cache.example.org/2"),
        ("rediss://cache.example.org/2", "rediss://cache.example.org/2?ssl_cert_reqs=required"),
    ],
)
def test_celery_gets_the_broker_in_its_own_spelling(read, redis, celery):
    assert read(REDIS_URL=redis)["CELERY_BROKER_URL"] == celery


def test_mail_is_written_to_the_data_folder_until_there_is_a_server(read, tmp_path):
    assert read()["EMAIL_FILE_PATH"] == tmp_path / "data" / "mail"
    settings = read(EMAIL_URL="smtp+tls://ash:word@mail.example.org:587")
    assert (settings["EMAIL_HOST"], settings["EMAIL_USE_TLS"]) == ("mail.example.org", True)


@pytest.mark.parametrize("name", ["TURNPOST_URL", "DATABASE_URL", "REDIS_URL", "EMAIL_URL"])
def test_a_malformed_url_is_refused_by_name(read, name):
    with pytest.raises(ImproperlyConfigured, match=name):
        read(**{name: "example.org"})
