"""A GM's stats, meters and formulas are renamed everywhere, and a retcon keeps every kind of new name."""

import re

import pytest

from engine.commands.rename import Rename
from engine.history.renaming.figures import FigureReplacement
from engine.history.renaming.known_names import Named
from games.models import StandingOrder
from games.writes.absence import set_standing_order
from games.writes.adjustments import adjust, editing_world
from games.writes.npcs import clone_npc
from tests.games.archives.moving import exported, exported_for, imported, verified
from tests.games.world.test_pieces import change, state_of

GAME = """
ruleset = "freeform"
stats = { dex = 1, wis = 0 }
players_edit = ["dex", "health"]
initiative = { roll = "1d20+@dex" }
opening = "Ford"
formulas = [{ name = "ac", formula = "10+@dex" }, { name = "max health", formula = "17+@dex" }]
tables = [{ name = "Loot", dice = "1d1+@dex", bands = ["1-9: A purse -> health +@dex"] }]
characters = [
  { name = "Ash", stats = { dex = 3 }, traits = ["Big Bite"], items = ["Health Potion"] },
  { name = "Fang", npc = true, like = "Wolf", tactic = ["wait", "when health < 2: big bite Ash"] },
]
timers = [{ name = "Dusk", length = 9, then = "party rolls on Loot; party health -@dex" }]

[[meters]]
name = "health"
maximum = 10
thresholds = [{ at = 0, then = "self stat dex -1" }]

[[meters]]
name = "mana"
maximum = 5

[[entries]]
name = "Wait"
success = ["mana +0"]

[[entries]]
name = "Big Bite"
kind = "ability"
aim = "foe"
cost = "1 mana"
only_if = "health > 0"
success = ["target takes @dex if target.health <= target.max health", "after 2: target health -@target.ac/11"]
passives = ["ac +2", "max mana +1"]
limit = 3

[[entries]]
name = "Wolf"
kind = "creature"
figures = "health 9, ac 11"
passives = ["has Big Bite"]

[[stages]]
name = "Ford"
choices = [{ label = "Wade", then = "health -1" }]

[[stages]]
name = "Supper"
after = "Ford"
when = ["Ash.health <= 1", "timer.Dusk == 0"]
characters = [{ name = "Pup", stats = { dex = 2 }, pools = { health = 2 } }]
then = ["party health +1d4+dex", "party gains 1 Health Potion", "party rolls on Loot"]
"""
OLD_NAMES = r"health(?! potion|=none)|dex|mana|\bac\b|bite|loot|dusk|ford|wolf"


@pytest.fixture
def game(make_table):
    table = make_table(players=())
    table.id = table.gm.call("post", "/api/v1/campaigns/", {"scenario": GAME})["id"]
    table.ash, table.fang = (each.id for each in state_of(table).cast())
    return table


def rename_everything(gm):
    for old, new in ("health", "Life force"), ("mana", "zest"), ("dex", "agility"), ("ac", "guard"):
        change(gm, "world/sheets/", old, name=new)
    change(gm, "world/moves/", "Big Bite", name="Savage Maul")
    change(gm, "world/moves/", "Wolf", name="Hound")
    change(gm, "world/tables/", "Loot", name="Spoils")
    change(gm, "world/timers/", "Dusk", name="Night")
    change(gm, f"world/stages/{gm.get('stages/')['results'][0]['id']}/", "Ford", name="Weir")


def figures(game, key):
    sheet = state_of(game).characters[key]
    return [*((name, each.value, each.maximum) for name, each in sheet.meters.items()), *sheet.stats.items()]


def assert_only_new_names(game):
    state = state_of(game)
    left = re.findall(f".{{40}}(?:{OLD_NAMES})", repr(state).lower())
    assert not left, "\n".join(left)
    plot = state.screen.plot
    assert (list(plot.stages), plot.begun, plot.current) == (["weir", "supper"], ("weir",), "weir")
    assert list(state.screen.meter_rules[0]) == ["life_force", "zest"]
    assert plot.stages["supper"].then[:2] == ["party life_force +1d4+agility", "party gains 1 Health Potion"]


