"""A reading becomes a move only when the GM accepts it, as it was shown, and as secret as its words."""

import re
from datetime import timedelta

import pytest
from selectolax.lexbor import LexborHTMLParser

from engine.events.turn import ActionTaken
from engine.reading.composer import understand
from engine.reading.prose.readings import Reading, Readings
from engine.refusal import Refusal
from games.composing import kept_readings, readings
from games.models import Event, TalkPost
from games.pacing import misses
from games.reads.reader import reader_of
from games.store.logged_events import read_events
from tests.games.browser_form import form_on, forms_on
from tests.games.desk_page import fields_on, press, text_of, unsent
from tests.games.table import words


@pytest.fixture
def reads(monkeypatch):
    """A reader that knows two verbs, so that these tests are of the desk alone. Gives the texts it read."""
    texts = []

    def read(state, by, character, text):
        texts.append(text)
        if found := re.search(r"(wallops|eyes) the +(\w+)", text):
            typed = understand(state, by, character, f"attack {found[2]}")
            if typed.move:
                reading = Reading(typed.text, f"Attack {found[2]}", typed.odds, marks=(found.span(),))
                return Readings((reading, Reading()), sure=found[1] == "wallops")
        return Readings((Reading(),))

    def read_npcs(state, text):
        named = ((each, re.search(rf"{each.name} [^.]*", text)) for each in state.cast() if each.is_npc)
        return {npc.id: read(state, state.gms()[0], npc.id, found[0]) for npc, found in named if found}

    for module in kept_readings, readings:
        monkeypatch.setattr(module, "read_prose", read)
    monkeypatch.setattr(kept_readings, "read_npc_prose", read_npcs)
    monkeypatch.setattr(kept_readings, "READING_SECONDS", 1e9)
    kept_readings._kept_for.cache_clear()
    yield texts
    kept_readings._kept_for.cache_clear()


@pytest.fixture
def table(make_table, reads):
    table = make_table("icrpg")
    table.skeleton, table.troll = table.gm.add_npc("Skeleton"), table.gm.add_npc("Troll")
    return table


def button(table, start):
    return next(each for each in forms_on(table.gm, table.gm.open("desk/")) if each.label.startswith(start))


def offered(table):
    return [text_of(each) for each in LexborHTMLParser(table.gm.open("desk/").text).css(".desk-reading")]


def targets(table):
    """Of each action, by the name of its character. Free text has None."""
    state = table.row.state
    return {
        state.characters[key].name: each.move and state.characters[each.move.arguments["target"]].name
        for key, each in state.actions.items()
    }


def taken(table):
    events = (each.body.event for each in read_events(Event.objects.filter(campaign_id=table.id)))
    return [each.action for each in events if isinstance(each, ActionTaken)]


@pytest.mark.parametrize("is_closed", [False, True])
def test_one_press_accepts_the_sure_readings_of_free_text_pastes_and_posts(table, is_closed):
    table.gm.call("post", "pasted-sheets/", {"text": "Name: Di"})
    table.ash.act("Ash wallops the Skeleton")
    table.bo.post("It is cold. Bo wallops the Troll! The torch gutters.")
    table.gm.call("post", "pasted-actions/", {"text": "Cy: eyes the Troll\nDi: wallops the Troll"})
    before = {"Ash": None, "Cy": None, "Di": None}
    if is_closed:
        table.gm.draft()
    assert targets(table) == before
    button(table, "Accept the 3 sure readings").send()
    assert targets(table) == {"Ash": "Skeleton", "Bo": "Troll", "Cy": None, "Di": "Troll"}
    assert "Nobody is missing" in words(table.gm.open("desk/").text)
    button(table, "Undo them all").send()
    assert targets(table) == before
    assert [each.entered for each in table.row.state.actions.values()] == [False, True, True]
    button(table, "Accept the 3").send()
    button(table, "Attack Troll").send()
    assert targets(table)["Cy"] == "Troll"
    assert "It is cold. Bo wallops the Troll!" in words(table.gm.open("desk/").text)
    told = LexborHTMLParser(table.gm.publish()["html"])
    assert [each.move.name for each in taken(table)] == ["attack"] * 4
    marks = {text_of(e.css_first("b")): text_of(e.css_first(".tag")) for e in told.css(".deed-head")}
    read, entered = "the GM's reading of the post", "entered by the GM"
    assert marks == {"Ash": read, "Bo": read, "Cy": entered, "Di": entered}


