from datetime import timedelta
from io import BytesIO
from urllib.parse import urlsplit

from django.utils import timezone

from engine.archive.verifying import verify
from engine.events.log import read_state
from games.archives.exporting import export_campaign
from games.models import Desk, Notice, Schedule, TurnSeeds, UnsentPost
from games.writes import resolving
from tests.games.table import words


def go_back(table, turn, **more):
    return table.gm.call("post", "retcons/", {"turn": turn, "reason": "We misread the rule.", **more})


def sheets(person):
    return {each["name"]: each for each in person.get("state/now/")["characters"]}


def test_a_turn_that_has_only_opened_is_not_counted_as_undone(saga):
    assert "Anything done so far in turn 4 is undone. Play goes on" in words(go_back(saga, 3)["html"])
    assert "Turn 3 is undone, with anything done since. Play goes on" in words(go_back(saga, 2)["html"])


def test_the_game_goes_back_and_the_undone_turns_stay_readable(saga):
    gm, ash = saga.gm, saga.ash
    then, seeds = gm.get("state/", turn=1), set(TurnSeeds.objects.values_list("public", "secret"))
    ooc = ash.post("Oops?", thread="ooc")
    retcon = go_back(saga, 1)

    assert gm.get("state/now/") == then | {"turn": 2}
    assert gm.get("state/") == then
    gm.refused(404, "get", "state/?turn=2")
    assert "Turns 2 to 3 are undone, with anything done since." in words(retcon["html"])
    assert [each["post"] for each in retcon["undone"]] == [each["id"] for each in saga.turns[1:]]
    undone = {post["id"] for post in ash.posts() if post["undone_by"] == retcon["id"]}
    assert undone == {post["id"] for post in saga.actions[1:] + saga.turns[1:]}
    assert ash.see(ooc)["undone_by"] is None
    assert "undone" in words(ash.open("search/", q="kick").text)
    assert "This turn was undone" in ash.open(f"undone/{saga.turns[2]['id']}/").text
    assert Notice.objects.filter(user=ash.user, text__contains="turn 2 is open again").exists()
    fresh = TurnSeeds.objects.get(turn_seq=saga.row.turn_seq)
    assert not {fresh.public, fresh.secret} & {seed for pair in seeds for seed in pair}

    again = gm.publish("Otherwise.")
    assert ash.get("replay/2/")["post"]["id"] == again["id"]
    assert ash.open("jump/", turn=2).redirect_chain[-1][0].endswith(f"#post-{retcon['id']}")
    second = go_back(saga, 0)
    assert [each["post"] for each in second["undone"]] == [saga.turns[0]["id"], again["id"]]
    assert ash.see(retcon)["undone_by"] is None
    assert ash.edit(saga.actions[2], "[action]kick harder[/action]")["undone_by"] == retcon["id"]
    gm.publish()
    assert gm.get("state/", turn=1)["karma"]["ash-player"] == "0"
    verify(BytesIO(b"".join(export_campaign(saga.id))))


def test_an_undone_action_can_be_offered_again_by_its_player_or_the_gm(saga):
    gm, ash, bo = saga.gm, saga.ash, saga.bo
    bo.post("[private][action]pocket the spoon[/action][/private]")
    go_back(saga, 3)
    assert ash.get("undone-actions/")["results"] == []
    assert "pocket the spoon" in bo.open().text
    ash.refused(403, "post", f"characters/{bo.character}/offer-again/")
    assert "action is in for turn 4" in words(bo.submit(f"cast/{bo.character}/offer-again/").text)
    assert "spoon" not in ash.reads(gm.publish())

    go_back(saga, 1, keep_actions=True)
    assert "Ash goes to Hall" in words(gm.publish()["html"])
    assert [each["text"] for each in ash.get("undone-actions/")["results"]] == ["kick the door"]
    ash.edit(saga.actions[2], "[action]kick the wall[/action]")
    assert gm.get("state/now/")["acted"] == []
    ash.call("delete", f"posts/{saga.actions[2]['id']}/")
    assert "no undone action" in ash.refused(400, "post", f"characters/{ash.character}/offer-again/")


def test_who_sits_at_the_table_is_not_undone(saga):
    gm, ash = saga.gm, saga.ash
    saga.set(open_table=True)
    dee = saga.person("dee-player").join("Dee", stats={"dex": 3})
    ogre = gm.add_npc("Ogre")
    roar = gm.post("Roar.", character=ogre)
    gm.call("post", "adjustments/", {"consequences": ["Dee health -4"], "reason": "A trap."})
    dee.act("wave")
    gm.publish()
    gm.call("delete", "members/bo-player/")
    ash.call("delete", f"characters/{ash.character}/")
    saga.set(bold_is_action=True)
    go_back(saga, 1)

    now = sheets(dee)
    assert {name: each["retired"] for name, each in now.items()} == {"Ash": False, "Bo": True, "Dee": False}
    assert (now["Dee"]["id"], now["Dee"]["stats"]) == (dee.character, {"dex": 3})
    assert (now["Dee"]["meters"], now["Dee"]["room"]) == (now["Bo"]["meters"], saga.yard)
    assert dee.get("state/now/")["karma"]["dee-player"] == "0"
    assert gm.get("")["options"]["bold_is_action"] is True
    assert gm.add_npc("Troll") > ogre
    assert "Roar!" in words(gm.edit(roar, "Roar!")["html"])


