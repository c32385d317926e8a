import json

import pytest

from games.models import Prose
from tests.games.table import words


@pytest.fixture
def units(make_table):
    return make_table("units")


def desk(table):
    table.work()
    return table.gm.get(f"turns/{table.row.turn}/")


def rule(table, rows=(), **whole_turn):
    """`rows` has a character's one step, or its whole ruling."""
    rows = {
        key: row if {"steps", "changes"} & row.keys() else {"steps": [row]} for key, row in dict(rows).items()
    }
    table.gm.resolve(rulings={"rows": rows, **whole_turn})
    return desk(table)


def told(view, character):
    return [
        words(line["html"]) for row in view["rows"] if row["character"] == character for line in row["lines"]
    ]


def faces(view):
    return {
        row["name"]: [line["roll"]["dice"] for line in row["lines"] if line["roll"]] for row in view["rows"]
    }


def test_the_desk_has_each_action_who_is_missing_and_no_dice_until_the_turn_closes(units):
    units.ash.act("task open the hatch")
    units.bo.act("pass")
    view = desk(units)
    assert [(row["name"], row["text"], row["passed"], row["lines"]) for row in view["rows"]] == [
        ("Ash", "task open the hatch", False, []),
        ("Bo", "", True, []),
    ]
    assert (view["missing"], view["draft"]) == ([units.cy.character], None)
    units.ash.refused(403, "get", "turns/1/")
    assert "needs over 33" in told(rule(units), units.ash.character)[0]


def test_changing_one_row_or_the_order_leaves_the_other_actors_dice_alone(units):
    for player in units.players:
        player.act("poke it")
    ash, before = units.ash.character, faces(rule(units))
    ruled = rule(units, {ash: {"roll": "9d100", "against": 1}}, order=[units.cy.character])
    assert [row["name"] for row in ruled["rows"]] == ["Cy", "Ash", "Bo"]
    assert {**faces(ruled), "Ash": before["Ash"]} == before
    assert faces(rule(units)) == before


@pytest.mark.parametrize(
    "typed", ["High ground -10", " −10  High ground ", "High ground (-10)", "High ground-10"]
)
def test_a_modifier_is_itemised_however_it_is_typed(units, typed):
    units.ash.act("task climb")
    line = told(rule(units, {units.ash.character: {"modifiers": typed}}), units.ash.character)[0]
    assert "needs over 23" in line
    assert "High ground −10" in line


def test_an_override_is_recorded_and_shown_as_one(units):
    ash, bo, cy = (each.character for each in units.players)
    units.ash.act("task leap")
    units.bo.act("soul 4 melt the door")
    units.cy.act("soul 2 glow")
    keys = {row["character"]: row["lines"][-1]["key"] for row in rule(units)["rows"]}
    view = rule(
        units,
        {
            ash: {"verdict": "fails", "on_failure": "is stunned for 1", "on_success": "gains Medal"},
            bo: {"changes": {keys[bo]: {"to": "1"}}},
            cy: {"changes": {keys[cy]: {"strike": True}}},
        },
    )
    text = units.stranger.reads(units.gm.publish(draft=view["draft"]))
    assert "Ash fails. GM's ruling Ash is stunned for 1 round. GM's ruling" in text
    assert "Bo: strain +1, now 1/10. GM's ruling" in text
    assert "The GM struck a consequence." in text
    assert ("Medal" in text, "Unit Data" in text, "Cy strain" in text) == (False, True, False)
    assert text.count("ruled by the GM") == 3


def test_a_mixed_action_goes_whole_to_the_gm_who_splits_it_into_steps(units):
    action = "creep to the door; soul 2, otherwise search"
    assert units.ash.call("post", "preview/", {"text": f"[action]{action}"})["understood_as"].startswith(
        "free"
    )
    units.ash.act(action)
    units.gm.draft()
    ash = units.ash.character
    page = units.gm.submit("desk/", turn=1, draft="", do=f"split:{ash}")
    steps = page.context["desk"].rows[0].steps
    assert [(each.text, each.move) for each in steps] == [
        ("creep to the door", ""),
        ("", "soul 2"),
        ("otherwise search", ""),
    ]
    units.work()
    assert "creep to the door" in told(desk(units), ash)[0]
    post = units.gm.publish()
    assert (len(post["rolls"]), "strain +2" in post["html"], "<q>otherwise search" in post["html"]) == (
        2,
        True,
        True,
    )
    assert Prose.objects.filter(post=post["id"], text="otherwise search").exists()


