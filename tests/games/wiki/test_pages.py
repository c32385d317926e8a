import pytest

from games.models import Prose
from games.reads.reports import open_reports
from tests.games.archives.moving import exported, exported_for, imported, table_at, verified
from tests.games.browser_form import form_on
from tests.games.table import words

ASH, BO = "ash-player", "bo-player"


def reads(person, path):
    return words(person.get(path)["html"])


def titles(person, **query):
    return [each["title"] for each in person.get("pages/", **query)["results"]]


def versions(person, path):
    return [words(each["html"]) for each in person.get(path + "history/")["results"]]


def headlines(person):
    return words(person.open("/notices/").text)


def test_a_page_is_revealed_to_some_and_then_to_all_without_its_drafts_or_notes(table, write):
    gm, ash, bo = table.gm, table.ash, table.bo
    path = write("The Baron", "He is the killer.", audience=[])
    gm.call("patch", path, {"text": "A kind man. [note]Killer.[/note] [private=Bo]Your uncle.[/private]"})
    ash.refused(404, "get", path)
    assert (titles(ash), ash.finds("baron"), titles(gm, q="baron")) == ([], [], ["The Baron"])

    assert gm.call("post", path + "reveal/", {"audience": [ASH]})["audience"] == [ASH]
    bo.refused(404, "get", path)
    assert versions(ash, path) == ["A kind man."]
    assert "The GM has shown you the page “The Baron”." in headlines(ash)
    assert "Baron" not in headlines(bo)

    gm.call("post", path + "reveal/")
    assert reads(table.passer_by, path) == "A kind man."
    assert reads(bo, path) == "A kind man. Private to Bo Your uncle."
    assert versions(ash, path) == ["A kind man."]
    assert versions(gm, path)[0] == "He is the killer."
    [found] = bo.get("search/", q="uncle")["results"]
    assert f"pages/{found['page']}/" == path
    assert bo.open(f"posts/{found['id']}/").request["PATH_INFO"].endswith(path)
    assert ash.finds("uncle") == ash.finds("killer") == []

    gm.call("patch", path, {"audience": []})
    assert (titles(bo), bo.finds("kind"), bo.reads(found)) == ([], [], "This post was withdrawn.")
    assert b"kind man" not in exported_for(bo)


def test_a_part_is_revealed_by_itself(table, write):
    gm, ash, bo = table.gm, table.ash, table.bo
    path = write(
        text="A well. [note]It is deep. [private=Cy]You fell in.[/private][/note] [note]Gold.[/note]"
    )
    deep, _ = gm.get(path)["parts"]
    assert ash.get(path)["parts"] == []
    ash.refused(403, "post", path + "reveal/", {"part": deep["id"]})

    wider, gold = gm.call("post", path + "reveal/", {"part": deep["id"], "audience": [ASH]})["parts"]
    assert (wider["audience"], gold["audience"]) == ([ASH], [])
    assert "It is deep." in reads(ash, path)
    assert versions(bo, path) == ["A well."]
    gm.refused(409, "post", path + "reveal/", {"part": deep["id"]})

    form_on(gm, f"{path}reveal/{wider['id']}/", "Reveal it").send(who="everyone")
    assert reads(bo, path) == "A well. It is deep."
    assert "You fell in." in reads(table.cy, path)
    assert "shown you more of the page" in headlines(bo)


def test_words_that_are_moved_into_a_secret_leave_the_history_across_a_change_of_readers(table, write):
    path = write(text="The mayor poisoned it.", audience=[ASH])
    table.gm.call("patch", path, {"text": "Foul. [note]The mayor poisoned it.[/note]", "audience": None})
    assert versions(table.ash, path) == ["Foul."]


def test_a_player_edits_where_allowed_and_neither_reads_nor_loses_a_secret(table, write):
    gm, ash = table.gm, table.ash
    path = write(text="An inn.[note]Thieves.[/note]\nA mill.[private=Bo]Yours.[/private]")
    ash.refused(403, "patch", path, {"text": "Mine."})
    ash.refused(403, "post", "pages/", {"title": "Mine", "text": ""})
    page = gm.call("patch", path, {"players_edit": True})
    table.stranger.refused(403, "patch", path, {"text": "Mine."})
    ash.refused(403, "patch", path, {"audience": [ASH]})
    gm.refused(403, "patch", f"posts/{page['post']}/", {"text": "Round the back."})

    form, before = form_on(ash, path + "edit/", "Save"), ash.get(path)
    assert before["text"] == "An inn.\nA mill."
    gm.call("patch", path, {"text": page["text"].replace("Thieves", "Smugglers")})
    assert ash.get(path) == before
    form.send(text="A ford.\nAn inn.\nA ruined mill.")
    assert gm.get(path)["text"] == (
        "A ford.\nAn inn.[note]Smugglers.[/note]\nA ruined mill.[private=Bo]Yours.[/private]"
    )
    assert "Yours." in reads(table.bo, path)
    assert [each["author"] for each in ash.get(path + "history/")["results"]] == ["gm", ASH]
    ash.refused(409, "patch", path, {"text": "Stale.", "version": before["version"]})


