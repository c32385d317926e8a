"""What an append stores without the ORM is what the ORM reads back."""

from django.utils.safestring import mark_safe

from games.appending.statements import columns_of, insert_rows, update_row
from games.models import Campaign, Fragment, Prose

AWKWARD = '100% \\x41 \\u0041 \'); {a,"b"} %s\r\n\t\x1b\u2028 🐉 null'


def test_awkward_values_are_stored_as_they_are(db):
    campaign = Campaign.objects.create(projection_version=0)
    prose = Prose(campaign=campaign, digest="d", audience=[], salt=bytes(range(256)), text=mark_safe(AWKWARD))
    fragment = Fragment(
        campaign=campaign, post=1, position=0, html="", rolls=[{"label": AWKWARD}], pictures=[AWKWARD, ""]
    )
    insert_rows(Prose, [prose])
    insert_rows(Fragment, [fragment])
    assert columns_of(Prose.objects.get()) == columns_of(prose)
    assert columns_of(Fragment.objects.get()) == columns_of(fragment)


def test_an_update_writes_only_what_changed(db):
    campaign = Campaign.objects.create(projection_version=0, title="Old")
    stored = columns_of(campaign)
    Campaign.objects.update(title="Theirs")
    campaign.tags, campaign.last_posts, campaign.head_hash = [AWKWARD], {AWKWARD: 1}, b"\0\\"
    update_row(campaign, stored)
    assert columns_of(Campaign.objects.get()) == columns_of(campaign) | {"title": "Theirs"}