def test_an_action_sent_back_is_replaced_in_the_closed_turn_while_the_others_stay_locked(units):
    ash = units.ash.character
    units.ash.act("open the door")
    units.bo.act("wait")
    rule(units, {ash: {"verdict": "fails"}})
    units.gm.call("post", f"characters/{ash}/question/", {"text": "Which door?"})
    assert ["Which door?" in json.dumps(each.posts()) for each in (units.ash, units.bo)] == [True, False]
    units.ash.post("The red one, I think.")
    assert "The red one, I think." in units.gm.open("desk/").text
    assert "has a question" in units.ash.open().text
    assert "waits for Ash" in units.ash.open("/").text
    assert (units.ash.act("soul 1 the red one")["acts_in_turn"], units.bo.act("run")["acts_in_turn"]) == (
        1,
        2,
    )
    text = units.cy.reads(units.gm.publish())
    assert ("the red one" in text, "Ash: strain +1" in text, "Bo wait" in text) == (True, True, True)


def test_an_npc_takes_its_action_from_the_desk_even_in_a_closed_turn(units):
    drone = units.gm.add_npc("Drone")
    units.gm.draft()
    units.ash.refused(403, "put", f"characters/{drone}/npc-action/", {"text": "pass"})
    units.gm.call("put", f"characters/{drone}/npc-action/", {"text": "soul 3 xyzzy"})
    assert "xyzzy" not in json.dumps(units.ash.posts())
    post = units.gm.publish()
    assert "Drone: strain +3" in units.ash.reads(post)
    units.gm.call("post", f"posts/{post['id']}/erase/")
    assert not Prose.objects.exists()


def test_the_whole_party_rolls_when_called(units):
    view = rule(units, calls=[{"name": "Dodge", "roll": "1d1", "against": 2, "on_failure": "strain +1"}])
    assert [line["text"] for line in view["upkeep"] if line["roll"]] == ["Ash", "Bo", "Cy"]
    assert "strain 0/10 → 1/10" in words(units.gm.open("desk/").text)


def test_a_slip_in_a_ruling_is_kept_and_named_and_holds_back_publishing(units):
    units.ash.act("task leap")
    units.bo.act("task duck")
    ash, bo = (rule(units)["rows"][place] for place in (0, 1))
    fields = {"turn": 1, "draft": "", "row": [ash["character"], bo["character"]], "text": "A long night."}
    for row, consequence in ((ash, "strian +1"), (bo, "strain +1")):
        prefix = f"r{row['character']}"
        fields |= {
            f"{prefix}-action": row["action"],
            f"{prefix}-0-roll": "",
            f"{prefix}-0-consequences": consequence,
        }
    units.gm.submit("desk/", expect=400, do="publish", **fields)
    units.work()
    reloaded = units.gm.open("desk/").text
    for kept in ('value="strian +1"', "Did you mean “strain”?", "A long night.", "Bo: strain +1"):
        assert kept in reloaded
    assert units.row.turn == 1


def test_a_member_who_posts_the_turn_narrates_but_does_not_rule(karma_table):
    table = karma_table
    table.ash.act("win")
    rulings = {"rows": {table.ash.character: {"steps": [{"verdict": "succeeds"}]}}}
    table.ash.refused(403, "post", "turns/1/resolve/", {"rulings": rulings})
    table.ash.draft()
    view = table.ash.get("turns/1/")
    key = view["rows"][0]["action"]
    prefix = f"r{table.ash.character}"
    fields = {f"{prefix}-action": key, f"{prefix}-0-roll": "", f"{prefix}-0-verdict": "succeeds"}
    table.ash.submit("desk/", turn=1, draft=view["draft"], do="publish", row=table.ash.character, **fields)
    table.work()
    assert "succeeds" not in table.gm.posts()[-1]["html"]
    assert table.row.turn == 2


