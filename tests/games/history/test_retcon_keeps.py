"""A retcon undoes play and never preparation, and says first what it will do."""

from engine.events.log import read_state
from games.models import Desk
from tests.games.history.test_retcon import go_back, sheets
from tests.games.pacing.asking import apply, cast
from tests.games.table import words
from tests.games.world.using import adjust, names


def state(table):
    return read_state(table.row.whole_state)


def add(gm, path, **body):
    return gm.call("post", path, body)["id"]


def all_known_to(person):
    return str(person.get("state/now/")) + str(person.get("events/", after=0))


def book(person):
    return words(person.open("book/download/").getvalue().decode().partition("<main")[2])


def test_what_was_prepared_since_survives_hidden_and_a_stage_that_uses_it_works(saga):
    gm = saga.gm
    vault = add(gm, "rooms/", name="zqvault", reached_from=saga.hall, locked=True, secret=True)
    gm.call("patch", f"rooms/{vault}/secrets/", {"found": ["gains zqkey"]})
    ogre = add(gm, "npcs/", name="zqogre", hidden=True, room=vault, pools={"health": 30}, tactic="go Hall")
    gm.call("post", "meters/", {"name": "rage", "maximum": 3, "character": ogre})
    adjust(gm, "zqogre gains 2 Axe", "zqogre is asleep")
    add(gm, "timers/", name="zqflood", length="9", hidden=True, then=["reveal zqogre"])
    add(gm, "scenes/", name="zqdream")
    stage = add(
        gm, "stages/", name="Den", narration="It wakes.", then=["zqogre moves to Hall", "reveal zqogre"]
    )
    prepared = state(saga)
    assert prepared.screen.room_secrets[vault].found
    gm.publish()

    for turn in 2, 2, 1:
        go_back(saga, turn)
        now = state(saga)
        assert now.characters[ogre] == prepared.characters[ogre]
        assert (now.screen, now.timers, now.scenes) == (prepared.screen, prepared.timers, prepared.scenes)
        assert (now.rooms[vault], now.doors.keys()) == (prepared.rooms[vault], prepared.doors.keys())
        assert "zq" not in all_known_to(saga.ash)
        gm.publish()
    adjust(gm, "Ash moves to Hall")
    gm.call("post", f"stages/{stage}/begin/")
    assert "zqogre" in sheets(saga.ash)


def test_what_play_did_to_preparation_is_undone(saga):
    gm = saga.gm
    ogre = add(gm, "npcs/", name="Ogre", room=saga.hall, pools={"health": 30}, items=["Axe"])
    add(gm, "timers/", name="Flood", length="1", hidden=True, then=["Ogre health -5"])
    add(gm, "timers/", name="Dusk", length="5")
    adjust(gm, "Ogre trait Huge +2")
    adjust(gm, "Ogre gives Axe to Ash", "Ogre health -1")
    gm.publish(rulings={"consequences": "Ogre is dead"})
    gm.call("delete", f"characters/{ogre}/")
    go_back(saga, 2)

    back = state(saga).characters[ogre]
    assert (back.retired, back.hidden, back.conditions, back.numbers) == (False, True, {}, {"health": 30})
    assert (back.items, [*back.traits]) == ({"Axe": 1}, ["huge"])
    assert (sheets(gm)["Ash"]["items"], "Ogre" in sheets(saga.ash)) == ({}, False)
    assert [(each.name, each.left) for each in state(saga).timers.values()] == [("Flood", 1)]


