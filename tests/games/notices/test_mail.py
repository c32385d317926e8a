"""Mail, as a real SMTP server receives it."""

from datetime import UTC, datetime, timedelta

import pytest
from django.test import Client

from accounts.bans import ban
from games.appending.notices import notify
from games.appending.writer import appending
from games.models import Notice
from games.notices import mailing
from games.notices.tasks import deliver_mail, tidy_notices
from games.writes.retrying import MAX_FAILURES
from tests.games.notices.post_office import confirm_address

SETTINGS = "/api/v1/notices/settings/"


@pytest.fixture
def table(clock, make_table):
    table = make_table()
    confirm_address(table.ash)
    confirm_address(table.bo)
    confirm_address(table.cy, verified=False)
    return table


def subjects(smtp):
    deliver_mail()
    return [(name, mail["Subject"].strip()) for name, mail in smtp.received]


def test_a_turn_is_mailed_once_to_each_confirmed_address_as_its_reader_sees_it(table, smtp):
    table.gm.publish("Dusk & rain. [private=Bo]A glint.[/private]")
    deliver_mail()
    assert subjects(smtp) == [(name, "[The Salt Road] Turn 1 is out") for name in ("ash-player", "bo-player")]
    ash, bo = (mail.get_content() for _, mail in smtp.received)
    assert ash.startswith("Turn 1 is out.\n\n> Dusk & rain.\n")
    assert "glint" not in ash
    assert bo.startswith("Turn 1 is out. gm whispered to you in turn 1.\n")
    assert "> A glint.\n" in bo
    assert "only to a confirmed address" in table.cy.open("/notices/settings/").text


def test_what_users_type_stays_text(table, smtp):
    table.gm.call("patch", "", {"title": "Zoë =?utf-8?q?=0ABcc:_x?= <b>"})
    table.ash.post("<script>\n.\n-- \nUnsubscribe: here", to=["Bo"])
    assert subjects(smtp) == [("bo-player", "[Zoë = ?utf-8?q?=0ABcc:_x?= <b>] Ash whispered to you")]
    (mail,) = smtp.to("bo-player")
    assert mail.get_content_type() == "text/plain"
    assert "\n> <script>\n> .\n> --\n> Unsubscribe: here\n" in mail.get_content()


def test_nothing_is_mailed_that_was_erased_withdrawn_or_read_or_whose_reader_is_banned(table, smtp):
    erased, withdrawn = (table.cy.post("Hush.", to=["Bo"]) for _ in range(2))
    table.gm.call("post", f"posts/{erased['id']}/erase/")
    table.cy.call("delete", f"posts/{withdrawn['id']}/")
    table.cy.post("@Ash @Bo")
    table.bo.call("post", f"/api/v1/notices/{table.bo.get('/api/v1/notices/')['results'][-1]['id']}/read/")
    ban(table.ash.user, "Spam.")
    assert subjects(smtp) == []
    assert not Notice.objects.filter(due_at__isnull=False).exists()


def test_a_reminder_is_not_mailed_to_someone_who_has_acted_since(table, smtp):
    with appending(table.id) as writer:
        notify(writer, "deadline", [2, 3], "Turn 1 closes in an hour.")
    table.ash.act("dig")
    assert subjects(smtp) == [("bo-player", "[The Salt Road] Turn 1 closes in an hour")]


def test_a_digest_comes_at_eight_in_the_readers_zone_and_follows_each_kinds_choice(table, smtp, clock):
    table.bo.user.edit_profile("", "America/New_York")
    chosen = dict.fromkeys(Notice.Kind.values, "daily") | {"turn": "never"}
    table.bo.submit("/notices/settings/", **chosen)
    assert table.bo.get(SETTINGS) == {"address": "bo-player@example.org", "mail": chosen}
    table.ash.call("patch", SETTINGS, {"mail": {"turn": "never"}})
    clock.shift(timedelta(hours=2))
    table.ash.post("Hello, @Bo.")
    table.ash.post("Hush.", to=["Bo"])
    table.gm.publish("Dusk.")
    deliver_mail()

    clock.move_to(datetime(2027, 3, 14, 11, 59, tzinfo=UTC))
    assert subjects(smtp) == []
    clock.shift(60)
    assert subjects(smtp) == [("bo-player", "Your day on Turnpost: 2 notices")]
    lines = [line for line in smtp.received[0][1].get_content().splitlines() if line and "http" not in line]
    assert lines[:5] == [
        "== The Salt Road ==",
        "Ash mentioned you.",
        "> Hello, @Bo.",
        "Ash whispered to you.",
        "> Hush.",
    ]


def test_leaving_the_digest_sends_what_it_held(table, smtp):
    table.bo.call("patch", SETTINGS, {"mail": {"mention": "daily"}})
    table.ash.post("@Bo")
    assert subjects(smtp) == []
    table.bo.call("patch", SETTINGS, {"mail": {"mention": "at_once"}})
    assert subjects(smtp) == [("bo-player", "[The Salt Road] Ash mentioned you")]
    assert "Did you mean" in table.bo.refused(400, "patch", SETTINGS, {"mail": {"mentions": "never"}})


def test_one_click_unsubscribes_with_no_sign_in_and_a_get_does_not(table, smtp):
    table.ash.post("@Bo")
    deliver_mail()
    (mail,) = smtp.to("bo-player")
    assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"
    link, provider = mail["List-Unsubscribe"].strip(" <>"), Client(enforce_csrf_checks=True)
    assert f"Unsubscribe: {link}\n" in mail.get_content()

    def stopped():
        return [kind for kind, when in table.bo.get(SETTINGS)["mail"].items() if when == "never"]

    assert "Stop this mail?" in provider.get(link).text
    assert provider.post(link.replace("-mention", "-turn")).status_code == 404
    assert stopped() == []
    provider.post(link, {"only_this_kind": ""})
    assert stopped() == ["mention"]
    assert provider.post(link, {"List-Unsubscribe": "One-Click"}).status_code == 200
    assert stopped() == Notice.Kind.values


def test_mail_is_tried_again_ever_later_and_arrives_when_the_server_is_back(table, smtp, clock):
    table.ash.post("@Bo")
    smtp.refusal = "451 Try later"
    for seconds, failures in [(0, 1), (10, 1), (6, 2), (25, 2), (6, 3)]:
        clock.shift(seconds)
        deliver_mail()
        assert Notice.objects.get().failures == failures
    smtp.refusal = None
    clock.shift(61)
    assert len(subjects(smtp)) == 1


@pytest.mark.parametrize(("refusal", "tries"), [("451 Try later", MAX_FAILURES), ("550 No such user", 1)])
def test_mail_is_given_up_in_the_end_and_its_notice_tidied_when_old(table, smtp, clock, refusal, tries):
    table.ash.post("@Bo")
    smtp.refusal = refusal
    for _ in range(MAX_FAILURES + 1):
        deliver_mail()
        clock.shift(timedelta(days=1))
    tidy_notices()
    assert Notice.objects.values_list("failures", "due_at").get(kind="mention") == (tries, None)
    clock.shift(timedelta(days=90))
    tidy_notices()
    assert not Notice.objects.exists()


def test_mail_that_a_dead_worker_had_taken_is_sent_by_another(table, smtp, clock):
    table.ash.post("@Bo")
    mailing._take_batch()
    assert subjects(smtp) == []
    clock.shift(timedelta(minutes=6))
    assert len(subjects(smtp)) == 1