def test_the_desk_publishes_no_draft_that_its_page_has_not_shown(table):
    table.gm.resolve()
    page = table.gm.submit("desk/", expect=409, turn=1, draft="", do="publish", text="In haste.")
    table.work()
    assert (table.row.turn, "In haste." in page.text) == (1, True)


def test_narration_sent_after_the_turn_is_out_is_handed_back(table):
    table.gm.publish()
    page = table.gm.submit("desk/", expect=409, turn=1, draft="", do="save", text="An hour's work.")
    assert "An hour's work." in words(page.text)


def test_a_turn_post_copies_as_bbcode_for_the_public_or_for_one_member(units):
    units.ash.act("soul 2 [b]burn[/b] it")
    units.bo.post("[private][action]soul 1 sneak[/action][/private]")
    post = units.gm.publish(
        "Smoke [[1d1]]. [private=Bo]Hush.[/private]", narrations={units.ash.character: "Whoosh."}
    )
    path = f"posts/{post['id']}/bbcode/"
    public = units.gm.get(path)["text"]
    assert public.replace("draws on", "calls on").startswith(
        "[size=14pt][b]Turn 1[/b][/size]\n\nSmoke 1d1 = 1.\n\nAsh calls on Soul to burn it.\nWhoosh.\n\n"
    )
    assert (
        "[spoiler=Dice and details]\n[b]Ash[/b]: [i]soul 2 burn it[/i]\nAsh: strain +2, now 2/10." in public
    )
    assert "[spoiler=Unit Data]\nAsh: strain 2/10" in public
    assert ("sneak" in public, "Hush" in public) == (False, False)
    assert "sneak" in units.gm.get(path, member="BO-player")["text"]
    units.ash.refused(404, "get", path, {"member": "bo-player"})


def test_a_gm_closes_or_publishes_several_campaigns_at_once(make_table):
    first, second, finished = make_table(), make_table(), make_table()
    finished.set(status="finished")
    gm = first.gm
    assert {each["campaign"] for each in gm.get("/api/v1/desks/")["results"]} == {first.id, second.id}
    ticked = [f"{each.id}:1:" for each in (finished, first, second)]
    page = gm.submit("/desks/", do="close", turn=ticked)
    assert "2 turns were closed" in page.text
    assert "has finished" in page.text
    turns = [{"campaign": each.id, "turn": 1, "publish": True} for each in (first, second)]
    turns[1]["draft"] = "an old key"
    refusals = gm.call("post", "/api/v1/desks/", {"turns": turns})["refusals"]
    first.work()
    second.work()
    assert ([bool(each) for each in refusals], first.row.turn, second.row.turn) == ([False, True], 2, 1)


def test_the_composer_offers_moves_with_odds_and_types_the_one_picked(units):
    ash = units.ash
    moves = {each["name"]: each for each in ash.get(f"characters/{ash.character}/moves/")["results"]}
    assert (moves["task"]["odds"], moves["purpose"]["odds"]) == (0.67, 0.84)
    assert moves["soul"]["schema"]["properties"]["strength"]["maximum"] == 5
    assert "task 67% " in words(ash.open("moves/").text)
    fields = {"move": "soul", "move-soul-strength": "3", "move-soul-text": "fly", "move-task-text": "no"}
    page = ash.submit("game/write/", text="Up! [ACTION]walk[/ACTION]", **fields)
    assert page.context["form"]["text"].value() == "Up! [action]soul 3 fly[/action]"
    assert "1 to 5" in ash.refused(400, "post", "posts/", {"text": "[action]soul 9[/action]"})