def test_a_turn_that_nobody_looked_at_runs_no_reading(table):
    table.ash.act("Ash wallops the Skeleton")
    table.bo.post("Bo wallops the Troll.")
    assert len(offered(table)) == 3
    table.gm.publish()
    assert [each.move for each in taken(table)] == [None]


def test_accept_all_takes_only_what_the_page_showed(table):
    table.ash.act("Ash wallops the Skeleton")
    post = table.bo.post("Bo wallops the Skeleton.")
    stale, second_tab = button(table, "Accept the 2"), button(table, "Accept the 2")
    table.bo.edit(post, "Bo wallops the Troll.")
    table.cy.act("Cy wallops the Troll")
    assert "Left alone: 1 reading that" in words(stale.send().text)
    seq = table.row.seq
    stale.send()
    assert "Left alone: 2 readings" in words(second_tab.send().text)
    assert targets(table) == {"Ash": "Skeleton", "Cy": None}
    assert table.row.seq == seq


def test_accepting_and_undoing_keep_the_ruling_and_the_narration(table):
    table.ash.act("Ash wallops the Skeleton")
    table.bo.post("Bo wallops the Troll.")
    table.gm.draft()
    ash, bo = table.ash.character, table.bo.character
    button(table, "Bo").send()
    typed = {f"r{ash}-0-verdict": "fails", f"r{bo}-0-consequences": "gains Rope", f"text-{ash}": "Clang."}
    # Rows that have a ruling are left out of it, even one typed on the same page.
    button(table, "Accept the 2").send(**typed)
    assert targets(table) == {"Ash": None}
    for label in "Attack Skeleton", "Attack Troll":
        button(table, label).send()
    assert targets(table) == {"Ash": "Skeleton", "Bo": "Troll"}
    assert typed.items() <= fields_on(table.gm).items()
    button(table, "Undo them all").send()
    assert typed.items() <= fields_on(table.gm).items()
    assert not unsent(table.gm)


@pytest.mark.parametrize(("undoes", "missed"), [(False, 0), (True, 1)])
def test_a_post_accepted_after_closing_is_no_missed_turn(table, monkeypatch, undoes, missed):
    monkeypatch.setattr(misses, "FAIR_TIME", timedelta(0))
    table.bo.post("Bo climbs the wall.")
    table.gm.draft()
    button(table, "Take it as free text").send()
    if undoes:
        button(table, "Undo").send()
    table.gm.publish()
    assert [table.row.state.seat(each.character).missed for each in (table.bo, table.cy)] == [missed, 1]


@pytest.mark.parametrize("label", ["Accept the sure", "Take it as free text"])
@pytest.mark.parametrize(
    ("text", "more"),
    [
        ("Bo smiles, [private]and wallops the Troll, quibbling.[/private]", {}),
        ("Bo wallops the Troll, quibbling.", {"to": ["GM"]}),
    ],
)
def test_an_action_from_secret_words_is_as_secret(table, label, text, more):
    table.bo.post(text, **more)
    button(table, label).send()
    action = table.row.state.actions[table.bo.character]
    assert table.row.state.viewer(action.payer).sees(action.audience)
    assert reader_of(table.ash.user, table.id).state.actions == {action.character: action.sealed()}
    post = table.gm.publish()
    assert "quibbling" not in table.ash.reads(post) + table.ash.open("").text + str(table.ash.get("events/"))


