"""What a GM types at the desk does what it says, and is never lost or shown to the wrong readers."""

import json

import pytest

from tests.games.browser_form import form_on
from tests.games.desk_page import fields_on, press, rows_on, unsent
from tests.games.table import words


@pytest.fixture
def fight(make_table):
    """Ash attacks the Skeleton, and the turn is drafted."""
    table = make_table("icrpg", players=("Ash",))
    table.skeleton, table.key = table.gm.add_npc("Skeleton"), table.ash.character
    table.ash.act("attack Skeleton")
    table.gm.draft()
    return table


@pytest.fixture
def held(make_table):
    """Ash's secret action was ruled on, narrated, and held over into turn 2."""
    table = make_table("units", players=("Ash", "Bo"))
    table.key = key = table.ash.character
    table.gm.call("post", "scenes/", {"name": "Cellar", "characters": [key]})
    table.cellar = table.gm.get("scenes/")["results"][-1]["id"]
    table.ash.post("[private][action]task leap[/action][/private]")
    table.gm.draft()
    typed = {f"r{key}-0-verdict": "fails", f"r{key}-0-consequences": "is dented", f"text-{key}": "Clang."}
    press(table.gm, held=table.cellar, **typed)
    table.first = table.gm.publish()
    return table


def lines_of(table, name):
    table.work()
    return next(lines for each, lines, _ in rows_on(table.gm.open("desk/")) if each == name)


def test_a_ruling_stays_on_the_first_step_of_a_split_and_the_move_is_made_once(fight):
    row = f"r{fight.key}"
    press(
        fight.gm, f"split:{fight.key}", **{f"{row}-0-verdict": "fails", f"{row}-0-consequences": "is prone"}
    )
    fields = fields_on(fight.gm)
    assert [fields[f"{row}-0-{name}"] for name in ("verdict", "consequences", "move")] == [
        "fails",
        "is prone",
        "attack Skeleton",
    ]
    typed = {"0-move": "", "0-text": "a war cry", "0-verdict": "default", "1-move": "attack Skeleton"}
    press(fight.gm, **{f"{row}-{name}": text for name, text in typed.items()})
    assert sum("needs" in line and "attack" in line for line in lines_of(fight, "Ash")) == 1


def test_clearing_a_row_says_what_it_held(fight):
    page = press(fight.gm, f"clear:{fight.key}", **{f"r{fight.key}-0-consequences": "gains Rope"})
    assert "Taken out of the ruling on Ash: consequences “gains Rope”." in words(page.text)
    assert fields_on(fight.gm)[f"r{fight.key}-0-consequences"] == ""


def test_a_typed_number_keeps_the_lines_direction_unless_it_has_a_sign(fight):
    fight.gm.call("post", "adjustments/", {"consequences": ["Skeleton max hp = 40", "Skeleton hp = 20"]})

    def told(to=""):
        changes = {key: {"to": to}} if to else {}
        fight.gm.resolve(
            rulings={"rows": {fight.key: {"steps": [{"verdict": "succeeds"}], "changes": changes}}}
        )
        fight.work()
        [row] = fight.gm.get("turns/1/")["rows"]
        return next(line["key"] for line in row["lines"] if "hp" in line["key"]), row["lines"][-1]["text"]

    key, _ = told()
    for to in "5", " ５ ", "-5", "− 5", -5:
        assert told(to)[1] == "Skeleton: hp −5, now 15/40."
    for to in "+5", 5:
        assert told(to)[1] == "Skeleton: hp +5, now 25/40."
    # The page gives the API's number its sign, so that saving the page changes nothing.
    form_on(fight.gm, "desk/", "Publish").send()
    fight.work()
    assert "hp +5, now 25/40" in words(fight.gm.posts()[-1]["html"])


def test_a_change_past_a_meters_end_is_told_as_far_as_it_went(fight):
    fight.gm.call("post", "adjustments/", {"consequences": ["Ash max hp = 12", "Ash hp = 5"]})
    steps = [{"verdict": "skip", "consequences": "hp +8; hp +1; Skeleton hp -99"}]
    fight.gm.resolve(rulings={"rows": {fight.key: {"steps": steps}}})
    desk = " ".join(lines_of(fight, "Ash"))
    post = fight.gm.publish()
    for told in desk, fight.ash.reads(post), fight.ash.get(f"posts/{post['id']}/bbcode/")["text"]:
        for line in "Ash: hp +7, now 12/12.", "Ash: hp stays at 12/12.", "Skeleton: hp −10, now 0/10.":
            assert line in told


def test_a_player_is_told_on_posting_of_an_attack_that_would_be_none(make_table):
    table = make_table("icrpg", players=("Ash",))
    assert "sees nobody" in table.ash.refused(
        400, "post", "posts/", {"text": "[action]attack Ghoul[/action]"}
    )
    assert "free text for the GM" in table.ash.act("attack the door")["notice"]
    assert "free text for the GM" in table.gm.open("desk/").text


def test_a_ruling_and_its_narration_wait_with_a_held_action(held):
    assert ("Clang." in held.first["html"], "dented" in held.first["html"]) == (False, False)
    assert "fails, consequences “is dented”. Your narration: Clang." in words(held.gm.open("desk/").text)
    assert held.gm.get("turns/2/")["draft"] is None
    held.gm.publish(rulings={"held": [held.cellar]})
    held.gm.draft()
    assert fields_on(held.gm)[f"text-{held.key}"] == "Clang."
    post = held.gm.publish()
    assert "Ash is dented. GM's ruling Clang." in held.ash.reads(post)
    assert ("Clang." in held.bo.reads(post), unsent(held.gm)) == (False, "")


