"""Links between posts follow their campaign through an import or a fork."""

import re

from msgspec.structs import replace

from engine.archive import records
from tests.games.archives.moving import exported, forged, imported, table_at


def links(person, post):
    return re.findall(r'href="([^"]+)"', person.see(post)["html"])


def linking(table):
    first = table.gm.post("The gate.")
    path = f"/campaigns/{table.id}/posts/{first['id']}/"
    elsewhere = [f"https://example.org{path}", f"/campaigns/{table.id}0/posts/{first['id']}/"]
    others = " ".join(f"[url={each}]theirs[/url]" for each in elsewhere)
    post = table.ash.post(
        f"[url={path}]see[/url] http://127.0.0.1:8000{path}#top {others} [code]{path}[/code]"
    )
    return first, post, elsewhere


def test_links_lead_to_the_imported_posts_after_any_number_of_moves(table):
    first, post, elsewhere = linking(table)
    once = imported(table)
    original = f"/campaigns/{table.id}/posts/{first['id']}/"
    later = once.gm.post(
        f"[url=/campaigns/{once.id}/posts/{post['id']}/]ours[/url] [url={original}]old[/url]"
    )
    twice = imported(once)
    for moved in once, twice:
        here = f"/campaigns/{moved.id}/posts/{first['id']}/"
        assert links(moved.gm, post) == [here, f"{here}#top", *elsewhere]
        assert original in moved.gm.reads(post)
        assert f"[url={here}]" in moved.gm.get(f"posts/{post['id']}/quote/")["text"]
    assert links(twice.gm, later) == [f"/campaigns/{twice.id}/posts/{post['id']}/", original]


def test_an_archive_that_does_not_say_where_it_was_made_is_known_by_its_links(table):
    first = table.gm.post("The gate.")
    theirs = f"/campaigns/{table.id}0/posts/9999/"
    post = table.ash.post(f"[url=/campaigns/{table.id}/posts/{first['id']}/]a[/url] [url={theirs}]b[/url]")
    older = forged(exported(table), lambda r: replace(r, homes=()) if isinstance(r, records.Header) else r)
    moved = imported(table, older)
    assert links(moved.gm, post) == [f"/campaigns/{moved.id}/posts/{first['id']}/", theirs]


def test_a_forks_pages_link_to_its_own_pages_and_to_the_posts_that_stayed_behind(table):
    rules, story = table.gm.post("No elves.", thread="rules"), table.gm.post("The gate.")
    paths = [
        f"/campaigns/{table.id}/{each}/" for each in (f"posts/{rules['id']}", "cast", f"posts/{story['id']}")
    ]
    table.gm.post(" ".join(f"[url={each}]link[/url]" for each in paths), thread="premise")
    source = imported(table)
    fork = table_at(table, source.gm.call("post", "fork/", {})["id"], "owner")
    assert links(fork.gm, fork.gm.posts(thread="premise")[0]) == [
        f"/campaigns/{fork.id}/rules/",
        f"/campaigns/{fork.id}/cast/",
        f"/campaigns/{source.id}/posts/{story['id']}/",
    ]
