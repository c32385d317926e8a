"""What must never change of a campaign: the state at each turn, and each post's words and rolls."""

import json

from engine.events import log
from games.models import Campaign, Fragment, Post, Snapshot
from games.store.logged_events import events_of_post
from games.store.post_record import PostRecord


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


def assert_as_recorded(campaign_id, path):
    """States are compared as decoded, so that a later field may take its default."""
    recorded, now = json.loads(path.read_text(encoding="utf-8")), record_of(campaign_id)
    assert len(recorded["states"]) > 2
    assert list(map(log.read_state, now["states"])) == list(map(log.read_state, recorded["states"])), path
    assert now["posts"] == recorded["posts"], path


def assert_site_as_recorded(folder):
    """Run on a restored site. Its projections are made again, so that it is the log that is read."""
    from django.core.management import call_command

    call_command("rebuild", verbosity=0)
    paths = list(folder.glob("*.json"))
    assert len(paths) == Campaign.objects.count() > 0
    for path in paths:
        assert_as_recorded(json.loads(path.read_text(encoding="utf-8"))["id"], path)
