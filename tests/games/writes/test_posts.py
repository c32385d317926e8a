import json

import pytest
from django.apps import apps

from games import limits
from games.models import Picture
from tests.games.table import words


def test_text_stays_as_typed_and_stays_text(table):
    post = table.ash.post("It's “fine” -- really...\r\n<script>alert(1)</script> & so on")
    assert words(post["html"]) == "It's “fine” -- really... <script>alert(1)</script> & so on"
    assert "<script" not in post["html"]
    assert "<br>" in post["html"]


def test_names_stay_text_on_every_page(table):
    hostile = "<img src=x onerror=1>"
    table.stranger.join(hostile).act(hostile)
    table.gm.call("patch", "", {"title": hostile})
    assert hostile not in table.gm.publish()["html"]
    table.stranger.act(hostile)
    for path in ("", "cast/", "desk/", "turns/1/", "settings/", "search/?q=onerror", "/"):
        assert hostile not in table.gm.open(path).text


def test_who_speaks(table):
    guard = table.gm.add_npc("Guard")
    assert table.ash.post("Mine.")["character"] == table.ash.character
    assert table.ash.post("Aside.", character=None)["character"] is None
    assert table.ash.post("Chat.", thread="ooc")["character"] is None
    assert table.gm.post("Halt!", character=guard)["character"] == guard
    assert table.gm.act("sleep", character=table.bo.character)["acts_in_turn"] == 1
    for other in (guard, table.bo.character):
        assert "not your character" in table.ash.refused(
            403, "post", "posts/", {"text": "x", "character": other}
        )


def test_an_action_needs_a_character_and_the_game_thread(table):
    action = "[action]run[/action]"
    assert "needs a character" in table.gm.refused(400, "post", "posts/", {"text": action})
    assert "game thread" in table.ash.refused(400, "post", "posts/", {"text": action, "thread": "ooc"})
    table.set(seats_each=2)
    table.ash.join("Ash's twin")
    assert "Choose which" in table.ash.refused(400, "post", "posts/", {"text": action})


def test_bold_is_the_action_only_where_the_campaign_says_so(table):
    speech = table.ash.post("[b]Stop![/b]")
    table.set(bold_is_action=True)
    assert table.ash.edit(speech, "[b]Stop, I say![/b]")["acts_in_turn"] is None
    assert (
        table.bo.call("post", "preview/", {"text": "So. [B]Kick the door[/B]"})["action"] == "Kick the door"
    )
    assert table.bo.post("So. [B]Kick the door[/B]")["acts_in_turn"] == 1
    assert table.gm.post("[b]Chapter two[/b]")["acts_in_turn"] is None


def test_a_mention_links_to_a_member_by_either_name(table):
    markup = table.ash.post("@BO and @cy-player and @nobody")["html"]
    assert markup.count("<a ") == 2
    assert "/accounts/users/bo-player/" in markup


def test_edits_keep_their_history(table):
    post = table.ash.post("One. [private]hush[/private]")
    table.ash.edit(post, "Two.")
    assert table.ash.edit(post, "Two.\r\n")["edited_at"]

    def versions(person):
        return [words(each["html"]) for each in person.get(f"posts/{post['id']}/history/")["results"]]

    assert versions(table.bo) == ["One.", "Two."]
    assert "hush" in versions(table.gm)[0]


def test_only_the_author_edits_and_only_the_author_or_gm_withdraws(table):
    post = table.ash.post("Mine.")
    path = f"posts/{post['id']}/"
    for other in (table.bo, table.gm, table.stranger):
        other.refused(403, "patch", path, {"text": "Ours."})
    table.bo.refused(403, "delete", path)
    table.ash.refused(403, "post", f"{path}erase/")
    assert table.gm.call("delete", path)["standing"] == "withdrawn"
    table.ash.refused(409, "patch", path, {"text": "Back."})
    table.bo.refused(404, "get", f"{path}history/")
    assert table.bo.finds("Mine") == []