def test_no_gap_shows_an_editor_where_a_secret_is(table, write):
    path = write(text="One.\n\n[note]Hush.[/note]\n\nTwo. [note]Hush.[/note] Three.", players_edit=True)
    assert table.ash.get(path)["text"] == "One.\n\nTwo. Three."


def test_pages_link_to_each_other_by_name_beside_markdown(table, write):
    road = table.url(write())
    page = table.ash.get(
        write("Ford", "**On the Salt Road.** [[salt road|The way]], not `Salt Road` or [[Elsewhere]].")
    )
    assert page["html"].count(f'href="{road}"') == 2
    assert words(page["html"]) == "On the Salt Road . The way , not Salt Road or Elsewhere."


def test_a_page_refuses_what_it_cannot_hold(table, write):
    write()
    for body, why in (
        ({"title": "the salt road"}, "already a page"),
        ({"text": "[[1d6]] wolves"}, "rolls no dice"),
        ({"text": "[privte]x[/privte]"}, "looks like a secret"),
        ({"audience": ["ash-playr"]}, "Did you mean"),
    ):
        assert why in table.gm.refused(400, "post", "pages/", {"title": "New", "text": ""} | body)
    assert titles(table.gm) == ["The Salt Road"]


def test_a_name_in_a_post_is_a_link_only_for_those_who_know_of_it(table, write):
    gm, ash = table.gm, table.ash
    post = ash.post("Ash and Bo seek the Salt Road, the Vault and Mordant.")
    road, vault = write(), write("Vault", audience=[BO])
    mordant = f"cast/{gm.add_npc('Mordant', hidden=True)}/"
    gm.call("patch", road, {"title": "Old Way"})

    def links(person):
        page = person.open().text
        sheets = [f"cast/{each.character}/" for each in (ash, table.bo)]
        return [
            each for each in (road, vault, mordant, *sheets) if f'href="{table.url(each)}">' in prose(page)
        ]

    def prose(page):
        return page.partition('<div class="prose" dir="auto">Ash and')[2].partition("</div>")[0]

    sheet = f"cast/{table.bo.character}/"
    assert links(ash) == [road, sheet]
    assert links(table.bo) == [road, vault, sheet]
    assert links(gm) == [road, vault, mordant, sheet]
    assert road in ash.see(post)["html"]
    assert vault not in ash.see(post)["html"]


def test_pages_outlast_a_retcon_an_import_and_a_fork_and_stay_out_of_the_state(table, write):
    gm, ash = table.gm, table.ash
    gm.publish()
    gm.publish()
    picture = gm.upload()["url"]
    path = write(text=f"East. [img]{picture}[/img][private=Ash]Home.[/private][note]Bandits.[/note]")
    write("Plans", "Doom.", audience=[])
    assert "East" not in table.row.state_json + table.row.wiki_json
    gm.call("post", "retcons/", {"turn": 1, "reason": "No."})
    assert reads(ash, path) == "East. Private to Ash Home."

    copy = imported(table)
    assert reads(copy.gm, path) == reads(gm, path)
    assert titles(copy.person("stranger")) == ["The Salt Road"]
    for maker, has in ((gm, ["The Salt Road", "Plans"]), (ash, ["The Salt Road"])):
        fork = table_at(table, maker.call("post", "fork/")["id"], maker.name)
        assert titles(fork.gm) == has
        page = fork.gm.get(f"pages/{fork.gm.get('pages/')['results'][0]['id']}/")
        assert page["text"] == maker.get(path)["text"]
        assert f"/campaigns/{fork.id}/pictures/" in page["html"]
        assert [len(each["audience"]) for each in page["parts"]] == ([1, 0] if maker is gm else [1])


def test_deleting_asks_first_and_erasing_takes_every_version(table, write):
    gm, path = table.gm, write(text="Slander.", audience=[ASH])
    post = gm.call("post", path + "reveal/")["post"]
    gm.call("post", f"posts/{post}/erase/")
    assert not Prose.objects.filter(campaign=table.id, text__contains="Slander")
    gm.refused(404, "get", path)
    assert verified(exported(table))

    asked = gm.submit(write() + "delete/")
    assert titles(gm) == ["The Salt Road"]
    gm.agree(asked)
    assert titles(gm) == []


