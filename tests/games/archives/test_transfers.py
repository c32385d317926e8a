from datetime import timedelta

import pytest
import time_machine
from asgiref.sync import async_to_sync
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games import limits
from games.archives import stored_files, transfer_task
from games.archives.progress import ProgressNotes
from games.models import Campaign, Transfer, TransferChunk
from games.tasks import sweep, tidy
from tests.games.archives.moving import exported, verified

pytestmark = pytest.mark.usefixtures("tasks_run_here")


@async_to_sync
async def content(response):
    return b"".join([chunk async for chunk in response.streaming_content])


def sweep_later(seconds=5):
    with time_machine.travel(timezone.now() + timedelta(seconds=seconds)):
        sweep()


def hand_in(person, archive, do):
    address = person.submit("/archives/", file=SimpleUploadedFile("a.jsonl", archive), do=do).redirect_chain[
        0
    ][0]
    sweep_later()
    return person.open(address).text


def test_the_pages_export_verify_and_import(table, monkeypatch):
    monkeypatch.setattr(stored_files, "CHUNK_BYTES", 1000)
    gm, other = table.gm, table.stranger
    assert "Waiting for a worker" in gm.submit("archive/export/").text
    gm.submit("archive/export/")
    address = Transfer.objects.get().get_absolute_url()
    ProgressNotes(Transfer.objects.get())(1, 4)
    assert "25% done" in gm.open(address).text
    gm.open(address + "file/", expect=404)
    sweep_later()
    assert "Download" in gm.open(address).text
    other.open(address + "file/", expect=404)
    archive = content(gm.open(address + "file/"))
    assert verified(archive).header.whole

    assert "archive verifies" in hand_in(other, archive, "verify")
    assert "Line 2: " in hand_in(other, archive.replace(b'"name":"gm"', b'"name":"me"'), "import")
    assert Campaign.objects.count() == 1
    assert "Hand its places" in hand_in(other, archive, "import")
    assert Campaign.objects.count() == 2
    assert not TransferChunk.objects.filter(transfer__user=other.user).exists()
    with time_machine.travel(timezone.now() + timedelta(hours=25)):
        tidy()
    assert not TransferChunk.objects.exists()


def test_a_finished_export_is_not_handed_to_one_who_could_no_longer_make_it(table):
    gm, ash = table.gm, table.ash
    post = ash.post("Regrettable.")
    gms, ashs = gm.call("post", "export/", expect=202), ash.call("post", "export/", expect=202)
    sweep_later()
    assert not verified(content(ash.api.get(ash.get(ashs["url"])["file"]))).header.whole
    gm.agree(gm.submit("seats/members/", member="bo-player", do="hand_over"))
    gm.call("get", gms["url"] + "file/", expect=404)
    table.bo.call("post", f"posts/{post['id']}/erase/")
    assert "erased" in ash.refused(404, "get", ashs["url"] + "file/")
    tidy()
    assert not TransferChunk.objects.exists()


def test_a_transfer_that_keeps_failing_is_given_up(table, monkeypatch):
    monkeypatch.setitem(transfer_task.WORK, "export", lambda transfer: 1 / 0)
    asked = table.gm.call("post", "export/")
    for minutes in range(transfer_task.MAX_TRIES):
        with (
            time_machine.travel(timezone.now() + timedelta(minutes=minutes)),
            pytest.raises(ZeroDivisionError),
        ):
            transfer_task.work_on_transfer(asked["id"])
    sweep_later(600)
    assert table.gm.get(asked["url"])["status"] == "failed"


def test_uploads_are_limited_in_size_and_number(table, monkeypatch):
    def upload(expect):
        body = {"file": SimpleUploadedFile("a.jsonl", exported(table))}
        return table.ash.call("post", "/api/v1/archives/", body, expect=expect, format="multipart")

    for _ in range(limits.WAITING_TRANSFERS):
        upload(202)
    assert "waiting" in upload(409)["detail"]
    monkeypatch.setattr(limits, "ARCHIVE_BYTES", 100)
    assert "turnpost import" in upload(400)["detail"]
