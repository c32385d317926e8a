import pytest

from tests.games.table import words


def test_each_reader_sees_only_their_own_part(table):
    post = table.ash.post("All. [private=bo]one[/private] [PRIVATE= “cy-PLAYER” ]two[/private]")

    def sees(person):
        return [word for word in ("All", "one", "two") if word in person.reads(post)]

    assert (sees(table.bo), sees(table.cy)) == (["All", "one"], ["All", "two"])
    assert sees(table.ash) == sees(table.gm) == ["All", "one", "two"]
    assert sees(table.stranger) == sees(table.passer_by) == ["All"]


def test_a_secret_inside_a_secret_needs_both(table):
    post = table.gm.post("[private=Ash, Bo]outer [private=Bo, Cy]inner[/private][/private]")
    assert ["inner" in each.reads(post) for each in table.players] == [False, True, False]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ({"text": "[private=Bo]the key is under the mat"}, "[/private]"),
        ({"text": "[private=Boo]x[/private]"}, "Did you mean “Bo”?"),
        ({"text": "x", "to": ["stranger"]}, "Nobody in this campaign"),
        ({"text": "x", "too": ["Bo"]}, "Did you mean “to”?"),
    ],
)
def test_a_secret_that_might_go_astray_is_refused(table, body, why):
    assert why in table.ash.refused(400, "post", "posts/", body)
    assert table.gm.posts() == []


def test_a_name_that_two_people_answer_to_is_refused(table):
    table.cy.join("BO-player")
    assert "both a member" in table.ash.refused(400, "post", "posts/", {"text": "x", "to": ["bo-player"]})


def test_a_hidden_npc_cannot_be_found_by_guessing_its_name_or_id(table):
    hidden = table.gm.add_npc("Lurker", hidden=True)

    def answers(name, character):
        return [
            table.ash.refused(400, "post", "posts/", {"text": "x", "to": [name]}).replace(name, ""),
            table.ash.refused(400, "post", "posts/", {"text": "x", "character": character}),
        ]

    assert answers("Lurker", hidden) == answers("Lurkes", hidden + 1)
    table.gm.post("Grr.", character=hidden)
    assert table.ash.posts() == []


def test_a_whisper_leaves_no_trace_for_others(table):
    post = table.ash.post("Meet me later.", to=["Bo"])
    assert [len(each.posts()) for each in (table.ash, table.bo, table.gm, table.cy)] == [1, 1, 1, 0]
    table.cy.refused(404, "get", f"posts/{post['id']}/")
    assert table.row.last_post_at is None


def test_a_quote_shows_nobody_more_than_the_original(table):
    open_post = table.gm.post("Rain. [private=Bo]poison [[1d20]][/private] [gmroll]1d20[/gmroll]")
    whisper = table.ash.post("treason", to=["Bo"])
    for post in (open_post, whisper):
        table.bo.post(table.bo.get(f"posts/{post['id']}/quote/")["text"] + " Indeed.")
    assert [words(post["html"]) for post in table.cy.posts()] == ["Rain.", "gm Rain. Indeed.", "Indeed."]
    assert "treason" in table.ash.posts()[-1]["html"]


def test_a_secret_action_shows_only_that_its_character_has_acted(karma_table):
    table = karma_table
    table.ash.act("wave")
    table.ash.post("[private][action]steal the ring[/action][/private]")
    assert table.bo.get("state/now/")["acted"] == [table.ash.character]
    table.bo.draft()
    assert "steal" not in table.bo.open("desk/").text
    post = table.bo.publish()
    assert (post["rolls"], "wave" in post["html"], "steal" in post["html"]) == ([], False, False)
    assert "steal the ring" in table.ash.reads(post)


def test_search_finds_a_post_only_by_what_the_reader_may_see(table):
    post = table.ash.post("The goblins' café. [private=Bo]A brass key.[/private]")["id"]
    assert (
        table.bo.finds("GOBLIN key") == table.bo.finds("“brass keys” cafe") == table.bo.finds("the") == [post]
    )
    assert table.cy.finds("key") == table.bo.finds('"key brass"') == table.bo.finds("goblin -key") == []
    assert table.cy.finds("goblin -key") == [post]
    assert "<mark>goblins</mark>" in table.cy.open("search/", q="goblin").text
    assert "Type a word" in table.cy.refused(400, "get", "search/", {"q": " &| \0"})
