import hashlib
import json

import pytest
from django.core.management import call_command
from django.db import DatabaseError, IntegrityError, connection, transaction

from engine import ruleset
from engine.dice.faces import SeededFaces
from engine.events import log
from engine.events.forum import PostRolled
from engine.events.turn import Rolled, TurnOpened, TurnPublished
from games import tasks
from games.appending.projector import STALE
from games.models import (
    Ballot,
    Campaign,
    Event,
    FigureChange,
    Fragment,
    Post,
    Prose,
    SearchRow,
    Snapshot,
    TaskFailure,
    TurnSeeds,
)
from games.models.snapshots import state_at
from games.store.logged_events import read_events


@pytest.fixture
def played(karma_table):
    table = karma_table
    first = table.ash.post("I hum [[2d6 a tune]]. [action]whistle for the dog[/action]")
    table.bo.post("[private=Ash]psst [[1d20]] [action]pocket the spoon[/action][/private]")
    table.ash.edit(first, "I hum loudly [[2d6 a tune]]. [action]whistle for the dog[/action]")
    table.gm.publish("The dog comes.", narrations={table.ash.character: "It is the wrong dog."})
    table.cy.act("bark")
    table.bo.publish("Echoes.")
    table.gm.call("post", f"posts/{first['id']}/erase/")
    return table


@pytest.mark.parametrize(
    "statement", ["UPDATE games_event SET body = '{}'", "DELETE FROM games_event", "TRUNCATE games_event"]
)
def test_the_log_refuses_every_change_but_an_append(table, statement):
    with connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")
        with pytest.raises(DatabaseError, match="append-only"), transaction.atomic():
            cursor.execute(statement)
    assert Event.objects.count() == table.row.seq


def test_the_log_is_gapless_and_chained_even_after_an_erasure(played):
    previous = bytes(32)
    for seq, event in enumerate(Event.objects.order_by("seq"), 1):
        inner = hashlib.sha256(bytes(event.salt) + event.body.encode()).digest()
        previous = hashlib.sha256(previous + seq.to_bytes(8, "big") + inner).digest()
        assert (event.seq, bytes(event.hash)) == (seq, previous)
    assert (played.row.seq, bytes(played.row.head_hash)) == (seq, previous)


def test_a_refused_command_leaves_no_gap_and_no_member(table):
    before = table.row.seq
    table.stranger.refused(400, "post", "characters/", {"name": "ash"})
    assert table.row.seq == before
    assert "stranger" not in table.gm.get("state/now/")["karma"]
    assert table.ash.post("Next.")["id"] == before + 1


def test_the_columns_repeat_the_hashed_body(played):
    for event in Event.objects.all():
        body = json.loads(event.body)
        assert (event.audience, event.post) == (body["audience"], body.get("post"))
        assert body["event"]["type"] == f"{event.type}/1"


def test_no_body_holds_prose_or_an_account_name(played):
    bodies = "\n".join(Event.objects.values_list("body", flat=True))
    for text in ("hum", "a tune", "whistle", "spoon", "wrong dog", "Echoes", "ash-player"):
        assert text not in bodies
    for prose in Prose.objects.all():
        assert prose.digest == hashlib.sha256(bytes(prose.salt) + prose.text.encode()).hexdigest()
        assert prose.digest in bodies


def test_public_rolls_follow_from_the_revealed_seed_and_hidden_ones_do_not(played):
    checked = {True: 0, False: 0}
    for seeds in TurnSeeds.objects.exclude(turn_seq=played.row.turn_seq):
        bodies = [entry.body for entry in read_events(Event.objects.filter(turn_seq=seeds.turn_seq))]
        opened, published = bodies[0].event, next(b.event for b in bodies if type(b.event) is TurnPublished)
        public = bytes.fromhex(published.public_seed)
        assert isinstance(opened, TurnOpened)
        assert hashlib.sha256(public).hexdigest() == opened.public_commitment
        assert hashlib.sha256(seeds.secret).hexdigest() == opened.secret_commitment
        for body in (each for each in bodies if isinstance(each.event, Rolled | PostRolled)):
            rolled, is_hidden = body.event, body.audience is not None
            faces = SeededFaces(bytes(seeds.secret) if is_hidden else public, rolled.address)
            assert [faces.face(die.sides) for die in rolled.roll.dice] == [d.face for d in rolled.roll.dice]
            assert rolled.secret_seed == is_hidden
            checked[is_hidden] += 1
    assert checked == {False: 3, True: 2}