def test_erasing_removes_the_words_from_every_table(karma_table):
    table = karma_table
    url = table.ash.upload()["url"]
    text = (
        f"xyzzy1 [img]{url}[/img] [roll=xyzzy2]1d6[/roll] [private]xyzzy3[/private] [action]xyzzy4[/action]"
    )
    post = table.ash.call("post", "posts/", {"text": text}, headers={"Idempotency-Key": "k"})
    table.ash.edit(post, text + " xyzzy5")
    turn = table.gm.publish()
    assert "xyzzy4" in turn["html"]

    erased = table.gm.call("post", f"posts/{post['id']}/erase/")
    rows = [list(model.objects.values()) for model in apps.get_app_config("games").get_models()]
    assert "xyzzy" not in json.dumps(rows, default=str)
    assert not Picture.objects.exists()
    assert words(erased["html"]).startswith("A moderator erased")
    assert erased["rolls"][0]["total"] == post["rolls"][0]["total"]
    assert "Ash [erased]" in table.bo.reads(turn)


def test_the_admin_reads_a_reported_post_as_its_reporter_could_and_erases_it(table):
    table.set(access="private")
    url = table.ash.upload()["url"]
    post = table.ash.post(f"Rude. [private=Bo]Ruder. [img]{url}[/img][/private] [private=Cy]Kind.[/private]")
    admin = table.stranger
    admin.open("/reports/", expect=403)
    admin.user.is_staff = True
    admin.user.save()
    admin.open(url, expect=404)
    table.bo.submit(f"posts/{post['id']}/report/", text="Not nice")
    table.ash.call("delete", f"posts/{post['id']}/")
    page = admin.open("/reports/")
    assert [text in page.text for text in ("Not nice", "Ruder.", "Kind.")] == [True, True, False]
    admin.open(expect=404)
    done = admin.submit(f"/reports/{page.context['reports'][0].report.pk}/", erase="")
    assert "No posts have been reported" in done.text
    assert table.gm.see(post)["standing"] == "erased"


def test_the_longest_post_is_taken_whole_and_can_be_found(table):
    text = " ".join(f"wörd{number}" for number in range(40_000))[: limits.POST_CHARACTERS - 5] + " last"
    post = table.ash.post(text)
    assert words(post["html"]) == " ".join(text.split())
    assert table.bo.finds("last word7") == [post["id"]]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("x" * (limits.POST_CHARACTERS + 1), "200,000"),
        ("[quote]" * 41 + "x" + "[/quote]" * 41, "40"),
        ("[[1001d6]]", "1,000"),
        ("[[1d6]]" * 101, "100 rolls"),
        ("[[1000d6]]" * 3, "2,000 dice"),
        ("[private]x[/private]" * 101, "100 private"),
        ("[action]" + "x" * 5001, "5,000"),
        (" \r\n\ufeff", "empty"),
    ],
    ids=lambda value: value[:12],
)
def test_past_a_limit_comes_a_refusal_that_states_it(table, text, why):
    assert why in table.ash.refused(400, "post", "posts/", {"text": text})


def test_posting_too_fast_is_refused_with_the_text_kept(table, settings):
    settings.RATE_LIMITS = {"post": "1/minute"}
    table.ash.post("One.")
    assert "too fast" in table.ash.refused(429, "post", "posts/", {"text": "Two."})
    assert "Three.</textarea>" in table.ash.submit("game/write/", expect=429, text="Three.").text
    assert table.bo.post("Mine.")["id"]


def test_my_data_has_every_version_of_my_posts_and_nobody_elses(table):
    table.ash.edit(table.ash.post("First [private]mine[/private]"), "Second")
    table.bo.post("Not Ash's")
    response = table.ash.browser.post("/accounts/data/download/")
    data = json.loads(response.getvalue())
    assert [each["text"] for post in data["posts"] for each in post["versions"]] == [
        "First [private]mine[/private]",
        "Second",
    ]
    assert data["campaigns"][0]["characters"][0]["name"] == "Ash"
