"""Each documented form of EMAIL_URL, against a mail server that wants TLS and a password."""

import runpy
import ssl
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.smtp import AuthResult

from accounts.models import Letter, User
from games.notices.tasks import deliver_mail
from tests.games.notices.post_office import MailServer
from turnpost.settings import host

USER, PASSWORD = "post@example.org", "p@ss+w/rd:#%"
SCHEMES = ["smtp+tls", "smtp+ssl"]
# aiosmtpd does not count a connection that began with TLS as encrypted, and warns of its own old attribute.
pytestmark = pytest.mark.filterwarnings(
    "ignore:Requiring AUTH while not requiring TLS", "ignore:Session.login_data"
)


@pytest.fixture
def authority(tmp_path, monkeypatch):
    """A certificate authority that this process trusts."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))
    return authority


@pytest.fixture
def read_settings(monkeypatch):
    def read(url):
        monkeypatch.setenv("EMAIL_URL", url)
        return {
            name: value for name, value in runpy.run_path(host.__file__).items() if name.startswith("EMAIL_")
        }

    return read


@pytest.fixture
def send(db, settings, read_settings):
    """Sends one letter to a server with that certificate, or with none. Gives its mail and its sign-ins."""

    def through(scheme, certificate):
        sign_ins = []

        def check(server, session, envelope, mechanism, given):
            sign_ins.append((given.login.decode(), given.password.decode()))
            return AuthResult(success=sign_ins[-1] == (USER, PASSWORD))

        options = {"authenticator": check, "auth_required": True, "auth_require_tls": False}
        if certificate:
            context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
            certificate.configure_cert(context)
            starttls = {"tls_context": context, "require_starttls": True}
            options |= starttls if scheme == "smtp+tls" else {"ssl_context": context}
        with MailServer(**options) as server:
            url = f"{scheme}://{quote(USER, safe='')}:{quote(PASSWORD, safe='')}@127.0.0.1:{server.port}"
            for name, value in read_settings(url).items():
                setattr(settings, name, value)
            Letter.objects.create(user=User.objects.create_user("Ash"), to="ash@example.org", subject="Hello")
            deliver_mail()
        return [mail["Subject"] for mail in server.to("ash")], sign_ins

    return through


@pytest.mark.parametrize("scheme", SCHEMES)
def test_mail_goes_over_tls_with_the_password(send, authority, scheme):
    assert send(scheme, authority.issue_cert("127.0.0.1")) == (["Hello"], [(USER, PASSWORD)])
    assert not Letter.objects.exists()


@pytest.mark.parametrize("scheme", SCHEMES)
@pytest.mark.parametrize("fault", ["unknown authority", "another host", "no TLS"])
def test_a_server_that_cannot_prove_itself_gets_neither_mail_nor_password(send, authority, scheme, fault):
    certificates = {
        "unknown authority": trustme.CA().issue_cert("127.0.0.1"),
        "another host": authority.issue_cert("mail.example.org"),
        "no TLS": None,
    }
    assert send(scheme, certificates[fault]) == ([], [])
    assert Letter.objects.get().failures == 1
