from django.core.management import call_command

from engine import plugins
from engine.commands.wording import NoteDerived, NoteWording
from engine.rulesets.skirmish import Skirmish
from tests.games.table import words


def fight(make_table):
    table = make_table("skirmish", players=())
    table.gm.add_npc("Guard")
    ash = table.gm.call("post", "characters/", {"name": "Ash", "items": ["N13"]})["id"]
    table.gm.post("[private]Psst.[/private] [action]Fire at the guard[/action]", character=ash)
    return table, table.gm.publish()


def test_a_rebuild_asks_nothing_of_any_ruleset(make_table, monkeypatch):
    table, post = fight(make_table)
    assert "ammo 29" in words(post["html"])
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
    later = words(table.gm.publish()["html"])
    call_command("rebuild")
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
    assert "ammo 29" in table.gm.reads(post)
