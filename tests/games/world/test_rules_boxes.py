"""Every box of the rules language is read as it is typed, and takes a figure in the same spellings."""

import re

import pytest
from django.urls import get_resolver
from selectolax.lexbor import LexborHTMLParser

from games.composing.rules_box import KINDS
from games.reads.reader import whole_state_of
from tests.games.browser_form import form_on
from tests.games.routes import addresses, routes
from tests.games.world.using import send, sheet

# The boxes that take no rules: names, words for readers, plain numbers, and lists of squares or tags.
PLAIN = re.compile(
    r"name|new_name|true_name|label|text|text-\d+|narration|reason|q|version|group|item|items|npc_deeds|(ask|deed)-\d+"
    r"|tags|ways|orders|levels|wording|condition\d|only_if|unless|rounds|by"
    r"|entry|walls|doors|open_doors|difficult|token--?\d+"
)
# By kind: a line as a GM might type it, and as it is read.
READINGS = {
    "consequences": ("ogr health -1d4+wis", "Ogre health -1d4+@wis"),
    "outcome": ("takes 1d4 + wis", "self takes 1d4+@wis"),
    "threshold": ("health +1d4+wis", "self health +1d4+@wis"),
    "change": ("ash health -1d4+wis", "Ash health -1d4+@wis"),
    "effects": ("target health -1d4+wis", "target health -1d4+@wis"),
    "passives": ("ac = 10+wis", "ac = 10+@wis"),
    "bands": ("1-2: Ow -> health -1d4+wis", "self health -1d4+@wis"),
    "results": ("1-2: Ow -> target takes 1d4+wis", "target takes 1d4+@wis"),
    "roll": ("1d20+wis", "1d20+@wis"),
    "amount": ("1d4+wis", "1d4+@wis"),
    "entry roll": ("1d20+wis", "1d20+@wis"),
    "entry against": ("target's ac", "@target.ac"),
    "entry cost": ("1+wis health", "1+@wis health"),
    "entry targets": ("1+wis", "1+@wis"),
    "entry times": ("1+wis", "1+@wis"),
    "entry limit": ("wis", "@wis"),
    "entry only_if": ("self is not prone", "not self prone"),
    "entry back": ("Long Rest", "long rest"),
    "figures": ("AC: 12", "ac 12"),
    "values": ("target 12", "target = 12"),
    "when": ("Ogre.health <= 5", "Ogre.health <= 5"),
    "tactic": ("when health < 5: hit ash", "when health <= 4: hit Ash"),
    "move": ("hit ogr", "hit Ogre"),
    "action": ("hit ogr", "hit Ogre"),
    "order": ("hit foe", "hit foe"),
    "standing order": ("hit ogr", "hit Ogre"),
    "against": ("Ogre's ac", "10"),
    "runs out": ("ogr health -1", "Ogre health -1"),
    "item": ("Rope", "Rope"),
    "room": ("crypt", "Old Crypt"),
    "modifiers": ("+2 high ground", "high ground +2"),
}


@pytest.fixture
def game(make_table):
    table = make_table(players=("Ash",))
    gm = table.gm
    gm.call("post", "meters/", {"name": "health", "maximum": 10})
    for name, value in ("wis", 2), ("ac", 10):
        gm.call("post", "stats/", {"name": name, "value": value})
    table.room = gm.call("post", "rooms/", {"name": "Old Crypt"})["id"]
    gm.call("post", f"rooms/{table.room}/enter/", {})
    table.ogre = gm.add_npc("Ogre")
    gm.call("post", "entries/", {"name": "Hit", "aim": "foe", "success": ["target takes 3"]})
    gm.call("post", "tables/", {"name": "Loot", "bands": ["Dust"]})
    table.stage = gm.call("post", "stages/", {"name": "Ford", "characters": [{"name": "Troll"}]})["id"]
    return table


def ask(table, kind, text="", expect=200, **more):
    answer = table.gm.browser.post(table.url("world/read/"), {"kind": kind, "text": text, **more})
    assert answer.status_code == expect
    return answer.json() if expect == 200 else None