def test_sheets_and_rules_follow_every_rename_and_a_retcon_keeps_the_new_names(game):
    gm = game.gm

    def bite(name):
        gm.act(f"{name} Fang", character=game.ash)
        gm.publish()

    bite("big bite")
    ash = [
        ("life_force", 20, 20),
        ("zest", 5, 6),
        ("savage_maul", 2, 3),
        ("agility", 3),
        ("wis", 0),
        ("guard", 15),
    ]
    early = gm.add_npc("Early", stats={"dex": 7})
    rename_everything(gm)
    late = gm.add_npc("Late", stats={"agility": 8})
    assert_only_new_names(game)
    assert set(figures(game, game.ash)) == set(ash)
    before = {key: figures(game, key) for key in (game.ash, game.fang, early, late)}
    assert before[game.fang][0] == ("life_force", 6, 9)
    bite("savage maul")
    gm.publish()
    # The second bite, and the delayed harm of the first.
    assert figures(game, game.fang)[0][1] <= 2

    for _ in range(2):
        gm.call("post", "retcons/", {"turn": 1, "reason": "Again."})
        assert_only_new_names(game)
        assert {key: figures(game, key) for key in before} == before
        gm.publish()
    gm.call("post", "retcons/", {"turn": 0, "reason": "From the start."})
    assert_only_new_names(game)
    assert ("savage_maul", 3, 3) in figures(game, game.ash)
    verified(exported_for(game.stranger))
    assert state_of(imported(game, exported(game))).characters == state_of(game).characters


def test_a_rename_that_the_rules_could_not_follow_is_refused(game):
    before = state_of(game)
    for new, why in (
        ("wis", "already a stat"),
        ("total", "already means"),
        ("d6", "already means"),
        ("2x", "cannot"),
    ):
        assert why in change(game.gm, "world/sheets/", "dex", 400, name=new).text
    assert state_of(game) == before
    fifth = 'ruleset = "freeform"\npreset = "Fifth Edition"'
    game.id = game.gm.call("post", "/api/v1/campaigns/", {"scenario": fifth})["id"]
    assert (
        "hp cannot be renamed, because the pack" in change(game.gm, "world/sheets/", "hp", 400, name="x").text
    )


@pytest.mark.parametrize(
    ("typed", "renamed"),
    [
        ("Ash luck -1; Ash max luck = 3", "Ash fate -1; Ash max fate = 3"),
        ("roll 1d20+luck-@target.luck+@max_luck", "roll 1d20+fate-@target.fate+@max_fate"),
        ("summon Imp with hp 1, luck 2", "summon Imp with hp 1, fate 2"),
        ("party shares 5 luck", "party shares 5 fate"),
        ("timer Luck +1; scene luck = 2; @scene.luck", None),
        ("I try my luck. Luck is a hard-luck story", None),
    ],
)
def test_a_typed_line_changes_only_where_it_means_the_figure(typed, renamed):
    assert FigureReplacement("luck", "fate").in_text(typed) == (renamed or typed)


def test_a_clone_stands_on_the_nearest_free_square(make_table):
    table = make_table(players=())
    yard = """
    ruleset = "freeform"
    rooms = [{ name = "Yard", grid = { width = 5, height = 1, walls = ["B1"] } }]
    characters = [{ name = "Rat", npc = true, room = "Yard", at = "C1" }]
    """
    table.id = table.gm.call("post", "/api/v1/campaigns/", {"scenario": yard})["id"]
    [rat] = state_of(table).cast()
    first, *_ = clone_npc(table.gm.user, table.id, rat.id, 2)
    squares = {each.id: each.at for each in state_of(table).cast()}
    assert (squares[rat.id], squares[first], len(set(squares.values()))) == ("C1", "D1", 3)


def test_uses_outlast_a_rename_though_another_entry_shares_the_meter_or_it_is_an_items(make_table):
    table = make_table(players=("Ash",))
    gm, ash = table.gm, table.ash
    gm.call("post", "stats/", {"name": "luck", "value": 1})
    for name, kind in ("Howl (Wolf)", "ability"), ("Howl (Dog)", "ability"), ("Old Wand", "item"):
        gm.call("post", "entries/", {"name": name, "kind": kind, "limit": "3", "success": ["gains 1 money"]})
    adjust(gm.user, table.id, ["trait Howl (Wolf)", "gains 1 Old Wand"], about=ash.character)
    adjust(gm.user, table.id, ["howl -1", "old_wand -2"], about=ash.character)
    set_standing_order(ash.user, table.id, ash.character, "I trust my luck, and roll 1d20+@luck")

    change(gm, "world/moves/", "Howl (Wolf)", name="Roar")
    with editing_world(gm.user, table.id) as (writer, member):
        writer.do(Rename(member, Named("item", "Old Wand"), "Oak Staff"))
    change(gm, "world/sheets/", "luck", name="fate")
    assert set(figures(table, ash.character)) == {("roar", 2, 3), ("oak_staff", 1, 3), ("fate", 1)}
    assert StandingOrder.objects.get(campaign=table.id).text == "I trust my luck, and roll 1d20+@fate"