def test_edits_to_older_preparation_survive_and_so_does_removing_it(saga):
    gm = saga.gm
    ghost, slip = (add(gm, "npcs/", name=name, hidden=True) for name in ("Ghost", "Slip"))
    guard = add(gm, "npcs/", name="Guard")
    attic, cellar = (add(gm, "rooms/", name=name) for name in ("Attic", "Cellar"))
    flood = add(gm, "timers/", name="Flood", length="10", hidden=True)
    gm.publish()
    gm.publish(rulings={"consequences": "Guard health -4"})
    adjust(gm, "Ghost max health = 20", "Ghost health = 20", "Ghost moves to Attic")
    adjust(gm, "timer Flood +5")
    gm.call("patch", f"npcs/{guard}/", {"tactic": "act"})
    gm.call("patch", f"rooms/{attic}/", {"name": "Loft"})
    for path in f"characters/{slip}/", f"rooms/{cellar}/":
        gm.call("delete", path)
    go_back(saga, 4)

    now = state(saga)
    assert (now.characters[ghost].numbers, now.characters[ghost].room) == ({"health": 20}, attic)
    assert (now.characters[guard].numbers, guard in now.screen.plans) == ({"health": 10}, True)
    assert (now.rooms[attic].name, cellar in now.rooms, now.characters[slip].retired) == ("Loft", False, True)
    assert now.timers[flood].left == 14


def test_a_stages_arrivals_go_unless_preparation_builds_on_them_and_it_can_begin_again(saga):
    gm = saga.gm
    stages = [
        add(gm, "stages/", name=room, rooms={"name": room, "from": "Hall"}, characters={"name": npc})
        for room, npc in (("Ford", "Bandit"), ("Mill", "Miller"))
    ]
    for stage in stages:
        gm.call("post", f"stages/{stage}/begin/")
    mill = next(key for key, each in state(saga).rooms.items() if each.name == "Mill")
    add(gm, "rooms/", name="Loft", reached_from=mill)
    gm.call("delete", f"stages/{stages[0]}/")
    go_back(saga, 1)
    assert (list(sheets(gm)), "Ford" in names(gm, "rooms/")) == (["Ash", "Bo"], False)
    assert {"Mill", "Loft"} < set(names(gm, "rooms/"))
    for stage in stages:
        gm.call("post", f"stages/{stage}/begin/")
    assert list(sheets(gm)) == ["Ash", "Bo", "Bandit", "Miller"]
    assert (len(state(saga).rooms), len(state(saga).doors)) == (6, 5)


def test_a_room_beside_where_the_party_was_stays_unseen(saga):
    adjust(saga.gm, "Bo moves to Hall")
    add(saga.gm, "rooms/", name="zqwell", reached_from=saga.yard)
    asked = saga.gm.submit("retcons/", turn=1, reason="Again.")
    assert "The door between Yard and zqwell becomes secret" in words(asked.text)
    saga.gm.agree(asked)
    assert ("zqwell" in names(saga.gm, "rooms/"), "zq" in all_known_to(saga.ash)) == (True, False)


def test_a_newcomer_keeps_their_kit_their_meters_and_on_a_name_clash_their_character(saga):
    gm, ash = saga.gm, saga.ash
    first = ash.character
    ash.call("delete", f"characters/{first}/")
    ash.join("Ash")
    adjust(gm, "Ash gains Sword", "Ash gains 5 money", "Ash max health = 12", "Ash health = 12")
    gm.call("post", "meters/", {"name": "mana", "maximum": 3, "character": ash.character})
    ash.act("look")
    gm.publish(rulings={"consequences": "Ash mana -2; Ash loses Sword"})
    adjust(gm, "Ash gains Idol")
    go_back(saga, 1)

    now = state(saga)
    assert [(each.id, each.name) for each in now.played_by(2)] == [(first, "Ash"), (ash.character, "Ash 2")]
    new = now.characters[ash.character]
    assert (new.items, new.money, new.numbers) == ({"Sword": 1}, 5, {"health": 12, "mana": 3})
    assert "mana" in now.screen.meter_rules[new.id]