def test_a_post_that_is_just_talk_or_left_to_the_gm_is_never_sure(table):
    post = table.ash.post("Ash wallops the Troll.")
    TalkPost.objects.create(campaign_id=table.id, post=post["id"])
    table.bo.post("Bo wallops the Troll.", action="")
    table.cy.post("Cy wallops the Troll.")
    rows = table.gm.get("turns/1/readings/")["open"]
    assert {each["text"][:2]: each["sure"] for each in rows} == {"As": False, "Bo": False, "Cy": True}


def test_words_are_read_and_accepted_with_only_their_players_knowledge(table):
    table.gm.add_npc("Lurker", hidden=True)
    table.gm.call("post", "pasted-sheets/", {"text": "Name: Di"})
    table.ash.post("Ash wallops the Lurker.")
    table.gm.call("post", "pasted-actions/", {"text": "Bo: wallops the Lurker\nDi: wallops the Lurker"})
    rows = table.gm.get("turns/1/readings/")["open"]
    assert [each["readings"] for each in rows] == [[], [], []]
    chosen = [
        {"character": each["character"], "key": each["key"], "action": "attack Lurker"} for each in rows
    ]
    answer = table.gm.call("post", "turns/1/readings/accept/", {"rows": chosen})
    assert not answer["keys"]
    assert len(answer["refusals"]) == 3


def test_a_post_is_not_sure_once_another_follows_it_and_is_not_offered_if_it_came_after_closing(table):
    table.ash.post("Ash wallops the Troll.")
    table.ash.post("No, wait.")
    table.gm.draft()
    table.bo.post("Bo wallops the Troll.")
    (row,) = table.gm.get("turns/1/readings/")["open"]
    assert (row["text"], row["sure"]) == ("Ash wallops the Troll.", False)
    assert "Later: No, wait." in words(table.gm.open("desk/").text)


def test_the_desk_opens_though_the_reader_refuses(table, monkeypatch):
    def refuse(*_):
        raise Refusal("No.")

    monkeypatch.setattr(kept_readings, "read_npc_prose", refuse)
    page = form_on(table.gm, "desk/", "Read it").send(npc_deeds="The Troll roars.")
    assert "No NPC makes a move in this" in page.text


def test_only_a_gm_gets_readings(table):
    table.set(open_turns=True)
    table.ash.act("Ash wallops the Skeleton")
    (row,) = table.gm.get("turns/1/readings/")["open"]
    token = button(table, "Accept the sure").fields["do"]
    assert "desk-reading" not in table.bo.open("desk/").text
    table.bo.submit("desk/", 403, do=token, turn=1)
    table.bo.refused(403, "get", "turns/1/readings/")
    table.bo.refused(403, "post", "npc-readings/", {"text": "The Troll wallops the Ash."})
    chosen = {"rows": [{"character": row["character"], "key": row["key"], "action": "attack Skeleton"}]}
    table.bo.refused(403, "post", "turns/1/readings/accept/", chosen)
    assert targets(table) == {"Ash": None}
    table.gm.call("post", "turns/1/readings/accept/", chosen)
    assert targets(table) == {"Ash": "Skeleton"}
    table.gm.call("post", "turns/1/readings/undo/", {"rows": table.gm.get("turns/1/readings/")["accepted"]})
    assert targets(table) == {"Ash": None}


def test_a_typed_move_has_no_reading_to_undo(table):
    table.gm.call("post", "pasted-actions/", {"text": "Ash: attack Troll\nTroll: attack Ash\nBo: pass"})
    assert table.gm.get("turns/1/readings/") == {"open": [], "accepted": [], "unread": []}


def test_in_free_play_a_reading_is_accepted_and_what_was_typed_stays(table):
    table.gm.call("patch", "scenes/0/", {"free_play": True})
    table.ash.act("Ash wallops the Skeleton")
    button(table, "Attack Skeleton").send(text="Bones fly.")
    assert targets(table) == {"Ash": "Skeleton"}
    page = form_on(table.gm, "desk/", "Resolve now").send()
    assert "no longer waits" not in page.text
    assert "Bones fly." in table.ash.reads(table.ash.posts()[-1])


