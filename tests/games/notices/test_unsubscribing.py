"""One-click unsubscribe (RFC 8058), as a mail provider does it from the bytes that it received."""

import re
from datetime import timedelta

import pytest
from django.test import Client

from games.notices.tasks import deliver_mail
from tests.games.notices.post_office import confirm_address

HOST = "play-by-post.games.a-rather-long-name.example.org"
ENCODINGS = {
    "multipart": {"data": {"List-Unsubscribe": "One-Click"}},
    "urlencoded": {"data": "List-Unsubscribe=One-Click", "content_type": "application/x-www-form-urlencoded"},
}


@pytest.mark.parametrize(("when", "encoding"), [("at_once", "multipart"), ("daily", "urlencoded")])
def test_a_post_with_no_cookie_or_token_stops_the_mail(clock, table, smtp, settings, when, encoding):
    settings.SITE_URL, settings.ALLOWED_HOSTS = f"https://{HOST}", [HOST, "testserver"]
    confirm_address(table.bo)
    table.bo.call("patch", "/api/v1/notices/settings/", {"mail": {"mention": when}})

    def mention():
        table.ash.post("@Bo")
        deliver_mail()
        clock.shift(timedelta(days=1))
        deliver_mail()

    mention()
    [raw] = smtp.raw
    headers = re.sub(r"\r\n(?=[ \t])", "", raw.partition(b"\r\n\r\n")[0].decode("ascii")).splitlines()
    assert "List-Unsubscribe-Post: List-Unsubscribe=One-Click" in headers
    [path] = re.findall(rf"^List-Unsubscribe: +<https://{HOST}(/\S+)>$", "\n".join(headers), re.M)

    answer = Client(enforce_csrf_checks=True).post(path, secure=True, HTTP_HOST=HOST, **ENCODINGS[encoding])
    assert answer.status_code == 200
    mention()
    assert len(smtp.raw) == 1
    assert table.bo.get("/api/v1/notices/unread/") == {"unread": 2}