def test_the_database_itself_publishes_a_turn_once(played):
    twin = Event.objects.filter(type="turn_published").first()
    twin.seq = played.row.seq + 1
    with pytest.raises(IntegrityError, match="turn_published_once"), transaction.atomic():
        Event.objects.bulk_create([twin])


def test_snapshots_and_the_live_state_equal_a_fold_from_the_start(played):
    snapshots = list(Snapshot.objects.all())
    with transaction.atomic():
        Snapshot.objects.all().delete()
        assert [log.read_state(each.whole_state) for each in snapshots] == [
            state_at(played.id, each.seq) for each in snapshots
        ]
        assert state_at(played.id, played.row.seq) == log.read_state(played.row.whole_state)
        transaction.set_rollback(True)
    assert len(snapshots) == 2


def test_one_command_brings_back_every_projection(played):
    played.cy.post("[X] Follow the dog", character=None)
    live = played.projections()
    for projection in (Post, Ballot, Fragment, SearchRow, Snapshot):
        projection.objects.all().delete()
    Campaign.objects.update(state_json="{}", title="", turn=0, turn_seq=0, game_seq=0, last_post_at=None)
    call_command("rebuild")
    assert played.projections() == live
    assert all(live[:6])


@pytest.mark.parametrize("model", [Event, FigureChange])
def test_postgres_checks_the_campaign_of_each_row(db, model):
    with connection.cursor() as cursor:
        constraints = connection.introspection.get_constraints(cursor, model._meta.db_table)
    assert ("games_campaign", "id") in [each["foreign_key"] for each in constraints.values()]


def test_postgres_refuses_to_delete_a_campaign_from_under_its_log(table):
    with pytest.raises(IntegrityError), transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE; DELETE FROM games_campaign")


def test_the_sweep_rebuilds_stale_projections(played, tasks_run_here):
    live = played.projections()
    Fragment.objects.update(html="old")
    Campaign.objects.update(projection_version=STALE)
    tasks.sweep()
    assert played.projections() == live


def test_a_rebuild_that_runs_out_of_time_is_undone_and_counted(played, monkeypatch):
    Campaign.objects.update(projection_version=STALE)
    stale = played.projections()
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "REBUILD_SECONDS", 0)
        tasks.refresh_projections(played.id)
    assert played.projections() == stale
    assert list(TaskFailure.objects.values_list("error", "failures")) == [("TimeoutError", 1)]
    TaskFailure.objects.all().delete()


def test_a_campaign_still_replays_after_an_account_is_deleted(played):
    hashes = Event.objects.order_by("seq").values_list("hash", flat=True)
    chain = list(hashes.all())
    played.bo.user.delete()
    tasks.refresh_projections(played.id)
    assert list(hashes.all())[: len(chain)] == chain
    assert played.gm.get("state/", turn=1)["karma"]["Former member 3"] == "-1"
    assert "bo-player" not in json.dumps(played.gm.posts()) + played.gm.open().text
    assert "Echoes." in played.ash.open().text


def test_a_campaign_older_than_an_option_takes_its_default(make_table, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(
            ruleset, "CORE_OPTIONS", [each for each in ruleset.CORE_OPTIONS if each.name != "seats"]
        )
        table = make_table(players=())
    assert table.gm.get("")["options"]["seats"] == 0
    table.stranger.join()
    assert log.read_state(table.row.whole_state).options["seats"] == 0