def test_every_box_on_the_gms_pages_says_what_it_takes_or_is_known_to_be_plain(game):
    game.gm.call("post", "timers/", {"name": "Dusk", "length": "3"})
    game.ash.act("hit Ogre")
    game.gm.draft()
    things = {"character_id": game.ogre, "room_id": game.room, "stage_id": game.stage, "entry_name": "Hit"}
    values = {"campaign_id": [game.id]} | {name: [each] for name, each in things.items()}
    found = set()
    for route in routes(get_resolver().url_patterns):
        is_ours = re.match(r"campaigns/[^/]+/(world/|desk/$|join/$|cast/[^/]+/$)", route)
        if not is_ours or set(re.findall(r"(\w+)>", route)) - values.keys():
            continue
        page = game.gm.browser.get(next(addresses(route, values)))
        if page.status_code != 200 or "html" not in page["Content-Type"]:
            continue
        for box in LexborHTMLParser(page.text).css(
            "main :is(textarea, input[type=text], input:not([type]))[name]"
        ):
            name, kind = box.attrs["name"], box.attrs.get("data-rules")
            if kind:
                found.add(kind)
                assert "js/rules_box" in page.text, route
            else:
                is_plain = PLAIN.fullmatch(name) or PLAIN.fullmatch(name.rpartition("-")[2])
                assert is_plain, f"{name} at {route}: give it `reads=`, or list it as plain."
    # The Hazards page has three of these, and a player's page the last.
    assert found | {"runs out", "item", "room", "standing order"} == KINDS.keys() == READINGS.keys()


def test_each_kind_of_box_shows_how_a_line_was_read_or_why_it_was_not(game):
    for kind, (typed, read) in READINGS.items():
        about = {"tactic": game.ogre}.get(
            kind, game.ash.character if kind in ("move", "action", "order", "standing order") else ""
        )
        [line] = ask(game, kind, typed, about=about)["lines"]
        assert (line["line"], line["is_wrong"]) == (read, False), (kind, line)
        [line] = ask(game, kind, "9-1: ((", about=about)["lines"]
        assert line["is_wrong"] != (kind in ("action", "values", "standing order", "item")), (kind, line)
    lines = ask(game, "consequences", "Ash gains 5 gold; Ash helth -1\nAsh gains 5 money")["lines"]
    assert [each["meaning"] for each in lines[::2]] == ["an item", "money"]
    assert "Did you mean “health”?" in lines[1]["meaning"]
    ask(game, "spells", expect=400)
    assert game.ash.browser.post(game.url("world/read/"), {"kind": "roll"}).status_code == 403


def test_a_box_knows_the_rest_of_its_form(game):
    def is_read(kind, text, **beside):
        return not ask(game, kind, text, **beside)["lines"][0]["is_wrong"]

    assert not is_read("consequences", "Troll health -1")
    assert is_read("consequences", "Troll health -1", in_a_stage="yes")
    assert not is_read("threshold", "mana +1")
    assert is_read("threshold", "mana +1", name="mana")
    assert is_read("tactic", "hit Ash", in_a_stage="yes")


def test_names_are_completed_from_the_game(game):
    def offered(before, kind="consequences"):
        return [(each["name"], each["typed"]) for each in ask(game, kind, before=before)["names"]]

    assert offered("Ash is prone; og") == [("Ogre", 2)]
    assert offered("party moves to old c")[0] == ("Old Crypt", 5)
    assert offered("Ash rolls on l") == [("Loot", 1)]
    assert offered("Ash hea") == [("health", 3)]
    assert offered("Ash takes 1d4+@target.w") == [("wis", 1)]
    assert offered("1d20+wi", "roll") == [("wis", 2)]
    assert offered("Ogre") == offered("1d2", "roll") == []


def test_figures_are_saved_from_any_of_their_spellings_on_every_form(game):
    gm, stage = game.gm, f"world/stages/{game.stage}/"
    for number, typed in enumerate(["ac 12, wis -1", "AC = 12; wis = −1", "ac: 12\r\nWis: -1"]):
        wanted, name = {"ac": 12, "wis": -1}, f"Guard{'s' * number}"
        send(gm, "world/npcs/", "npc", name=name, stats=typed)
        gm.submit("join/", name=f"Big {name}", npc="on", stats=typed)
        send(gm, stage, "npc", name=f"Old {name}", count=1, stats=typed)
        send(gm, stage, "story", values=typed)
        send(gm, "world/scenes/", "scene0", name="Main", values=typed)
        form_on(gm, "world/moves/", "Save it", "entry-name").send(
            **{"entry-name": name, "entry-kind": "creature", "entry-figures": typed}
        )
        now, prepared = gm.get("state/now/"), whole_state_of(game.row).screen.plot.stages["ford"]
        made = [each["stats"] for each in now["characters"] if each["name"] in (name, f"Big {name}")]
        assert made == [wanted, wanted]
        assert prepared.characters[-1].stats == prepared.values == now["scenes"][0]["values"] == wanted
        assert "ac 12, wis -1" in gm.open("world/download/", entries=name).text


