"""A draft comes back with the rest of its form, and is handed back if its form is gone."""

import json
from urllib.parse import urlencode

import pytest
from selectolax.lexbor import LexborHTMLParser

from games.models import UnsentPost
from tests.games.browser_form import form_on
from tests.games.table import words

MOVES, TABLES = "world/moves/", "world/tables/"


def draft(person, path, label, **typed):
    """Types in the form, and keeps its box as the page's script does."""
    page = person.open(path)
    fields = form_on(person, page, label, having=next(iter(typed))).fields | typed
    for box in LexborHTMLParser(page.text).css("[data-unsent]"):
        state = json.loads(box.attrs["data-state"])
        if state["names"]["text"] in typed:
            rest = urlencode({name: fields.get(name) or [] for name in state["rest"]}, doseq=True)
            own = {name: fields[name] for name in state["names"].values()}
            person.submit(box.attrs["data-unsent"], expect=204, rest=rest, **own)


def named(prefix, **values):
    return {f"{prefix}-{name}": value for name, value in values.items()}


@pytest.fixture
def loot(table):
    """The prefix of the form that changes a table."""
    form_on(table.gm, TABLES, "Save the table").send(**named("table", name="Loot", bands="Dust\nGold"))
    return form_on(table.gm, TABLES, "Save the table").fields["form"][0]


def test_a_secret_move_comes_back_secret(table):
    typed = named("entry", name="Doom", text="Zqsecret.", hidden="on", tags="", success="self is doomed")
    draft(table.gm, MOVES, "Save it", **typed)
    form = form_on(table.gm, MOVES, "Save it")
    assert (form.fields["entry-name"], form.fields["entry-success"]) == (["Doom"], ["self is doomed"])
    assert "csrf" not in UnsentPost.objects.get().to
    assert "Doom is saved" in form.send().text
    assert "Zqsecret" in table.gm.open("rules/").text
    assert "Zqsecret" not in table.ash.open("rules/").text


def test_a_form_that_was_refused_comes_back_whole(table):
    form_on(table.gm, TABLES, "Save the table").send(400, **named("table", bands="A", players_see="nothing"))
    fields = form_on(table.gm, TABLES, "Save the table").fields
    assert (fields["table-bands"], fields["table-players_see"]) == (["A"], ["nothing"])


def test_a_restored_form_still_knows_what_was_changed_meanwhile(table, loot):
    other_gm = form_on(table.gm, TABLES, "Save the table")
    draft(table.gm, TABLES, "Save the table", **named(loot, bands="Ash\nGems", players_see="nothing"))
    kept = UnsentPost.objects.get()
    other_gm.send(**named(loot, players_see="results", use="desk"))
    kept.save()
    form = form_on(table.gm, TABLES, "Save the table")
    assert (form.fields[f"{loot}-players_see"], form.fields[f"{loot}-use"]) == (["nothing"], ["desk"])
    assert "It is now “Only its results”" in form.send(409).text


def test_the_text_for_a_table_that_was_removed_is_handed_back(table, loot):
    form = form_on(table.gm, TABLES, "Save the table")
    table.gm.submit(f"{TABLES}remove/", name="Loot")
    assert ">Rubies</textarea>" in form.send(409, **named(loot, bands="Rubies")).text


def test_a_stage_does_not_begin_while_its_narration_has_a_draft(table):
    path = form_on(table.gm, "world/stages/", "Start building").send(name="Ford").request["PATH_INFO"]
    form_on(table.gm, path, "Save").send(**named("story", narration="Older."))
    draft(table.gm, path, "Save", **named("story", narration="Newer."))
    assert "has not begun" in form_on(table.gm, "world/stages/", "Drop it into the game").send().text
    form_on(table.gm, path, "Save").send()
    form_on(table.gm, path, "Drop it into the game").send()
    assert "Newer." in table.ash.posts()[-1]["html"]


def test_a_profile_is_kept_as_it_is_typed(table):
    draft(table.ash, "/accounts/", "Save", bio="I like maps.", time_zone="Asia/Tokyo")
    form_on(table.ash, "/accounts/", "Save").send()
    table.ash.user.refresh_from_db()
    assert (table.ash.user.bio, table.ash.user.time_zone) == ("I like maps.", "Asia/Tokyo")
    assert not UnsentPost.objects.exists()


@pytest.fixture
def waiting(table):
    """Ash's row of free play."""
    table.gm.call("patch", "scenes/0/", {"free_play": True})
    table.ash.act("taste the wine")
    return form_on(table.gm, "desk/", "Resolve now")


def test_two_tabs_that_narrate_one_action_in_free_play_keep_both_texts(table, waiting):
    for text in "Sour.", "Sweet.":
        waiting.send(do="save", known="", text=text)
    form = form_on(table.gm, "desk/", "Resolve now")
    assert form.fields["text"][0].split() == ["Sour.", "Sweet."]
    form.send()
    assert not UnsentPost.objects.exists()


def test_what_was_typed_for_an_action_that_is_gone_is_handed_back(table, waiting):
    waiting.send(do="save", text="Sour.", **{"now-verdict": "fails"})
    table.gm.submit("desk/", do=f"withdraw:{table.ash.character}")
    assert "Sour.\n\nRuling: fails</textarea>" in table.gm.open("desk/").text
    assert "Sour." not in form_on(table.gm, "desk/", "Discard it").send().text


def test_the_desk_tags_a_hidden_npc_in_the_status(table):
    table.gm.call("post", "characters/", {"name": "Imp", "npc": True, "hidden": True})
    table.gm.draft()
    page = table.gm.open("desk/")
    assert "Imp hidden" in words(LexborHTMLParser(page.text).css_first("#upkeep").html)


def test_a_players_desk_does_not_say_that_an_unseen_action_does_nothing(karma_table):
    table = karma_table
    table.bo.post("[private][action]pick a pocket[/action][/private]")
    table.ash.submit("desk/", do="close", turn=1)
    table.work()
    row = LexborHTMLParser(table.ash.open("desk/").text).css_first(f"#outcome-{table.bo.character}")
    assert words(row.html) == "Nothing that you can see from here."
