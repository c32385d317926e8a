"""A GM's own tables and formulas, and players' own edits, in the pages and the API."""

import pytest

from tests.games.browser_form import form_on
from tests.games.table import Table, words
from tests.games.world.using import last_post, names, send, sheet


def test_one_tick_on_the_desk_rolls_a_dodge_and_leaves_the_actions_die_alone(table):
    gm, ash = table.gm, table.ash
    gm.submit("world/tables/preset/", name="Roll to Dodge")
    assert "Overshoot" in words(ash.open("rules/").text)
    ash.act("juggle the torches")
    gm.draft()
    desk = gm.open("desk/").context["desk"]
    [row] = desk.rows
    [action_die] = [each.line.rolled for each in row.lines if each.line.rolled]
    base = f"r{ash.character}"
    ticked = {f"{base}-action": row.key, f"{base}-0-roll": "", f"{base}-0-tables": "Dodge"}
    page = gm.submit("desk/", turn=1, draft=desk.key, work=desk.work_key, row=ash.character, **ticked)
    assert 'value="Dodge" checked' in page.text
    action, dodge, *_ = gm.publish()["rolls"]
    assert (action["label"], action["total"], dodge["label"]) == ("Action", action_die.total, "Dodge")


def test_a_refused_table_names_its_band_and_keeps_what_was_typed(table):
    typed = {"name": "Loot", "use": "called", "players_see": "results"}
    page = send(table.gm, "world/tables/", "table", 400, bands="1-2: Dust\r\n4: A purse", **typed)
    assert "No band covers 3." in page
    assert "1-2: Dust 4: A purse" in page
    send(table.gm, "world/tables/", "table", bands="1–6 <b>A purse</b> → gains 5 money\r\n\r\n", **typed)
    assert "already a table called Loot" in send(
        table.gm, "world/tables/", "table", 400, bands="Dust", **typed
    )
    assert (names(table.gm, "tables/"), names(table.ash, "tables/")) == (["Loot"], [])

    assert "Say who rolls" in send(table.gm, "world/tables/", "roll", 400, name="Loot")
    send(table.gm, "world/tables/", "roll", name="Loot", characters=[table.ash.character])
    assert "<b>A purse</b> Ash: money +5" in last_post(table.bo)
    table.gm.submit("world/tables/remove/", name="Loot")
    assert "no table “Loot”" in table.gm.refused(400, "post", "tables/roll/", {"name": "Loot"})


def test_a_roll_in_a_post_reads_a_derived_stat_and_itemises_it(table):
    gm = table.gm
    gm.call("post", "stats/", {"name": "strength", "value": 7})
    send(gm, "world/sheets/", "formula", name="Str", formula="(Strength − 10) / 2")
    assert gm.get("formulas/")["results"] == [{"name": "str", "formula": "(@strength-10)/2", "npcs": False}]
    [roll] = table.ash.post("[[1d1+@str]]")["rolls"]
    assert (roll["total"], roll["modifiers"]) == (-1, [{"name": "str", "amount": -2}])


def test_a_player_edits_only_what_the_gm_allows_and_everyone_is_told(table):
    gm, ash = table.gm, table.ash
    page, edits = f"cast/{ash.character}/", f"characters/{ash.character}/edits/"
    gm.call("post", "stats/", {"name": "dex"})
    gm.call("post", "meters/", {"name": "hp", "maximum": 10})
    gm.call("post", "formulas/", {"name": "ac", "formula": "10+@dex"})
    assert "Edit the sheet" not in ash.open(page).text
    assert "does not let players edit" in ash.refused(403, "post", edits, {"numbers": {"dex": 3}})
    gm.call("put", "editable/", {"parts": ["Dex", "hp", "items"]})
    table.bo.refused(403, "post", edits, {"numbers": {"dex": 3}})
    ash.refused(403, "post", edits, {"numbers": {"dex": 3, "ac": 30}})

    # The page was opened before this wound, and saving it must not heal it.
    form = form_on(ash, page, "Save the edit")
    gm.call("post", "adjustments/", {"consequences": ["Ash hp -4"]})
    form.send(**{"edit-number:dex": 3, "edit-new_item": "Rope"})
    told = "Ash's player edited the sheet. Ash: dex is now 3. Ash: ac is now 13. Ash gains 1 Rope."
    assert told in last_post(table.bo)
    ash.call("delete", f"posts/{ash.posts()[-1]['id']}/")
    assert told in last_post(table.bo)
    assert sheet(ash)["meters"]["hp"]["value"] == 6
    gm.draft()
    assert "being resolved" in ash.refused(409, "post", edits, {"numbers": {"hp": 10}})


def test_a_move_made_in_the_form_is_offered_to_players_and_used_by_an_npc(table):
    gm, ash = table.gm, table.ash
    gm.call("post", "meters/", {"name": "hp", "maximum": 10})
    send(gm, "world/npcs/", "npc", name="Goblin", stats="AC 16, HP 12")
    typed = {"name": "Attack", "kind": "move", "aim": "foe", "targets": 1, "needs": "at_least", "roll": "d20"}
    page = send(gm, "world/moves/", "entry", 400, against="target's ac", success="target hpp -3", **typed)
    assert "“On a success” needs mending" in page
    assert "target hpp -3" in page
    send(gm, "world/moves/", "entry", against="target's ac", success="target hp -3\r\n", **typed)
    attack, _ = ash.get(f"characters/{ash.character}/moves/")["results"]
    assert (attack["name"], attack["odds"]) == ("attack", 0.25)
    assert "Rolls 1d20, and needs at least the target's ac." in words(ash.open("rules/").text)

    [entry] = gm.get("entries/")["results"]
    gm.call("post", "entries/", entry | {"name": "Bite", "kind": "ability", "against": 1, "hidden": True})
    assert names(ash, "entries/") == ["Attack"]
    [goblin] = gm.get("npcs/")["results"]
    assert goblin["meters"]["hp"]["value"] == 12
    gm.call("post", "entries/give/", {"name": "bite", "characters": [goblin["id"]]})
    gm.call("patch", f"npcs/{goblin['id']}/", {"tactic": "bite weakest"})
    gm.call("put", "initiative/", {"first": "npcs"})
    ash.act("attack Goblin")
    told = words(gm.publish()["html"])
    assert told.index("Ash: hp −3") < told.index("attack Goblin")


@pytest.mark.django_db
def test_a_spell_copied_from_icrpgs_catalogue_in_the_form_is_cast_as_the_original_is():
    gm = Table("icrpg", players=()).gm
    caster, _ = gm.add_npc("Witch", items=["Arcane Missile"]), gm.add_npc("Ogre")
    form_on(gm, gm.open("world/moves/", like="arcane missile"), "Save it").send(**{"entry-name": "Ice"})
    send(gm, "world/moves/", "grant", name="Ice", characters=[caster])
    echoes = [
        gm.call("post", "preview/", {"text": f"[action]cast {spell} at Ogre[/action]", "character": caster})
        for spell in ("Ice", "Arcane Missile")
    ]
    assert echoes[0]["understood_as"] == "cast Ice at Ogre"
    assert echoes[0]["odds"] == echoes[1]["odds"] == 11 / 20