def test_a_turn_on_its_way_out_is_dropped_with_its_desk_and_deadline(saga):
    gm = saga.gm
    gm.call("put", "schedule/", {"turn_seconds": 3600})
    stale = saga.row.turn_seq
    gm.resolve(publish=True, narration="An hour's work.")
    asked = gm.submit("retcons/", turn=3, reason="Wait.")
    assert "draft is dropped" in words(asked.text)
    gm.agree(asked)
    resolving.work_on_turn(saga.id, stale)

    assert (saga.row.turn, Desk.objects.count()) == (4, 0)
    assert UnsentPost.objects.get(user=gm.user).text == "An hour's work."
    assert Schedule.objects.get().deadline_at > timezone.now() + timedelta(minutes=59)
    assert "Kept words." in gm.submit("retcons/", expect=400, turn=9, reason="Kept words.").text


def test_a_retcon_that_cannot_be_is_refused_and_leaves_nothing(table):
    def refused(status, who=table.gm, **body):
        return who.refused(status, "post", "retcons/", {"turn": 1, "reason": "Why not.", **body})

    assert "nothing to undo" in refused(409, turn=0)
    table.gm.publish()
    before = table.row.seq
    assert "Only the GM" in refused(403, table.ash)
    assert "from 0 to 1" in refused(400, turn=2)
    assert "reason" in refused(400, reason=" \r\n")
    assert table.row.seq == before
    table.set(status="finished")
    assert "finished" in refused(409)


def test_the_gms_rules_and_stages_are_not_undone(saga):
    gm = saga.gm
    gm.call("post", "stats/", {"name": "dex", "value": 2})
    gm.call("post", "meters/", {"name": "luck", "maximum": 3})
    gm.call("post", "formulas/", {"name": "ac", "formula": "10+@dex"})
    gm.add_npc("Ogre")
    omens = {"name": "zqomens", "bands": ["1: Woe -> Ogre luck -1", "2: Weal"], "players_see": "nothing"}
    gm.call("post", "tables/", omens)
    gm.call("post", "entries/", {"name": "zqbite", "kind": "ability", "hidden": True})
    gm.call("put", "initiative/", {"first": "npcs"})
    gm.call("put", "editable/", {"parts": ["luck"]})
    used = gm.call("post", "stages/", {"name": "Ford", "characters": {"name": "Bandit", "room": "Hall"}})
    gm.call("post", "stages/", {"name": "zqlater", "when": "Ogre is dead", "narration": "Crows."})
    gm.call("post", f"stages/{used['id']}/begin/")
    before = read_state(saga.row.whole_state)
    go_back(saga, 1)

    now = read_state(saga.row.whole_state)
    assert (now.own, now.screen.plot.stages) == (before.own, before.screen.plot.stages)
    assert [each.name for each in now.cast()] == ["Ash", "Bo", "Ogre"]
    ash = now.characters[saga.ash.character]
    assert (ash.numbers, now.screen.plot.begun) == ({"dex": 2, "ac": 12, "health": 9, "luck": 3}, ())
    assert "zq" not in str(saga.ash.get("events/", after=0)) + str(saga.ash.get("state/now/"))
    for page in "tables/", "moves/", "stages/":
        gm.open(f"world/{page}")
    gm.call("post", f"stages/{used['id']}/begin/")
    gm.publish()
    assert "Bandit" in sheets(gm)


def test_a_stage_that_stands_keeps_its_narration(table):
    gm = table.gm
    gm.call("post", "stages/", {"name": "Ford", "narration": "Reeds move."})
    gm.publish(rulings={"consequences": "stage Ford begins"})
    gm.publish()
    go_back(table, 1)
    assert table.ash.open("book/download/").getvalue().decode().count("Reeds move.") == 1


def test_moved_in_characters_and_their_latest_links_are_not_undone(table):
    gm = table.gm

    def move_in(sheet):
        return gm.call("post", "pasted-sheets/", {"text": sheet})["results"][0]["id"]

    def link(method, character):
        return urlsplit(gm.call(method, f"characters/{character}/link/")["url"]).path

    dee = move_in("Name: Dee")
    leaked = link("get", dee)
    gm.publish()
    eve = move_in("Name: Eve\nHealth: 4/9")
    links = link("post", dee), link("get", eve)
    go_back(table, 1)

    table.stranger.submit(leaked, 404)
    for name, each in zip(("Dee", "Eve"), links, strict=True):
        assert f"You now play {name}." in table.person(f"{name}-player").submit(each).text
    assert read_state(table.row.whole_state).characters[eve].numbers == {"health": 4}


def test_an_action_that_waited_for_the_next_turn_is_offered_in_that_turn(table):
    table.gm.publish()
    table.gm.draft()
    table.ash.act("swim")
    go_back(table, 1)
    assert table.ash.get("undone-actions/")["results"] == []
    table.gm.publish()
    assert [each["text"] for each in table.ash.get("undone-actions/")["results"]] == ["swim"]