def test_a_stat_needs_no_at_sign_on_any_form(game):
    gm, ash = game.gm, game.ash
    page = f"cast/{ash.character}/"
    send(gm, page, "figure", figure="meter:health", how="-", amount="1+wis")
    send(gm, page, "typed", text="health -wis")
    assert sheet(ash)["meters"]["health"]["value"] == 5
    called = send(
        gm,
        "world/",
        "call",
        name="Notice",
        dice="1d1+wis",
        needs="least",
        against=3,
        on_success="health +wis",
    )
    assert "Notice" in called
    assert sheet(ash)["meters"]["health"]["value"] == 7
    ash.act("I listen")
    step = {"roll": "1d1+wis", "against": 3, "on_success": "health +wis"}
    gm.draft()
    fields = {f"r{ash.character}-0-{name}": value for name, value in step.items()}
    form_on(gm, "desk/", "Save and redraft").send(**fields)
    gm.publish()
    assert sheet(ash)["meters"]["health"]["value"] == 9


def test_an_entry_is_rolled_against_the_targets_stat_unless_it_rolls_under_its_users(game):
    def read(text, **beside):
        return ask(game, "entry against", text, **beside)["lines"][0]["line"]

    assert [read(each) for each in ("ac", "AC 12", "10+wis", "@ac")] == [
        "@target.ac",
        "12",
        "10+@target.wis",
        "@ac",
    ]
    assert read("wis", needs="at_most", aim="nobody") == "@wis"


@pytest.mark.parametrize("hidden", [False, True])
def test_the_desk_rolls_against_the_targets_stat_and_keeps_a_hidden_one_hidden(game, hidden):
    gm, ash = game.gm, game.ash
    game.set(hidden_numbers=hidden)
    gm.add_npc("Troll", stats={"ac": 4711})

    def read(text):
        return ask(game, "against", text, about=ash.character)["lines"][0]

    assert [read(each)["line"] for each in ("ac 12", "troll ac", "@wis")] == ["12", "4711", "2"]
    assert "say whose ac it is" in read("ac")["meaning"]
    ash.act("hit Troll")
    gm.draft()
    step = {"roll": "1d20", "against": "ac", "on_failure": "gains 1 Bruise"}
    form_on(gm, "desk/", "Save and redraft").send(**{f"r{ash.character}-0-{k}": v for k, v in step.items()})
    gm.publish()
    assert "Bruise" in sheet(ash)["items"]
    assert [bool(re.search(r"\b4,?711\b", str(each.posts()))) for each in (gm, ash)] == [True, not hidden]


def test_a_standing_order_offers_a_player_only_what_they_can_see(game):
    gm, ash = game.gm, game.ash
    gm.add_npc("Ogre Mage", hidden=True)
    gm.call("post", "entries/", {"name": "Hidden Blade", "hidden": True, "success": ["takes 1"]})
    assert 'data-rules="standing order"' in ash.open(f"cast/{ash.character}/absence/").text

    def typed(who, text):
        asked = {"kind": "standing order", "about": ash.character, "text": text, "before": text}
        return who.browser.post(game.url("world/read/"), asked | {"in_a_stage": "yes"})

    for who in ash, gm:
        offered = [
            [e["name"] for e in typed(who, text).json()["names"]] for text in ("hi", "hit og", "hit tr")
        ]
        assert offered == [["Hit"], ["Ogre"], []]
        assert "Mage" not in typed(who, "hit ogre mag").text
    assert typed(game.stranger, "hit").status_code == 403


def test_the_blanks_of_a_hazard_are_boxes_of_the_rules_language(make_table):
    page = LexborHTMLParser(make_table("icrpg", players=()).gm.open("world/hazards/").text)
    kinds = {
        e.attrs["name"].partition("-")[2]: e.attrs.get("data-rules")
        for e in page.css("main input[type=text]")
    }
    assert kinds == {
        "amount": "amount",
        "then": "runs out",
        "item": "item",
        "piece": "item",
        "room": "room",
        "name": None,
        "hearts": None,
    }