def test_the_gms_prose_gives_npcs_only_their_moves(table):
    prose = "The Troll wallops the Ash, quibbling. Skeleton wallops the Bo."
    form_on(table.gm, "desk/", "Read it").send(npc_deeds=prose)
    assert targets(table) == {}
    assert [each["sure"] for each in table.gm.call("post", "npc-readings/", {"text": prose})["results"]] == [
        True
    ] * 2
    older_tab = button(table, "Give the 2 sure moves")
    button(table, "Give the 2 sure moves").send()
    assert targets(table) == {"Skeleton": "Bo", "Troll": "Ash"}
    table.gm.call("put", f"characters/{table.troll}/npc-action/", {"text": "attack Cy"})
    older_tab.send()
    assert targets(table) == {"Skeleton": "Bo", "Troll": "Cy"}
    assert "quibbling" not in table.gm.publish()["html"] + table.gm.open("desk/").text


def test_words_are_read_again_only_when_the_game_has_changed(table, reads):
    table.ash.act("Ash wallops the Skeleton")
    table.bo.post("Bo wallops the Troll.")
    reads.clear()
    table.gm.open("desk/")
    table.cy.act("attack Troll")
    table.gm.draft()
    press(table.gm, text="Dusk.")
    assert len(reads) == 2
    table.gm.add_npc("Rat")
    table.gm.open("desk/")
    assert len(reads) == 4


def test_a_turn_too_large_to_read_at_once_is_read_over_several_drawings(table, monkeypatch):
    monkeypatch.setattr(kept_readings, "READING_SECONDS", 0)
    for player in table.players:
        player.act("wallops the Troll")
    assert "2 still to be read" in table.gm.open("desk/").text
    two = button(table, "Accept the 2 sure")
    # The press may reach a process that has read nothing.
    kept_readings._kept_for.cache_clear()
    assert "still to be read" not in two.send().text
    assert targets(table) == {"Ash": "Troll", "Bo": "Troll", "Cy": None}


def test_the_api_reads_a_large_turn_a_part_at_a_time_too(table, monkeypatch):
    monkeypatch.setattr(kept_readings, "READING_SECONDS", 0)
    for player in table.players:
        player.post("I wallops the Troll.")
    answers = [table.gm.get("turns/1/readings/") for _ in table.players]
    assert [len(each["unread"]) for each in answers] == [2, 1, 0]
    assert [sum(row["sure"] for row in each["open"]) for each in answers] == [1, 2, 3]


def test_accepting_posts_reads_none_of_them_while_the_campaign_is_locked(table, reads):
    for player in table.players:
        player.post("I wallops the Troll.")
    rows = table.gm.get("turns/1/readings/")["open"]
    table.cy.post("No, wait.")
    kept_readings._kept_for.cache_clear()
    reads.clear()
    chosen = [{"character": each["character"], "key": each["key"], "action": "attack Troll"} for each in rows]
    table.gm.call("post", "turns/1/readings/accept/", {"rows": chosen})
    assert (targets(table), reads) == ({"Ash": "Troll", "Bo": "Troll"}, [])


def test_a_move_to_accept_is_no_longer_than_an_action(table):
    table.ash.act("Ash wallops the Troll")
    (row,) = table.gm.get("turns/1/readings/")["open"]
    chosen = {"character": row["character"], "key": row["key"], "action": "attack Troll " + "x" * 5000}
    answer = table.gm.call("post", "turns/1/readings/accept/", {"rows": [chosen]})
    assert "5,000" in answer["refusals"][str(row["character"])]


@pytest.mark.parametrize("more", [{}, {"action": ""}])
@pytest.mark.parametrize("text", ["Ash runs away.", "Ash smiles. [private]Ash runs away.[/private]"])
def test_an_accepted_reading_does_not_outlast_the_words_that_the_gm_read(table, more, text):
    post = table.ash.post("Ash wallops the Troll.", **more)
    button(table, "Attack Troll").send()
    table.ash.edit(post, text)
    assert targets(table) == {"Ash": None}
    (row,) = table.gm.get("turns/1/readings/")["open"]
    assert row["text"].endswith("Ash runs away.")