def test_the_page_names_what_will_change_and_asks_again_if_that_changes(saga):
    gm = saga.gm
    add(gm, "npcs/", name="Ogre", hidden=True)
    add(gm, "npcs/", name="Imp", room=saga.yard)
    gm.call("post", f"stages/{add(gm, 'stages/', name='Ford', characters={'name': 'Bandit'})}/begin/")
    saga.bo.act("wait")
    seq = saga.row.seq
    asked = gm.submit("retcons/", turn=1, reason="Again.")
    for effect in (
        "Turns 2 to 3 are undone",
        "Actions that are waiting are taken out: Bo.",
        "Ash: health 4/10 → 9/10; is in Yard.",
        "Leaving the game: Bandit.",
        "Stages that can begin again: Ford.",
        "Will be hidden: Imp.",
        "What you have prepared since stays: Ogre, Imp.",
    ):
        assert effect in words(asked.text)
    assert saga.row.seq == seq
    adjust(gm, "Bo gains Idol")
    again = gm.agree(asked)
    assert ("Bo: loses 1 Idol." in words(again.text), saga.row.turn) == (True, 4)
    gm.agree(again)
    assert saga.row.turn == 2


def test_discarding_a_stage_names_what_goes_and_asks(table):
    gm = table.gm
    stage = add(gm, "stages/", name="Ford", characters={"name": "Bandit"})
    asked = gm.submit(f"world/stages/{stage}/discard/")
    assert ("Its NPCs go with it: Bandit." in words(asked.text), [*state(table).screen.plot.stages]) == (
        True,
        ["ford"],
    )
    gm.agree(asked)
    assert names(gm, "stages/") == []


def test_a_post_whose_action_is_put_back_belongs_to_the_turn_that_stands(saga):
    gm, ash = saga.gm, saga.ash

    def undone():
        return [ash.see(each)["undone_by"] for each in saga.actions]

    first = go_back(saga, 1, keep_actions=True)["id"]
    gm.publish("Second telling.")
    assert undone() == [None, None, first]
    ash.call("post", f"characters/{ash.character}/offer-again/")
    ash.act("knock")
    assert undone() == [None, None, first]
    ash.call("post", f"characters/{ash.character}/offer-again/")
    gm.publish("Third telling.")
    assert undone() == [None, None, None]
    told = book(ash)
    places = [told.index(each) for each in ("go Hall", "Second telling.", "kick the door", "Third telling.")]
    assert places == sorted(places)

    second = go_back(saga, 2)["id"]
    assert undone() == [None, None, second]


def test_the_desk_offers_the_undone_narration_to_the_gm_alone(saga):
    gm, old = saga.gm, "Chapter 2. [note]Screened 2.[/note]"
    saga.set(open_turns=True)
    go_back(saga, 1)
    saga.ash.draft()
    assert "Screened" not in saga.ash.open("desk/").text
    saga.ash.submit("desk/", 403, do="narrate_again", turn=2)
    gm.resolve(take_over=True, narration="First this.")
    assert old in gm.open("desk/").text
    for _ in range(2):
        page = gm.submit("desk/", do="narrate_again", turn=2)
    assert "before the retcon" not in page.text
    assert [*Desk.objects.get().narrations["gm"].values()] == [f"First this.\n\n{old}"]


def test_the_news_of_seats_stands_and_moves_to_the_turn_that_is_played_again(saga):
    gm = saga.gm
    gm.call("post", f"applications/{apply(saga, 'dee').application}/approve/", {})
    saga.bo.call("delete", f"characters/{saga.bo.character}/")
    go_back(saga, 1)

    def news():
        return [each for each in gm.posts() if each["author"] is None and not each["is_turn"]]

    assert sorted(cast(saga)) == ["Ash", "Bo", "Dee"]
    assert [(words(each["html"]), each["undone_by"], each["turn"]) for each in news()] == [
        ("Dee takes a seat at the table.", None, 2),
        ("Bo retires, so the seat is free.", None, 2),
        ("Bo is back, and takes a seat at the table.", None, 2),
    ]
    gm.call("post", f"posts/{news()[0]['id']}/erase/")
    assert news()[0]["turn"] == 2