def test_telepathy_arrives_at_once_and_stops_with_a_shutdown(units):
    for _ in range(2):
        warnings = units.ash.call("post", "preview/", {"text": "[action]soul 5"})["warnings"]
        units.ash.act("soul 5")
        thought = units.ash.post("[private=Bo]I feel hot.[/private]")
        units.gm.publish()
    assert "Shutdown" in warnings[0]
    assert units.bo.reads(thought) == "Telepathy to Bo I feel hot."
    for body in ({"text": "[private=Bo]Help.[/private]"}, {"text": "Help.", "to": ["bo-player"]}):
        assert "Telepathy" in units.ash.refused(400, "post", "posts/", body)
    units.ash.refused(400, "patch", f"posts/{thought['id']}/", {"text": "[private=Bo]Help.[/private]"})
    assert units.ash.post("[private]GM, how long?[/private]")["id"]
    assert "cannot act now: shutdown" in words(units.ash.open().text)


def test_gms_share_the_desk_and_a_stale_page_does_not_overwrite_it(table):
    table.gm.call("patch", "members/ash-player/", {"role": "gm"})
    table.gm.draft()
    stale = table.gm.open("desk/").context["desk"].work_key
    table.ash.resolve(narration="By the co-GM.", rulings={"consequences": "Bo gains Rope"})
    page = table.gm.submit("desk/", expect=409, turn=1, draft="", work=stale, text="Mine.")
    assert "Mine.</textarea>" in page.text
    table.gm.resolve(publish=True)
    table.work()
    assert words(table.bo.posts()[-1]["html"]).startswith("By the co-GM. Bo gets the Rope.")


def test_narration_for_a_turn_that_someone_else_posted_goes_to_its_writers_composer(karma_table):
    table = karma_table
    table.ash.resolve(narration="Half a tale.")
    table.gm.publish("Another tale.", take_over=True)
    assert table.ash.open("game/unsent/").json()["text"] == "Half a tale."
    assert table.gm.open("game/unsent/").json()["text"] == ""
    assert (
        "nothing in this request" in table.bo.call("post", "turns/1/resolve/", {"narration": "x"})["notice"]
    )


def test_a_guests_first_post_does_not_overtake_the_draft(make_table):
    table = make_table("karma", access="public")
    key = rule(table)["draft"]
    table.stranger.post("Hello.", thread="ooc")
    assert table.gm.publish(draft=key)["turn"] == 1


def test_the_desk_shows_a_posts_own_rolls_and_points_out_a_ruling_that_does_nothing(units):
    units.ash.post("[[1d1+18 Climb]] [action]climb[/action]")
    rule(units, {units.ash.character: {"consequences": "loses 2 strian"}})
    page = words(units.gm.open("desk/").text)
    for shown in (
        "Rolled in the post: Climb 1d1+18 19",
        "Did you mean “strain”?",
        "Part of a ruling does nothing",
    ):
        assert shown in page


def test_npcs_who_wait_in_other_rooms_stay_off_the_desk_and_the_status_block(table):
    body = {"adventure": "skirmish/kestrel-relay"}
    table.id = table.gm.call("post", "/api/v1/campaigns/", body)["id"]
    table.gm.call("post", "adjustments/", {"consequences": ["party moves to Courtyard"]})
    assert {row["name"] for row in rule(table)["rows"]} == {"Sentry", "Mastiff"}
    post = table.gm.publish()
    assert "Major Voss" not in post["html"]
    status = table.gm.get(f"posts/{post['id']}/bbcode/", member="gm")["text"].partition("[spoiler=Status]")[2]
    assert ("Sentry" in status, "Major Voss" in status) == (True, False)


def test_an_icrpg_desk_is_in_the_order_of_play_before_there_is_a_draft(make_table):
    table = make_table("icrpg", players=())
    keys = {name: table.gm.call("post", "characters/", {"name": name})["id"] for name in ("Ash", "Bo", "Cy")}
    keys["Orc"] = table.gm.add_npc("Orc")

    def declare():
        for name in "Cy", "Orc", "Bo", "Ash":
            table.gm.act("check wis", character=keys[name])
        return [row["name"] for row in desk(table)["rows"]]

    assert declare() == ["Ash", "Bo", "Cy", "Orc"]
    table.gm.publish()
    assert declare() == [row["name"] for row in rule(table)["rows"]]
