"""Who is told of what."""

import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.appending.notices import notify
from games.appending.writer import appending
from games.models import Notice
from tests.games.table import words


def told():
    """The notices raised since it was last asked."""
    rows = Notice.objects.values_list("user__username", "kind")
    found = sorted(f"{name.removesuffix('-player')} {kind}" for name, kind in rows)
    Notice.objects.all().delete()
    return found


def test_mentions_and_whispers_reach_those_addressed_who_can_read_them(table):
    table.gm.add_npc("Guard")
    for text, to, expected in [
        ("Hello @Bo, @bo-player and @Ash.", [], ["bo mention"]),
        ("[quote]@Bo[/quote] [code]@Cy[/code]", [], []),
        ("Hush.", ["Bo", "Cy"], ["bo whisper", "cy whisper"]),
        ("About @Cy, @Bo and @gm.", ["Bo"], ["bo whisper", "gm mention"]),
        ("Hush.", ["GM"], ["gm whisper"]),
        ("[private=Bo]Not a word to @Cy.[/private]", [], ["bo whisper"]),
        ("[private=Guard]A bribe.[/private]", [], ["gm whisper"]),
        ("[private=Bo, DM]Hush.[/private]", [], ["bo whisper", "gm whisper"]),
        ("[private]A note.[/private] [gmroll]1d6[/gmroll]", [], []),
    ]:
        table.ash.post(text, to=to)
        assert told() == expected, text


def test_a_turn_is_told_to_every_member_but_its_poster(table):
    table.ash.post("[private][action]hide[/action][/private]")
    table.gm.publish("Dusk. [private=Cy]A glint.[/private]", narrations={table.ash.character: "Unseen."})
    assert told() == ["ash turn", "bo turn", "cy turn", "cy whisper"]


def test_an_edit_tells_only_those_newly_addressed(table):
    post = table.ash.post("@Bo")
    told()
    table.ash.edit(post, "@Bo and @Cy")
    assert told() == ["cy mention"]
    table.ash.edit(post, "Nobody.")
    table.ash.edit(post, "@Cy [private=Bo]Hush.[/private]")
    assert told() == ["bo whisper"]
    table.ash.edit(post, "@Bo [private=Bo]Hush, I said.[/private]")
    assert told() == []


def test_the_gms_question_is_a_whisper(table):
    table.ash.act("dig")
    table.gm.call("post", f"characters/{table.ash.character}/question/", {"text": "With what?"})
    assert told() == ["ash whisper"]


def test_a_post_to_ones_own_group_is_no_whisper(make_table):
    table = make_table(group_posts=True)
    table.gm.call(
        "post", "scenes/", {"name": "Cellar", "characters": [table.ash.character, table.bo.character]}
    )
    post = table.ash.post("Dark in here, @Cy.")
    table.cy.refused(404, "get", f"posts/{post['id']}/")
    assert told() == []
    table.ash.post("Can you hear us?", to=["Cy"])
    assert told() == ["cy whisper"]


def test_a_group_kept_apart_is_told_nothing_of_another_groups_scene(make_table):
    table = make_table(group_posts=True)
    party = [table.ash.character, table.bo.character]
    cellar = table.gm.call("post", "scenes/", {"name": "Cellar", "characters": party})["id"]
    ghoul = table.gm.call("post", "npcs/", {"name": "zqghoul", "scene": cellar})["id"]
    told()
    post = table.ash.act("lift the zqidol")
    table.ash.edit(post, "[action]lift the zqidol[/action] If only @Cy were here.")
    table.gm.post("Where is @Cy?", character=ghoul)
    assert told() == []
    table.gm.publish("Dusk.", narrations={table.ash.character: "A zqtrap. @Cy @Bo"})
    heard = {each.name: each.get("/api/v1/notices/")["results"] for each in (table.bo, table.cy)}
    assert [each["kind"] for each in heard["bo-player"]] == ["turn", "mention"]
    assert [each["kind"] for each in heard["cy-player"]] == ["turn"]
    assert "zq" in str(heard["bo-player"])
    assert "zq" not in str(heard["cy-player"]) + words(table.cy.open("/notices/").text)


def test_a_post_as_a_hidden_npc_is_no_whisper_to_another_gm(table):
    table.gm.call("patch", "members/ash-player/", {"role": "gm"})
    told()
    table.gm.post("Grr.", character=table.gm.add_npc("Lich", hidden=True))
    assert told() == []


def test_a_guest_shut_out_of_a_private_campaign_is_not_told(make_table):
    table = make_table(access="public")
    table.stranger.post("Just passing.")
    table.set(access="private")
    table.ash.post("Where is @stranger?")
    assert told() == []


def test_a_rebuild_tells_nobody_again(table):
    table.gm.publish("@Bo")
    told()
    call_command("rebuild", table.id)
    assert told() == []


def test_an_append_that_fails_tells_nobody(table):
    def fail():
        with appending(table.id) as writer:
            notify(writer, "seat", [2], "A seat is yours.")
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        fail()
    assert told() == []


def test_a_plain_post_costs_the_notifier_no_query(table, monkeypatch):
    def queries():
        with CaptureQueriesContext(connection) as made:
            table.ash.act("dig")
        return len(made)

    queries()
    with_notifier = queries()
    monkeypatch.setattr("games.appending.post_notifier.PostNotifier.save", lambda *_: None)
    assert queries() == with_notifier
