"""Renaming a thing or erasing its name: who may, what is refused, and that play goes on."""

import pytest

from accounts.models import User
from games.models import ChannelMessage, Post, Prose, Report, StandingOrder, Webhook
from tests.games.table import words

BOTH = pytest.mark.parametrize("erase", [False, True], ids=["renamed", "erased"])


def change(person, name, new_name="", **more):
    return person.call("post", "names/", {"name": name, "new_name": new_name, **more})


def refusal(person, name, new_name, **more):
    return person.refused(400, "post", "names/", {"name": name, "new_name": new_name, **more})


def adjust(table, *consequences):
    return table.gm.call("post", "adjustments/", {"consequences": list(consequences)})


def speaker(post):
    return Post.objects.get(seq=post["id"]).character_name


def sheet(table, character):
    return next(each for each in table.gm.get("state/now/")["characters"] if each["id"] == character)


@pytest.fixture
def fight(table):
    table.gm.call("post", "meters/", {"name": "hp", "maximum": 20})
    attack = {"name": "Attack", "aim": "foe", "success": ["target hp -1"]}
    table.gm.call("post", "entries/", attack)
    return table


@BOTH
def test_whatever_names_a_character_or_a_room_goes_on_working(fight, erase):
    table, gm = fight, fight.gm
    chief = gm.add_npc("Red Chief")
    gm.call("post", "rooms/", {"name": "Foul Pit"})
    gm.call("patch", f"npcs/{chief}/", {"tactic": "attack Ash"})
    adjust(table, "timer Fuse starts 1 then Red Chief hp -2")
    stage = {
        "name": "Foul Pit",
        "then": ["chief hp -4", "Ash gains Red Flag", "reveal room pit"],
        "characters": [{"name": "Rat", "room": "foul pit"}],
    }
    stage = gm.call("post", "stages/", stage)["id"]
    table.bo.call("patch", f"characters/{table.bo.character}/absence/", {"standing_order": "attack chief"})
    table.ash.act("attack Red Chief")

    change(gm, "red  chief", "Warden", erase=erase)
    change(gm, "Foul Pit", "Cellar", erase=erase)
    change(gm, "Ash", "Asha", erase=erase)
    assert StandingOrder.objects.get().text.lower() == "attack warden"
    assert "Asha: hp −1" in words(gm.publish()["html"])
    [stage] = gm.get("stages/")["results"]
    gm.call("post", f"stages/{stage['id']}/begin/", {})
    assert (sheet(table, chief)["name"], sheet(table, chief)["meters"]["hp"]["value"]) == ("Warden", 12)
    assert sheet(table, table.ash.character)["items"] == {"Red Flag": 1}
    assert [each["name"] for each in table.ash.get("state/now/")["rooms"]] == ["Cellar"]


@BOTH
@pytest.mark.parametrize("old", ["Vile Flask", "vile flask"])
def test_an_item_keeps_its_entry_its_timers_and_the_ruling_on_its_use(fight, erase, old):
    table, gm, ash = fight, fight.gm, fight.ash
    gm.call("post", "entries/", {"name": old, "kind": "item", "roll": "1d6", "success": ["self hp -3"]})
    adjust(table, f"Ash gains 2 {old}", f"Bo gains {old}", "timer Leak starts 1 then Bo loses flask")
    ash.act(old)
    gm.resolve(rulings={"rows": {ash.character: {"steps": [{"consequences": "Ash gains Coin"}]}}})
    table.work()

    change(gm, old, "Tonic", erase=erase)
    gm.publish()
    assert sheet(table, ash.character)["items"] == {"Tonic": 2, "Coin": 1}
    assert sheet(table, ash.character)["meters"]["hp"]["value"] == 17
    assert sheet(table, table.bo.character)["items"] == {}
    assert [each["name"] for each in gm.get("entries/")["results"]] == ["Attack", "Tonic"]


def test_a_plain_rename_leaves_the_past_and_longer_names_and_outlives_a_retcon(table):
    gm, ash = table.gm, table.ash
    adjust(table, "Ash gains Rope", "Ash gains Rope Ladder")
    post = ash.post("Hello.")
    gm.publish()
    gm.publish()
    change(gm, "Ash", "Asha")
    change(gm, "Rope", "Cord")
    assert speaker(post) == "Ash"
    assert speaker(ash.post("Again.")) == "Asha"
    gm.call("post", "retcons/", {"turn": 1, "reason": "No."})
    now = sheet(table, ash.character)
    assert (now["name"], now["items"]) == ("Asha", {"Cord": 1, "Rope Ladder": 1})

    change(gm, "Rope", "Cord", erase=True)
    change(gm, "Ash", "Asha", erase=True)
    assert speaker(post) == "Asha"


def test_an_undone_action_that_spells_an_erased_name_is_put_back(fight):
    gm, chief = fight.gm, fight.gm.add_npc("Vile")
    gm.publish()
    fight.ash.act("attack Vile")
    gm.publish()
    change(gm, "Vile", "Warden", erase=True)
    gm.call("post", "retcons/", {"turn": 1, "reason": "No.", "keep_actions": True})
    gm.publish()
    assert sheet(fight, chief)["meters"]["hp"]["value"] == 19


def test_discords_copy_of_a_turn_is_written_again_without_an_erased_name(table):
    first = table.gm.publish()
    table.gm.act("wave", character=table.gm.add_npc("Vile"))
    second = table.gm.publish()
    Webhook.objects.create(campaign_id=table.id, url="http://127.0.0.1:1/api/webhooks/42/unused")
    change(table.gm, "Vile", erase=True)
    assert first["id"] < ChannelMessage.objects.get(kind="correction").post == second["id"]


