"""Who is seated at once, who applies, and how many seats one player gets."""

import pytest

from tests.games.browser_form import form_on
from tests.games.pacing.asking import apply, cast, line, told
from tests.games.table import words

CHEAT = {"stats": {"str": 999_999_999}}


def approve(table, person, **body):
    table.gm.call("post", f"applications/{person.application}/approve/", body)


def prepared(table, name):
    table.gm.call("post", "pasted-sheets/", {"text": f"Name: {name}"})
    key = table.gm.get("characters/")["results"][-1]["id"]
    table.gm.call("delete", f"characters/{key}/link/")
    return key


def define(table, name, kind="item", **more):
    table.gm.call("post", "entries/", {"name": name, "kind": kind, "success": ["gains Gold"], **more})


def test_once_a_turn_is_published_a_stranger_applies_unless_the_table_is_open(table):
    table.gm.publish()
    assert "Apply with a character" in table.stranger.open().text
    dee, fay = apply(table, "dee", **CHEAT), prepared(table, "Fay")
    table.person("fay").call("post", f"characters/{fay}/claim/", expect=202)
    assert (cast(table)[3:], line(table.gm)) == (["Fay"], [("dee", "applied"), ("fay", "applied")])
    dee.refused(403, "post", "posts/", {"text": "Am I in?"})
    table.set(open_table=True)
    table.stranger.call("post", "characters/", {"name": "Eli"}, expect=201)
    dee.call("post", "characters/", {"name": "Dee"}, expect=201)


def test_those_who_were_invited_or_are_members_need_not_apply(table):
    table.gm.publish()
    table.set(seats=4)
    table.stranger.call(
        "post", f"/api/v1/invitations/{table.gm.call('post', 'invitations/')['code']}/accept/"
    )
    table.stranger.call("post", "characters/", {"name": "Dee"}, expect=201)
    table.gm.publish(rulings={"consequences": "Ash is dead"})
    table.ash.call("post", "characters/", {"name": "Ash's heir"}, expect=201)
    table.person("eli")
    table.gm.call("post", "applications/", {"username": "eli"})
    for _ in range(2):
        apply(table, "eli")
    assert line(table.gm) == [("eli", "waiting")]


def test_it_is_a_published_turn_that_closes_the_table_whatever_its_number(table):
    body = {"title": "Moved in", "ruleset": "freeform", "first_turn": 40}
    at = f"/api/v1/campaigns/{table.gm.call('post', '/api/v1/campaigns/', body)['id']}/"
    table.stranger.call("post", f"{at}characters/", {"name": "Dee"}, expect=201)
    table.gm.publish()
    table.gm.call("post", "retcons/", {"turn": 0, "reason": "From the top."})
    apply(table, "dee")


def test_a_place_in_line_does_not_carry_a_new_sheet_past_the_gm(table):
    table.set(seats=3)
    apply(table, "dee")
    table.gm.publish()
    eli = apply(table, "eli")
    approve(table, eli)
    apply(table, "eli")
    assert line(table.gm) == [("dee", "waiting"), ("eli", "waiting")]
    apply(table, "dee", **CHEAT), apply(table, "eli", **CHEAT)
    table.set(seats=0)
    assert (cast(table)[3:], line(table.gm)) == ([], [("dee", "applied"), ("eli", "applied")])


@pytest.mark.parametrize(
    ("kind", "hidden", "sheet"),
    [
        ("item", False, {"items": ["  vorpal BLADE"]}),
        ("item", True, {"items": ["Vorpal Blade"]}),
        ("ability", False, {"sheet": {"traits": "vorpal blade"}}),
    ],
)
def test_a_sheet_with_the_gms_own_entry_needs_approval_even_at_an_open_table(make_table, kind, hidden, sheet):
    table = make_table("units", ("Ash",), open_table=True)
    define(table, "Vorpal Blade", kind, hidden=hidden)
    dee = apply(table, "dee", **sheet)
    assert "entries of your own: Vorpal Blade" in words(table.gm.open("seats/").text)
    assert "entries of your own" not in dee.open("seats/").text
    approve(table, dee)
    assert cast(table) == ["Ash", "Dee"]


