"""What an append stores without the ORM is what the ORM reads back."""

from django.utils.safestring import mark_safe

from games.appending.inserting import insert_rows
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
    assert Prose.objects.values_list("audience", "post", "salt", "text").get() == (
        [],
        None,
        prose.salt,
        AWKWARD,
    )
    assert Fragment.objects.values_list("audience", "rolls", "pictures").get() == (
        None,
        fragment.rolls,
        [AWKWARD, ""],
    )