@pytest.mark.parametrize("how", ["replaced", "withdrawn", "retired", "replaced late"])
def test_they_are_handed_back_as_a_secret_if_the_held_action_goes(held, how):
    if how == "replaced late":
        held.gm.resolve(rulings={"held": [held.cellar]})
        held.ash.act("task duck")
        held.gm.publish()
    elif how == "replaced":
        held.ash.act("task duck")
    else:
        held.ash.call("delete", f"characters/{held.key}/{'action/' if how == 'withdrawn' else ''}")
    assert unsent(held.gm) == (
        "[private]Your narration of Ash:\nClang.[/private]\n\n"
        "[private]Your ruling on Ash: fails, consequences “is dented”[/private]"
    )
    assert "is in your composer" in held.gm.open("/notices/").text
    post = held.gm.publish()
    assert ("Clang." in post["html"], "dented" in post["html"]) == (False, False)


def test_they_go_with_the_action_into_free_play(held):
    held.gm.call("patch", f"scenes/{held.cellar}/", {"free_play": True})
    held.gm.publish()
    form_on(held.gm, "desk/", "Resolve now").send()
    told = words(held.ash.posts()[-1]["html"])
    assert ("Clang." in told, "Ash is dented." in told, unsent(held.gm)) == (True, True, "")


def test_the_desk_lists_the_actions_that_wait_behind_one_in_free_play(held):
    held.gm.call("patch", f"scenes/{held.cellar}/", {"free_play": True})
    held.ash.act("taste the wine")
    assert held.gm.get("turns/2/")["free_play"][0]["queued"] == ["taste the wine"]
    assert "Then: taste the wine" in words(held.gm.open("desk/").text)


def test_narration_of_a_secret_action_does_not_pass_to_the_open_one_that_replaces_it(held):
    held.bo.act("task wave")
    held.gm.resolve(narrations={held.bo.character: "A breeze."})
    for player in held.players:
        held.gm.call("post", f"characters/{player.character}/question/", {"text": "How?"})
        player.act("task bow")
    told = held.stranger.reads(held.gm.publish())
    assert ("Clang." in told, "Clang." in unsent(held.gm), "A breeze." in told) == (False, True, True)


def test_two_tabs_keep_each_others_work_and_a_clash_shows_both(fight):
    gm, key = fight.gm, fight.key
    one, two, three = (gm.open("desk/") for _ in range(3))
    press(gm, page=one, text="Dusk.", **{f"r{key}-0-verdict": "fails"})
    press(gm, page=two, **{f"text-{key}": "Bones fly."})
    fields = fields_on(gm)
    assert (fields["text"], fields[f"text-{key}"], fields[f"r{key}-0-verdict"]) == (
        "Dusk.",
        "Bones fly.",
        "fails",
    )
    clash = press(gm, "publish", three, 409, text="Dawn.", **{f"r{key}-0-consequences": "gains Rope"})
    assert "Yours was: consequences “gains Rope”." in words(clash.text)
    press(gm, page=clash)
    assert fields_on(gm)["text"].split() == ["Dusk.", "Dawn."]


def test_narration_that_the_page_has_not_shown_is_not_published_from_it(fight):
    page = fight.gm.open("desk/")
    fight.gm.resolve(narration="Unread.")
    assert "Unread." in press(fight.gm, "publish", page, 409).text
    assert fight.row.turn == 1


@pytest.mark.parametrize("secret", ["[private]xyzzy[/private]", "[privte]xyzzy[/privte]", "/w gm xyzzy"])
def test_a_secret_in_words_that_are_shown_whole_is_never_published(fight, secret):
    gm = fight.gm
    gm.refused(400, "put", f"characters/{fight.skeleton}/npc-action/", {"text": f"rattle\n{secret}"})
    for typed in (
        {"text": f"leap\n{secret}"},
        {"consequences": f"gains {secret}"},
        {"consequences": f"is {secret}"},
        {"modifiers": f"{secret} +2"},
        {"roll": f"1d20 {secret}"},
    ):
        gm.refused(400, "post", "turns/1/resolve/", {"rulings": {"rows": {fight.key: {"steps": [typed]}}}})
    gm.refused(400, "post", "turns/1/resolve/", {"rulings": {"calls": [{"name": secret, "roll": "1d6"}]}})
    gm.call("post", f"characters/{fight.key}/question/", {"text": f"Why?\n{secret}"}, expect=(200, 400))
    for text in "text", f"text-{fight.key}":
        page = press(gm, **{text: secret})
        assert ("Some narration needs mending" in page.text) == ("[private]" not in secret)
        press(gm, **{text: ""})
    gm.publish()
    seen = json.dumps([fight.ash.posts(), fight.ash.get("events/")]) + fight.ash.open().text
    assert "xyzzy" not in seen


def test_the_private_part_of_a_question_is_the_gms_alone(make_table):
    table = make_table("karma", players=("Ash",))
    table.ash.act("win")
    table.gm.call("post", f"characters/{table.ash.character}/question/", {"text": "How? [note]xyzzy[/note]"})
    assert table.ash.get("turns/1/")["rows"][0]["question"] == "How?"
    assert ["xyzzy" in json.dumps(each.posts()) for each in (table.gm, table.ash)] == [True, False]
