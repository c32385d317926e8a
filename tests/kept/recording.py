"""What must never change of a campaign: the state at each turn, and each post's words and rolls."""

import json
from pathlib import Path

from django.test.utils import setup_test_environment

from engine.events import log
from games.models import Campaign, Fragment, Post, Snapshot
from games.store.logged_events import events_of_post
from games.store.post_record import PostRecord
from games.tasks import refresh_projections
from tests.games.table import Person, Table
from tests.kept import everything


def record_of(campaign_id):
    snapshots = Snapshot.objects.filter(campaign=campaign_id).order_by("seq")
    return {
        "id": campaign_id,
        "states": [each.whole_state for each in snapshots],
        "posts": [
            json.dumps(_post(each)) for each in Post.objects.filter(campaign=campaign_id).order_by("seq")
        ],
    }


def _post(post):
    record = PostRecord(post.campaign_id, events_of_post(post.campaign_id, post.seq))
    fragments = list(Fragment.objects.filter(campaign=post.campaign_id, post=post.seq).order_by("position"))
    return {
        "id": post.seq,
        "by": [post.author, post.character_name],
        "standing": [post.thread, post.standing, post.undone_by, post.audience],
        "text": [record.source(each) for each in record.current.values()],
        "rolls": [roll["total"] for each in fragments for roll in each.rolls],
        "pictures": [key for each in fragments for key in each.pictures],
        "hash": post.chain_hash and bytes(post.chain_hash).hex(),
        "is_rendered": any(each.html for each in fragments),
    }


def assert_as_recorded(campaign_id, path, gm):
    """States are compared as decoded, so that a later field may take its default."""
    recorded, now = json.loads(path.read_text(encoding="utf-8")), record_of(campaign_id)
    assert len(recorded["states"]) > 2
    assert list(map(log.read_state, now["states"])) == list(map(log.read_state, recorded["states"])), path
    assert now["posts"] == recorded["posts"], path
    if path.stem == everything.NAME:
        everything.assert_everything_is_there(campaign_id, gm)


def assert_site_as_recorded(version):
    """Run on a site that has that version's data. Each campaign must also open for its GM, and play on."""
    setup_test_environment()
    paths = list((Path(__file__).parent / version).glob("*.json"))
    assert len(paths) == Campaign.objects.count() > 0
    for path in paths:
        table = Table.__new__(Table)
        table.id, table.gm = json.loads(path.read_text(encoding="utf-8"))["id"], Person(table, "demo-gm")
        refresh_projections(table.id)
        assert_as_recorded(table.id, path, gm="demo-gm")
        table.gm.open()
        assert table.gm.post("Years later. [[1d6]]")["rolls"]
