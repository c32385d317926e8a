import pytest
from selectolax.lexbor import LexborHTMLParser

from games.models import Notice
from tests.games.browser_form import form_on
from tests.games.table import words


def shown(response):
    return [words(post.html) for post in response.context["page"].posts]


@pytest.fixture
def long_thread(table):
    table.ids = [table.players[number % 2].post(str(number))["id"] for number in range(60)]
    return table


def test_pages_run_both_ways_without_a_gap(long_thread):
    table, numbers = long_thread, [str(number) for number in range(60)]
    assert shown(table.cy.open()) == numbers[35:]
    assert f"before={table.ids[35]}" in table.cy.open().text
    assert shown(table.cy.open(before=table.ids[35])) == numbers[10:35]
    first = table.cy.open(**{"from": 0})
    assert shown(first) == numbers[:25]
    assert f"from={table.ids[24] + 1}" in first.text
    assert shown(table.cy.open(character=table.bo.character)) == numbers[11::2]


def test_publishing_leads_to_the_turn_whether_or_not_it_has_been_told_yet(table):
    def places():
        return [each.tag for each in LexborHTMLParser(table.gm.open().text).css("#turn-1")]

    assert places() == ["span"]
    table.ash.act("jump")
    table.gm.submit("desk/", do="close", turn=1)
    table.work()
    assert form_on(table.gm, "desk/", "Publish").send().redirect_chain[-1][0].endswith("/#turn-1")
    table.work()
    assert places() == ["header"]


def test_a_permalink_and_the_first_unread_open_the_right_page(long_thread):
    table = long_thread
    assert shown(table.cy.open("game/unread/"))[0] == "0"
    assert shown(table.cy.open("game/unread/"))[0] == "25"
    assert shown(table.cy.open(f"posts/{table.ids[3]}/"))[0] == "3"
    assert table.cy.open("game/unread/").redirect_chain[-1][0].endswith(f"#post-{table.ids[50]}")


def test_the_api_lists_every_post_by_following_next(table, monkeypatch):
    monkeypatch.setattr("games.api.endpoint.PAGE_SIZE", 2)
    ids, listed, url = [table.ash.post("Again.")["id"] for _ in range(5)], [], "posts/"
    while url:
        page = table.bo.call("get", url)
        listed, url = listed + [post["id"] for post in page["results"]], page["next"]
    assert listed == ids


def test_any_past_turn_opens_with_the_state_as_it_was(karma_table):
    table = karma_table
    assert "No turn has been published" in table.ash.open("turns/").text
    table.ash.act("dig")
    table.gm.publish("One.")
    table.set(open_table=True)
    table.stranger.join("Dee")
    table.ash.act("dig on")
    second = table.ash.posts(turn=2)[0]
    table.gm.publish("Two.")
    then, now = (words(table.passer_by.open(path).text) for path in ("turns/1/", "turns/"))
    assert ("ash-player −1 " in then, "Dee" in then) == (True, False)
    assert ("ash-player −2 " in now, "Dee" in now) == (True, True)
    assert "has not been published" in table.ash.refused(404, "get", "state/", {"turn": 3})
    assert table.ash.open("jump/", turn=2).redirect_chain[-1][0].endswith(f"#post-{second['id']}")


def test_the_front_page_says_what_waits_and_filters_the_rest(table):
    table.stranger.call("post", "/api/v1/campaigns/", {"title": "Other", "ruleset": "karma"})
    table.set(status="active")

    def listed(**query):
        return [each.reader.state.title for each in table.passer_by.open("/", **query).context["listed"]]

    assert listed() == ["Other", "The Salt Road"]
    assert listed(status="recruiting") == listed(ruleset="karma") == ["Other"]
    assert "waits for Ash" in table.ash.open("/").text
    for player in table.players:
        player.act("go on")
    assert "up to date" in table.ash.open("/").text
    assert "ready to be posted" in table.gm.open("/").text


def test_pages_send_a_strict_content_security_policy(table):
    policy = table.ash.open()["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy


def test_reading_a_turn_in_the_thread_marks_its_notice_as_read(table):
    table.gm.publish()
    table.gm.post("Well, @Ash?")
    table.ash.open()
    unread = Notice.objects.filter(is_read=False).order_by("pk").values_list("user__username", "kind")
    assert list(unread) == [("bo-player", "turn"), ("cy-player", "turn"), ("ash-player", "mention")]
