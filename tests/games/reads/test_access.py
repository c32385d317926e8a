from datetime import timedelta

import time_machine
from django.test import Client
from django.utils import timezone


def test_by_default_anyone_reads_and_joins_but_only_members_post(table):
    table.ash.post("Hello.")
    assert len(table.passer_by.posts()) == 1
    assert "Join it first" in table.stranger.refused(403, "post", "posts/", {"text": "Hi."})
    assert table.stranger.join().post("Hi.")["author"] == "stranger"


def test_a_guest_posts_in_a_public_campaign_without_becoming_a_member(karma_table):
    table = karma_table
    table.set(access="public")
    assert table.stranger.post("Watching this.")["author"] == "stranger"
    assert "stranger" not in table.gm.get("state/now/")["karma"]
    table.stranger.refused(403, "post", "turns/1/resolve/", {})
    table.set(access="private")
    table.stranger.refused(404, "get", "posts/")
    assert "Salt Road" not in table.stranger.open("/").text


def test_a_private_campaign_looks_like_one_that_is_not_there(table):
    table.set(access="private")
    for outsider in (table.stranger, table.passer_by):
        assert outsider.refused(404, "get", "") == outsider.refused(404, "get", "/api/v1/campaigns/999999/")
        assert outsider.get("/api/v1/campaigns/")["results"] == []
    table.stranger.refused(404, "post", "characters/", {"name": "Dee"})
    assert "Salt Road" in table.ash.open("/").text


def test_an_invitation_opens_a_private_campaign_until_it_expires_or_is_revoked(table):
    table.set(access="private")
    table.ash.refused(403, "post", "invitations/")
    first, second = (table.gm.call("post", "invitations/") for _ in range(2))
    table.gm.call("delete", f"invitations/{second['id']}/")
    table.stranger.refused(404, "post", f"/api/v1/invitations/{second['code']}/accept/")
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        table.stranger.refused(404, "post", f"/api/v1/invitations/{first['code']}/accept/")
    assert "Join with a character" in table.stranger.submit(f"/invitations/{first['code']}/").text
    assert table.stranger.join().post("I came.")["id"]


def test_a_campaign_that_is_not_recruiting_takes_an_invitation(table):
    table.set(status="active")
    assert "not recruiting" in table.stranger.refused(403, "post", "characters/", {"name": "Dee"})


def test_an_invitation_link_also_opens_a_site_whose_sign_up_is_closed(table, settings):
    settings.SIGN_UP = "invite"
    newcomer, fields = Client(), {"username": "dee", "password1": "a long enough phrase"}
    newcomer.post("/accounts/signup/", fields)
    assert "_auth_user_id" not in newcomer.session
    newcomer.get(table.gm.call("post", "invitations/")["url"])
    newcomer.post("/accounts/signup/", fields)
    assert "_auth_user_id" in newcomer.session


def test_only_the_gm_changes_the_settings_and_writes_the_campaigns_pages(table):
    table.ash.refused(403, "patch", "", {"title": "Mine"})
    table.ash.open("settings/", expect=403)
    table.ash.refused(403, "post", "posts/", {"text": "Mine.", "thread": "premise"})
    assert "A road of salt." in table.gm.submit("premise/write/", text="A road of salt.").text
    table.gm.refused(409, "post", "posts/", {"text": "Again.", "thread": "premise"})
    table.gm.edit(table.gm.posts(thread="premise")[0], "A long road.")
    assert "A long road." in table.passer_by.open("premise/").text
