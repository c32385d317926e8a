from django.db import connection
from django.test.utils import CaptureQueriesContext
from selectolax.lexbor import LexborHTMLParser

from accounts.models import User
from accounts.usernames import rename
from games.composing.new_post import NewPost
from games.writes.acting import writing
from games.writes.posts import add_post
from tests.games.table import words


def tally(person, turn=1):
    return [(each["text"], each["votes"]) for each in person.get(f"turns/{turn}/tally/")["results"]]


def box(person):
    return LexborHTMLParser(person.open().text).css_first("#tally")


def test_every_campaign_has_a_tally_and_shows_it_only_once_there_are_votes(table):
    table.gm.post("Pack:\n[ ] Rope\n[ ] Lamp")
    assert table.passer_by.get("turns/1/tally/") == {"results": []}
    assert "hidden" in box(table.ash).attrs
    table.cy.post("[X] Wait")
    table.ash.post("I think so.\n[b][X] Open the [i]gate[/i][/b]")
    table.bo.post("[list][*][color=red][x][/color] open the gate![/list]", thread="ooc")
    assert table.passer_by.get("turns/1/tally/") == {
        "results": [
            {"text": "Open the gate", "votes": 2, "voters": ["ash-player", "bo-player"]},
            {"text": "Wait", "votes": 1, "voters": ["cy-player"]},
        ]
    }
    assert "Open the gate 2 of 3 Your vote" in words(box(table.ash).html)
    assert 'id="tally" class' in table.ash.open("game/updates/").text
    table.ash.refused(404, "get", "turns/2/tally/")


def test_quoted_struck_and_folded_lines_and_a_gms_list_are_no_votes(table):
    tags = "quote", "s", "spoiler", "code"
    table.ash.post("\n".join(f"[{tag}]\n[X] In {tag}\n[/{tag}]" for tag in tags) + "\n> [X] Said\n\n[X] Mine")
    table.gm.post("[X] Left\n[X] Right")
    table.gm.post("[X] Premise", thread="premise")
    assert tally(table.gm) == [("Mine", 1)]


def test_votes_may_be_written_in_markdown(table):
    table.ash.post("> [X] Said\n**[X] Plan Fox**\n- [X] Wait\n- [X] Climb\n~~[X] Struck~~")
    table.bo.post("- [x] plan fox\n- [x] Run")
    assert tally(table.gm) == [("Plan Fox\n- Wait\n- Climb", 2), ("Run", 1)]


def test_the_tally_follows_edits_withdrawals_erasures_and_removals(table):
    ash, gm = table.ash, table.gm
    first, second, third = (ash.post(f"[X] {each}") for each in ("One", "Two", "Three"))
    table.bo.post("[X] @ash-player")
    ash.edit(first, "[X] Uno")
    assert tally(gm) == [("Three", 2)]
    ash.call("delete", f"posts/{third['id']}/")
    assert tally(gm) == [("Two", 2)]
    gm.call("post", f"posts/{second['id']}/erase/")
    assert tally(gm) == [("Uno", 2)]
    gm.call("delete", "members/bo-player/")
    assert tally(gm) == [("Uno", 1)]


def test_a_vote_for_a_user_follows_them_to_a_new_name(table):
    table.ash.post("[X] Run")
    table.bo.post("[X] ash-player")
    rename(table.ash.user, "rowan")
    assert tally(table.gm) == [("Run", 2)]


def test_a_secret_vote_counts_only_for_its_readers_and_changes_nothing_for_others(table):
    table.ash.post("[X] Run")
    table.cy.post("[X] ash-player")
    before = table.cy.get("turns/1/tally/"), box(table.cy).html
    table.ash.post("Well. [private=Bo][X] Betray Cy[/private]")
    table.bo.post("[X] Run", to=["gm"])
    assert (table.cy.get("turns/1/tally/"), box(table.cy).html) == before
    assert tally(table.bo) == tally(table.gm) == [("Betray Cy", 2), ("Run", 1)]
    assert not box(table.bo).css("button[value^=Betray]")


def test_a_vote_after_the_close_is_for_the_next_turn_and_a_retcon_undoes_votes(table):
    table.ash.post("[X] Early")
    table.gm.resolve()
    table.ash.post("[X] Late")
    table.gm.publish("Next?\n[X] Offered")
    assert (tally(table.bo), tally(table.bo, 2)) == ([("Early", 1)], [("Late", 1)])
    assert "Offered 0" in words(box(table.bo).html)
    table.ash.post("[X] Undone")
    table.gm.publish()
    table.gm.call("post", "retcons/", {"turn": 1, "reason": "No."})
    assert tally(table.bo, 2) == [("Late", 1)]


def test_a_crowd_of_voters_costs_a_page_one_query(make_table):
    table = make_table(players=("Ash",), access="public")

    def queries():
        table.ash.submit(f"game/read/?to={table.row.seq}")
        with CaptureQueriesContext(connection) as made:
            table.ash.open()
        return len(made)

    poll = table.ash.post("[poll]Tea\nAle[/poll]", character=None)
    table.ash.call("put", f"posts/{poll['id']}/poll/ballot/", {"option": "Ale"})
    usual = queries()
    users = User.objects.bulk_create(User(username=f"voter{each}") for each in range(100))
    with writing(table.id) as writer:
        for place, user in enumerate(users):
            add_post(writer, user, NewPost(f"[X] Door {place}" if place < 20 else f"[X] voter{place - 20}"))
    assert queries() == usual + 2
    assert tally(table.ash) == [(f"Door {each}", 5) for each in range(20)]
    assert "100 voters, and 12 more options" in words(box(table.ash).html)