def test_an_entry_defined_while_a_sheet_waits_sends_it_to_the_gm_with_its_seat_held(table):
    table.set(seats=3)
    dee = apply(table, "dee", items=["Crown"])
    apply(table, "eli")
    define(table, "Crown")
    table.set(seats=4)
    assert line(table.gm) == [("dee", "applied"), ("eli", "waiting")]
    approve(table, dee)
    assert cast(table)[3:] == ["Dee"]


def test_a_player_has_one_seat_unless_the_gm_allows_more(table):
    ash, fay = table.ash, prepared(table, "Fay")
    assert "You already play Ash" in ash.refused(403, "post", "characters/", {"name": "Twin"})
    ash.refused(403, "post", f"characters/{fay}/claim/")
    ash.call("patch", f"characters/{ash.character}/absence/", {"lend_to": "bo-player"})
    ash.refused(403, "post", "characters/", {"name": "Twin"})
    assert "Play Fay" not in table.cy.open("cast/").text
    assert "has a seat already" in table.gm.refused(400, "post", "applications/", {"username": "cy-player"})
    table.set(seats_each=2)
    table.cy.join("Twin")
    table.set(seats_each=1)
    table.gm.join("Guide").join("Mule")
    assert table.cy.act("stay", character=table.cy.character)["acts_in_turn"] == 1


def test_the_waitlist_gives_no_second_seat(table):
    table.set(seats=3, seats_each=2)
    table.ash.call("post", "characters/", {"name": "Twin"}, expect=202)
    apply(table, "dee")
    table.set(seats=4, seats_each=1)
    assert (cast(table)[3:], "have a seat already" in told(table.ash, "seat")[0]) == (["Dee"], True)


def test_approving_a_sheet_that_has_changed_shows_the_change_and_seats_nothing(table):
    table.gm.publish()
    dee = apply(table, "dee", stats={"str": 3})
    button, version = form_on(table.gm, "seats/", "Approve"), table.gm.get("applications/")["results"][0]
    apply(table, "dee", stats={"str": 4})
    apply(table, "dee", items=["Cannon"], **CHEAT)
    said = words(button.send().text)
    assert "The stat str was 3, and is now 999999999. The count of Cannon was none, and is now 1." in said
    path = f"applications/{dee.application}/approve/"
    assert "str was 3" in table.gm.refused(409, "post", path, {"version": version["version"]})
    assert cast(table)[3:] == []
    form_on(table.gm, "seats/", "Approve").send()
    assert cast(table)[3:] == ["Dee"]


@pytest.mark.parametrize(
    ("rules", "sheet"),
    [
        ("freeform", {"stats": {"Dex": 3, "str": -1}, "items": ["Rope"]}),
        ("units", {"sheet": {"Purpose": "Fetch", "traits": ["Lucky -5", "Tall -20 when applied"]}}),
        ("skirmish", {"stats": {"stealth": 2, "lockpicking": 1}, "items": ["N13", "frag", "frag"]}),
        ("icrpg", {"stats": {"int": 3, "magic": 2}, "sheet": {"type": "mage", "life_form": "elf"}}),
        ("forge", {"stats": {"military": 5, "melee: knife": 10}, "sheet": {"genotype": "rager"}}),
    ],
)
def test_changing_the_character_opens_the_sheet_as_it_was_sent(make_table, rules, sheet):
    table = make_table(rules, (), approve_characters=True)
    dee = apply(table, "dee", **sheet)
    (sent,) = dee.get("applications/")["results"]
    form_on(dee, "join/", "Send the changes").send()
    (again,) = dee.get("applications/")["results"]
    assert (again["character"], figures(again)) == ("Dee", figures(sent))


def figures(application):
    return {label: sorted(text.split(", ")) for label, text in application["sheet"].items()}