def test_a_full_post_gives_way_to_a_new_one(table, write, monkeypatch):
    monkeypatch.setattr("games.limits.EDITS_PER_POST", 1)
    path = write(text="One.")
    posts = [table.gm.call("patch", path, {"text": each})["post"] for each in ("Two.", "Three.")]
    assert posts[0] != posts[1]
    assert versions(table.ash, path) == ["One.", "Two.", "Three."]


def test_a_version_is_restored_after_asking_and_keeps_what_its_restorer_cannot_see(table, write):
    path = write(text="First.", players_edit=True)
    table.gm.call("patch", path, {"text": "Second. [note]Kept.[/note]"})
    form = form_on(table.ash, path + "history/", "Restore…")
    assert "has not let you" in table.stranger.submit(form.url).text
    asked = form.send()
    assert table.ash.get(path)["text"] == "Second."
    assert "Version 1 is restored." in table.ash.agree(asked).text
    assert table.ash.get(path)["text"] == "First."
    assert "[note]Kept.[/note]" in table.gm.get(path)["text"]
    assert "no longer in the history" in table.ash.submit(path + "restore/x/").text


@pytest.mark.parametrize("editor", ["gm", "bo"])
def test_a_removed_member_is_shown_no_later_version_of_a_handout(table, write, editor):
    text = "Old. [private=Ash]Yours.[/private]"
    path = write(text=text, audience=["ash-player", "bo-player"], players_edit=True)
    table.gm.call("delete", "members/ash-player/")
    editor = getattr(table, editor)
    editor.call("patch", path, {"text": editor.get(path)["text"].replace("Old", "Fresh")})
    table.ash.refused(404, "get", path)
    assert (table.ash.finds("fresh"), table.ash.finds("yours")) == ([], [])
    assert table.bo.get(path)["text"] == "Fresh."
    assert "Yours." in table.gm.get(path)["text"]


@pytest.mark.parametrize("name", ["Ash", "ash-player"])
def test_a_removed_member_is_shown_no_later_version_of_a_private_part(table, write, name):
    path = write(text=f"Open. [private={name}, Bo]Old.[/private]")
    table.gm.call("delete", "members/ash-player/")
    for _ in range(2):
        table.gm.call("patch", path, {"text": table.gm.get(path)["text"].replace("Old", "Fresh Old")})
        assert (table.ash.get(path)["text"], table.ash.finds("fresh")) == ("Open.", [])
        assert "Fresh" in table.bo.get(path)["html"]


def test_a_download_has_the_versions_that_its_user_saved_and_their_ballots(table, write):
    ash, about = table.ash, f"characters/{table.ash.character}/about/"
    ash.call("patch", write(players_edit=True), {"text": "It runs west."})
    ash.call("patch", about, {"story": "Born at sea."})
    poll = table.gm.post("[poll]Tea\nAle[/poll]")
    ash.call("put", f"posts/{poll['id']}/poll/ballot/", {"option": "Ale"})
    table.set(access="private")
    table.gm.call("delete", "members/ash-player/")
    table.gm.call("patch", about, {"story": "A traitor."})
    assert "could still read" in table.gm.refused(400, "patch", about, {"notes": "Good riddance."})
    data = ash.open("/accounts/data/download/").json()
    assert [each["text"] for post in data["posts"] for each in post["versions"]] == [
        "It runs west.",
        "Born at sea.",
    ]
    assert data["poll_ballots"] == [{"campaign": table.id, "post": poll["id"], "option": "Ale"}]


def test_a_search_names_first_the_pages_whose_titles_match(table, write):
    write("The Salt Road")
    write("Salt Mine", audience=[])
    found = [each.open("search/", q="salt").context["pages"] for each in (table.gm, table.ash)]
    assert [[page.title for page in each] for each in found] == [
        ["Salt Mine", "The Salt Road"],
        ["The Salt Road"],
    ]


def test_a_report_of_a_page_names_whoever_wrote_the_reported_version(table, write):
    path = write(players_edit=True)
    post = table.ash.call("patch", path, {"text": "Rude."})["post"]
    table.bo.call("post", f"posts/{post}/report/", {"reason": "It is rude."})
    table.gm.call("patch", path, {"text": "Polite."})
    assert [each.author.name for each in open_reports()] == [ASH]
