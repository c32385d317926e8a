"""A change of seat or role says what it will do, by name, and waits for a yes."""

import pytest

from tests.games.browser_form import form_on, forms_on
from tests.games.pacing.asking import apply, cast, roles
from tests.games.table import words


def press(person, label, member):
    buttons = forms_on(person, person.open("seats/"))
    return next(
        each for each in buttons if (each.label, each.fields.get("member")) == (label, [member])
    ).send()


@pytest.mark.parametrize(
    ("by", "label", "member", "said", "role"),
    [
        (
            "gm",
            "Remove…",
            "ash-player",
            "Ash's waiting action is dropped. dee is first on the waitlist",
            None,
        ),
        ("gm", "Make a co-GM…", "ash-player", "ash-player can read every secret, past ones too", "gm"),
        ("gm", "Hand the campaign over…", "ash-player", "Only ash-player or cy-player can make you", "gm"),
        ("gm", "Step down…", "gm", "Only cy-player can make you a GM again", "player"),
        ("gm", "Make a player again…", "cy-player", "cy-player loses the settings", "player"),
        ("bo", "Leave the campaign…", "bo-player", "Bo retires", None),
    ],
)
def test_a_change_of_role_asks_first(table, by, label, member, said, role):
    table.gm.call("patch", "members/cy-player/", {"role": "gm"})
    table.set(seats=2)
    apply(table, "dee")
    table.ash.act("run")
    person, seq = getattr(table, by), table.row.seq
    asked = press(person, label, member)
    assert (said in words(asked.text), table.row.seq) == (True, seq)
    person.agree(asked)
    assert roles(table).get(member) == role


def test_retiring_asks_and_asks_again_if_more_would_be_lost_by_then(table):
    asked = form_on(table.ash, "cast/", "Retire Ash…").send()
    assert "Only a GM can bring Ash back" in words(asked.text)
    table.ash.act("run")
    again = table.ash.agree(asked)
    assert ("Ash's waiting action is dropped" in words(again.text), cast(table)[0]) == (True, "Ash")
    table.ash.agree(again)
    assert cast(table) == ["Bo", "Cy"]


def test_what_would_be_refused_is_refused_before_asking(table):
    assert "Only the GM may" in table.bo.submit("seats/members/", member="ash-player", do="remove").text
    assert "is not your character" in table.bo.submit(f"cast/{table.ash.character}/retire/").text


def test_leaving_a_private_campaign_ends_on_a_page_that_can_be_read(table):
    table.set(access="private")
    assert "You have left" in table.bo.agree(press(table.bo, "Leave the campaign…", "bo-player")).text


def test_a_button_from_an_earlier_turn_does_nothing_to_this_one(table):
    table.bo.act("run")
    passing, withdrawing = form_on(table.ash, "", "Pass"), form_on(table.bo, "", "Withdraw action")
    table.gm.publish()
    table.bo.act("jump")
    assert all("was for turn 1" in each.send().text for each in (passing, withdrawing))
    assert table.gm.get("state/now/")["acted"] == [table.bo.character]


def test_an_older_tab_saves_only_what_was_changed_in_it(table):
    absence = f"cast/{table.ash.character}/absence/"
    first, second = (form_on(table.ash, absence, "Save") for _ in range(2))
    first.send(text="keep watch")
    second.send(lent_to="bo-player")
    assert table.ash.get(f"characters/{table.ash.character}/absence/")["standing_order"] == "keep watch"
    first, second = (form_on(table.gm, "pace/", "Save the pace") for _ in range(2))
    first.send(kind="after", length="3")
    second.send(on_deadline="draft")
    schedule = table.gm.get("schedule/")
    assert (schedule["turn_seconds"], schedule["on_deadline"]) == (3 * 86400, "draft")