@BOTH
def test_no_two_things_are_merged(table, erase):
    adjust(table, "Ash gains Rope", "Bo gains Lamp", "Ash gains Oil")
    adjust(table, "Ash loses Oil")
    for old, new in ("Rope", "lamp"), ("Ash", "BO"):
        assert "Choose another" in refusal(table.gm, old, new, erase=erase)
    assert "once" in refusal(table.gm, "Oil", "Rope", erase=True)
    assert "Did you mean “Rope”" in refusal(table.gm, "Ropes", "Cord")
    assert sheet(table, table.ash.character)["items"] == {"Rope": 1}


@BOTH
@pytest.mark.parametrize(
    ("ruleset", "listed", "own", "renamed"),
    [
        ("skirmish", "Gas Mask", "Vile Gun (N3, damage 9)", "Quux (N3, damage 9)"),
        ("forge", "Boot knife", "Vile Gun (firearm x6)", "Quux (firearm x6)"),
        ("icrpg", "Amber Beads", "Vile Gun", "Quux"),
    ],
)
def test_a_catalogues_item_keeps_its_name_and_ones_own_its_figures(
    make_table, erase, ruleset, listed, own, renamed
):
    table = make_table(ruleset, players=())
    npc = table.gm.add_npc("Guard Dog")
    adjust(table, f"Guard Dog gains {listed}", f"Guard Dog gains {own}")
    assert "rules" in refusal(table.gm, listed, "Quux", erase=erase)
    assert refusal(table.gm, "Vile Gun", listed, erase=erase)
    change(table.gm, "Vile Gun", "Quux", erase=erase)
    assert {listed, renamed} <= sheet(table, npc)["items"].keys()


def test_a_word_of_the_rules_cannot_be_erased(table):
    table.gm.call("post", "rooms/", {"name": "Hall", "range": "long"})
    for name in "Dead", "Long":
        table.gm.add_npc(name)
        assert "word" in refusal(table.gm, name, "Quux", erase=True)
    assert change(table.gm, "Dead", "Quux")["name"] == "Quux"


def test_words_with_no_post_get_the_new_name_or_go(table):
    gm, npc = table.gm, table.gm.add_npc("Vile")
    gm.call("post", "stages/", {"name": "Gate", "narration": "Vile waits."})
    gm.call("put", f"characters/{npc}/npc-action/", {"text": "Vile howls"})
    gm.publish()
    assert change(gm, "Vile", erase=True) == {"name": "Nameless", "posts": []}
    assert "Nameless waits." in gm.open("world/scenario.toml", world=1).text
    assert not Prose.objects.filter(text__icontains="vile").exists()


def test_a_ruling_stays_with_an_npcs_action_whose_words_had_the_name(table):
    gm, npc = table.gm, table.gm.add_npc("Vile")
    gm.call("put", f"characters/{npc}/npc-action/", {"text": "Vile howls"})
    gm.resolve(rulings={"rows": {npc: {"steps": [{"consequences": "Vile gains Horn"}]}}})
    table.work()
    change(gm, "Vile", "Warden", erase=True)
    assert "Warden howls" in gm.reads(gm.publish())
    assert sheet(table, npc)["items"] == {"Horn": 1}


def test_only_a_gm_or_an_admin_with_a_report_may_and_the_admin_sees_what_the_reporter_saw(table):
    gm, ash, admin = table.gm, table.ash, table.person("admin")
    User.objects.filter(username="admin").update(is_staff=True)
    gm.add_npc("Vile")
    gm.add_npc("Lurker", hidden=True)
    gm.add_npc("Vile Lurker", hidden=True)
    first, second = gm.post("Vile comes."), gm.post("So vile!")
    gm.post("[note]Vile is hiding.[/note]")
    ash.call("post", f"posts/{first['id']}/report/", {"reason": "That name."})
    report = Report.objects.get().pk
    table.set(access="private", status="archived")
    asked = {"name": "Vile", "erase": True}
    ash.call("post", "names/", asked, expect=403)
    ash.call("post", "names/", asked | {"report": report}, expect=403)
    ash.open("world/names/", expect=403)
    admin.call("post", "names/", asked, expect=404)
    assert "Lurker" not in refusal(admin, "Lurke", "Quux", erase=True, report=report)
    assert "has been called" in refusal(admin, "Lurker", "Quux", erase=True, report=report)

    page = f"world/names/reports/{report}/"
    assert page in admin.open("/reports/").text
    assert "Lurker" not in admin.open(page).text
    question = admin.submit(page, name="Vile", erase="erase")
    assert "Lurker" not in question.text
    assert "Vile" in str(gm.get("npcs/"))
    assert "Vile" not in admin.agree(question).text
    assert "Vile" not in str(gm.get("npcs/"))
    assert sorted(Report.objects.values_list("post", flat=True)) == [first["id"], second["id"]]


def test_the_page_is_reached_from_a_sheet_says_what_it_will_do_and_lists_the_posts_left(table):
    gm, ash = table.gm, table.ash
    gm.add_npc("Ash 2")
    post = table.bo.post("Ash, wait.")
    link = f"world/names/?id={ash.character}"
    assert link in gm.open(f"cast/{ash.character}/").text
    assert "world/names/" not in ash.open(f"cast/{ash.character}/").text
    assert 'value="Ash"' in gm.open(link).text
    assert 'value="Bo"' in gm.submit("world/names/", 400, name="Ash", new_name="Bo", erase="rename").text
    question = gm.submit("world/names/", name="Ash", new_name="Wren", erase="erase")
    assert "these names: Ash 2." in words(question.text)
    assert f"posts/{post['id']}/erase/" in gm.agree(question).text
    assert [each["name"] for each in gm.get("npcs/")["results"]] == ["Wren 2"]
