import re

from django.core.management import call_command

from engine import plugins
from engine.commands.wording import NoteDerived, NoteWording
from engine.rulesets.skirmish import Skirmish
from games.rendering.plain_text import plain_text
from tests.games.table import words


def fight(make_table):
    table = make_table("skirmish", players=())
    table.gm.add_npc("Guard")
    ash = table.gm.call("post", "characters/", {"name": "Ash", "items": ["N13"]})["id"]
    table.gm.post("[private]Psst.[/private] [action]Fire at the guard[/action]", character=ash)
    return table, table.gm.publish()


def copied(table, post):
    """As BBCode, which has the whole status block."""
    return table.gm.get(f"posts/{post['id']}/bbcode/", member="gm")["text"]


def test_a_rebuild_asks_nothing_of_any_ruleset(make_table, monkeypatch):
    table, post = fight(make_table)
    assert "ammo 29" in copied(table, post)
    assert re.search("Ash [a-z ]+ Guard with the N13|Ash fires the N13 at Guard", words(post["html"]))
    assert "shoot Guard" in words(post["html"])
    live = table.projections()
    with monkeypatch.context() as patch:
        patch.setattr(plugins, "loaded", dict)
        call_command("rebuild")
    assert table.projections() == live


def test_a_changed_rule_shows_in_new_turns_and_never_in_old_ones(make_table, monkeypatch):
    table, post = fight(make_table)
    monkeypatch.setattr(Skirmish, "figures", lambda *_: {"rounds left": 7})
    monkeypatch.setattr(Skirmish, "status_heading", "Sitrep")
    monkeypatch.setattr(plugins.loaded()["skirmish"], "story", b'[moves.hunker]\nsuccess = ["{who} cowers"]')
    before = copied(table, post)
    table.gm.post("[action]hunker[/action]", character=table.gm.get("state/")["characters"][-1]["id"])
    later = copied(table, table.gm.publish())
    call_command("rebuild")
    assert "cowers" in later
    assert copied(table, post) == before
    assert "Sitrep" in later
    assert "rounds left 7" in later
    assert table.gm.see(post)["html"] == post["html"]


def test_a_log_with_no_wording_in_it_is_told_by_todays_ruleset(make_table, monkeypatch):
    with monkeypatch.context() as patch:
        for command in NoteDerived, NoteWording:
            patch.setattr(command, "decide", lambda *_: [])
        table, post = fight(make_table)
    table.gm.publish()
    call_command("rebuild")
    assert "ammo 29" in copied(table, post)
    assert "N13" in plain_text(table.gm.see(post)["html"])
