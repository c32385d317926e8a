"""Applications and deadlines, from what sets them off to the mail server and the channel."""

from datetime import timedelta

import pytest

from games import tasks
from games.notices.tasks import sweep_outbox
from tests.games.notices.post_office import confirm_address


@pytest.fixture
def table(clock, tasks_run_here, make_table, smtp, discord):
    table = make_table()
    for person in (table.gm, table.stranger, *table.players):
        confirm_address(person)
    table.gm.call("put", "discord/", {"url": discord.url})
    return table


@pytest.fixture
def after(clock, smtp, discord, tasks_run_here):
    """Lets time pass, with beat and the workers running. Gives the subjects and channel messages sent."""

    def wait(**span):
        smtp.received.clear()
        discord.calls.clear()
        clock.shift(timedelta(**span))
        tasks.sweep()
        sweep_outbox()
        mails = [(name, " ".join(mail["Subject"].split())) for name, mail in smtp.received]
        return sorted(mails), [each.rpartition("\n\n")[0] for each in discord.contents]

    return wait


def apply(table):
    table.set(approve_characters=True)
    table.stranger.call("post", "characters/", {"name": "Wren"}, expect=202)
    return table.gm.get("applications/")["results"][0]["id"]


def set_a_deadline(table, **more):
    table.gm.call("put", "schedule/", {"turn_seconds": 48 * 3600, **more})


@pytest.mark.parametrize(
    ("method", "path", "answer"),
    [
        ("post", "approve/", "A seat is yours: Wren is in the game"),
        ("delete", "", "The GM has not given you a seat this time"),
    ],
)
def test_an_application_is_mailed_to_the_gm_and_its_answer_to_the_applicant_and_neither_to_the_channel(
    table, after, method, path, answer
):
    application = apply(table)
    assert after(seconds=5) == ([("gm", "[The Salt Road] stranger has applied to play Wren")], [])
    table.gm.call(method, f"applications/{application}/{path}")
    assert after(seconds=5) == ([("stranger", f"[The Salt Road] {answer}")], [])


def test_the_link_in_the_mail_of_an_application_leads_to_where_it_is_answered(table, after, smtp):
    apply(table)
    after(seconds=5)
    link = next(line for line in smtp.to("gm")[0].get_content().split() if "/notices/" in line)
    page = table.gm.browser.get(link, follow=True).text
    assert "Wren" in page
    assert "Approve" in page


def test_a_deadline_reminds_those_who_have_not_acted_once_and_then_the_turn_goes_out(table, after):
    set_a_deadline(table, on_deadline="publish")
    table.ash.act("dig")
    assert after(hours=35) == ([], [])
    assert after(hours=1, minutes=1) == (
        [
            ("bo-player", "[The Salt Road] Turn 1 closes soon, and waits for Bo"),
            ("cy-player", "[The Salt Road] Turn 1 closes soon, and waits for Cy"),
        ],
        ["**The Salt Road** · Reminder\n\nTurn 1 closes soon, and waits for Bo, Cy."],
    )
    assert after(hours=11) == ([], [])
    mails, [message] = after(hours=1)
    assert mails == [(each.name, "[The Salt Road] Turn 1 is out") for each in (*table.players, table.gm)]
    assert message.startswith("**The Salt Road** · Turn 1 is out.")


def test_a_deadline_that_waits_for_the_gm_is_mailed_to_the_gm_alone(table, after):
    set_a_deadline(table, on_deadline="wait")
    assert after(hours=49) == ([("gm", "[The Salt Road] Turn 1 has closed, and waits for you")], [])


def test_a_reminder_that_is_held_up_until_its_turn_has_closed_is_not_sent(table, after, smtp, discord):
    set_a_deadline(table, on_deadline="wait")
    smtp.refusal, discord.answers = "451 Try later", [(503, {})]
    assert after(hours=43)[0] == []
    smtp.refusal = None
    assert after(hours=6) == ([("gm", "[The Salt Road] Turn 1 has closed, and waits for you")], [])


def test_the_channel_is_not_told_whom_a_turn_waits_for_while_groups_are_kept_apart(table, after):
    table.set(group_posts=True)
    table.gm.call("post", "scenes/", {"name": "Cellar", "characters": [table.ash.character]})
    set_a_deadline(table)
    mails, messages = after(hours=43)
    assert mails[0] == ("ash-player", "[The Salt Road] Turn 1 closes soon, and waits for Ash")
    assert messages == ["**The Salt Road** · Turn 1 is waiting."]
