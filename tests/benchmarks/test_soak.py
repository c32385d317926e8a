"""The soak's short form, and that each of its checks fails when its guarantee is broken."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.mail.backends.locmem import EmailBackend
from django.db import connection, transaction

from benchmarks.soak.checks import broken_guarantees
from benchmarks.soak.fights import FIGHTS, PLAYERS
from benchmarks.soak.ledger import AcknowledgedPost, Ledger
from engine.ruleset.lookup import installed
from games.appending.post_notifier import PostNotifier
from games.models import Event, SearchRow
from games.notices.tasks import deliver_mail
from games.writes import receipts
from tests.games.notices.post_office import confirm_address
from tests.games.table import Table


@pytest.mark.thorough
def test_nothing_is_lost_to_one_fault_of_each_kind():
    command = [sys.executable, "-m", "benchmarks.soak", "--faults=11", "--campaigns=6"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=900)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("11 faults")


def test_the_bots_play_every_ruleset():
    assert {each.ruleset for each in FIGHTS} == set(installed())


@pytest.mark.parametrize("fight", FIGHTS, ids=lambda fight: fight.ruleset)
def test_the_rules_allow_each_fights_first_action(db, fight):
    """The soak forgives a refusal, so it would not notice that its bots had stopped acting."""
    table = Table(players=[])
    body = {"title": "Fight", "scenario": fight.scenario()}
    table.id = table.gm.call("post", "/api/v1/campaigns/", body)["id"]
    cast = {each["name"]: each["id"] for each in table.gm.get("characters/")["results"]}
    ash = table.person("ash")
    ash.call("post", f"characters/{cast[PLAYERS[0]]}/claim/")
    assert ash.act(fight.actions[0])["acts_in_turn"] == 1


class Game:
    def __init__(self, mailoutbox):
        self.table, self.ledger, self.outbox = Table(players=["Ash"]), Ledger(), mailoutbox
        confirm_address(self.table.ash)

    def whisper(self):
        """Sent twice under one key, as after a lost answer."""
        for _ in range(2):
            body = {"text": "mark1x1x", "to": ["Ash"]}
            post = self.table.gm.call("post", "posts/", body, headers={"Idempotency-Key": "1"})
        self.ledger.posts.append(AcknowledgedPost(self.table.id, post["id"], "mark1x1x", "ash-player"))

    def play(self):
        self.whisper()
        self.table.gm.resolve(publish=True)
        self.ledger.turns.append((self.table.id, 1))
        self.table.work()
        deliver_mail()

    def broken(self):
        mail_to = {"ash-player": [mail.body for mail in self.outbox]}
        return [name for name, lines in broken_guarantees(self.ledger, mail_to).items() if lines]


@pytest.fixture
def game(db, mailoutbox):
    return Game(mailoutbox)


def test_a_post_that_was_acknowledged_and_then_rolled_back_is_missed(game):
    with transaction.atomic():
        game.whisper()
        transaction.set_rollback(True)
    assert "every acknowledged post is there once" in game.broken()


@pytest.mark.parametrize(
    ("owner", "name", "stand_in", "guarantee"),
    [
        (receipts, "once", lambda user, key, request, run, _: run(), "every acknowledged post is there once"),
        (Table, "work", lambda _: None, "every closed turn is published once"),
        (PostNotifier, "save", lambda *_: None, "every due notice went out"),
        (EmailBackend, "send_messages", lambda *_: 1, "every due notice went out"),
    ],
    ids=["keys are ignored", "no worker comes", "no notice is raised", "mail is dropped"],
)
def test_a_broken_site_fails_that_check_alone(game, monkeypatch, owner, name, stand_in, guarantee):
    monkeypatch.setattr(owner, name, stand_in)
    game.play()
    assert game.broken() == [guarantee]


@pytest.mark.parametrize(
    "tamper", [lambda event: event.delete(), lambda event: event.update(salt=bytes(16))], ids=["gap", "chain"]
)
def test_a_log_that_was_tampered_with_fails(game, tamper):
    game.play()
    connection.cursor().execute("SET LOCAL session_replication_role = replica")
    tamper(Event.objects.filter(type="turn_closed"))
    assert "every log is gapless and verifies" in game.broken()


def test_a_projection_that_was_left_out_fails(game):
    game.play()
    assert game.broken() == []
    SearchRow.objects.all().delete()
    assert game.broken() == ["rebuilt projections equal the live ones"]


def test_the_manual_lists_every_check(game):
    listed = re.findall(r"^\d\. ", (Path(__file__).parents[2] / "docs/faults.md").read_text(), re.M)
    assert len(listed) == len(broken_guarantees(game.ledger, {}))


def test_an_open_page_that_missed_a_post_fails(game):
    post = game.table.gm.post("mark1x2x")
    game.ledger.posts.append(AcknowledgedPost(game.table.id, post["id"], "mark1x2x"))
    game.ledger.shown[game.table.id] = set()
    assert game.broken() == ["every open page caught up"]


def test_a_server_error_fails(game):
    game.ledger.surprises.append("post posts/: 500")
    assert game.broken() == ["nothing else went wrong"]
