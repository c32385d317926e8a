from urllib.parse import urlsplit

import pytest
from django.http import QueryDict
from selectolax.lexbor import LexborHTMLParser

from games.models import Campaign
from tests.engine.documented import blocks
from tests.games.table import words

SHEETS = "Dee\nHP: 7/10\nClass: Dwarf\nShe has never seen the sea.\n\nOgre (NPC)\nHP: 9/9\nIt fears mice."


def previewed(person, path, **fields):
    """Returns the preview, and its form as the button that confirms would send it."""
    page = person.submit(path, **fields)
    form = QueryDict(mutable=True)
    for each in LexborHTMLParser(page.text).css("main form :is(input, textarea, select)[name]"):
        chosen = each.css_first("option[selected]") or each.css_first("option") or each
        if each.attrs.get("type") != "radio" or "checked" in each.attrs:
            form.appendlist(each.attrs["name"], chosen.attrs.get("value", each.text()) or "")
    return page, dict(form.lists()) | {"confirm": ""}


def confirmed(person, path, **fields):
    return person.submit(path, **previewed(person, path, **fields)[1])


@pytest.fixture
def dee(table):
    return table.gm.call("post", "pasted-sheets/", {"text": SHEETS})["results"][0]["id"]


def test_a_game_moves_in_at_its_turn_with_its_recap_and_sheets(table):
    form = {"once": "k", "title": "Dodge", "first_turn": 47, "ruleset": "freeform", "access": "members"}
    form |= {"recap": "The bridge [b]fell[/b].", "sheets": SHEETS}
    refused = table.gm.submit("/campaigns/move-in/", 400, **form | {"sheets": f"{SHEETS}\nHP 1/2"})
    assert "Line 9: Ogre's hp is given twice." in words(refused.text)
    assert "The bridge [b]fell[/b]." in refused.text
    assert not Campaign.objects.filter(title="Dodge")

    page, form = previewed(table.gm, "/campaigns/move-in/", **form)
    assert "Only the GM will see, in Chat: It fears mice." in words(page.text)
    changed = table.gm.submit("/campaigns/move-in/", **form | {"sheets": "Dee\nHP: 1/2"})
    assert "Meters hp 1/2" in words(changed.text)
    assert not Campaign.objects.filter(title="Dodge")

    for _ in range(2):
        assert "hp 7/10" in words(table.gm.submit("/campaigns/move-in/", **form).text)
    at = f"/api/v1/campaigns/{Campaign.objects.get(title='Dodge').pk}/"
    assert table.gm.get(at)["turn"] == 47
    assert [words(each["html"]) for each in table.gm.get(f"{at}posts/")["results"]] == ["The bridge fell ."]


def test_a_scenario_file_can_move_a_game_in(table):
    file = 'ruleset = "freeform"\nfirst_turn = 47\nrecap = "It fell."\n'
    file += 'characters = [{name = "Dee", kept = true}]'
    made = table.gm.call("post", "/api/v1/campaigns/", {"scenario": file})
    at = f"/api/v1/campaigns/{made['id']}/"
    assert (made["turn"], words(table.gm.get(f"{at}posts/")["results"][0]["html"])) == (47, "It fell.")
    assert "/claim/" in table.gm.get(f"{at}characters/1/link/")["url"]


def test_what_is_no_part_of_the_game_is_kept_and_an_npcs_stays_with_the_gm(table, dee):
    def ooc(person):
        return " ".join(words(each["html"]) for each in person.posts(thread="ooc"))

    assert ooc(table.ash) == "From the sheet of Dee She has never seen the sea."
    assert "It fears mice." in ooc(table.gm)


def test_a_line_of_a_pasted_sheet_can_be_changed_later(table, dee):
    table.gm.publish(rulings={"consequences": "Dee class = Plumber"})
    assert table.gm.get(f"characters/{dee}/")["details"] == {"class": "Plumber"}


def test_only_the_latest_link_claims_a_character_and_only_once(table, dee):
    table.set(access="private", seats=1, approve_characters=True)
    old = urlsplit(table.gm.get(f"characters/{dee}/link/")["url"]).path
    link = urlsplit(table.gm.call("post", f"characters/{dee}/link/")["url"]).path
    table.ash.refused(403, "get", f"characters/{dee}/link/")
    assert "kept for its player" in table.ash.refused(400, "post", f"characters/{dee}/claim/")
    table.stranger.submit(old, 404)
    table.stranger.submit(link[:-2] + "/", 404)
    assert "play Dee in The Salt Road" in words(table.passer_by.open(link).text)
    assert "You now play Dee." in table.stranger.submit(link).text
    assert table.stranger.act("wave")["acts_in_turn"] == 1
    table.bo.refused(404, "post", f"/api/v1{link}")


def test_pasted_actions_go_in_together_and_are_marked_as_the_gms_entries(table, dee):
    block = "ash-player: jump\nDee: [private]pocket the key[/private]\nOgre: roar"
    table.ash.refused(403, "post", "pasted-actions/", {"text": block})
    assert "Bo: The roll" in table.gm.refused(
        400, "post", "pasted-actions/", {"text": f"{block}\nBo: [[1d0]]"}
    )
    assert table.gm.posts() == []

    assert "Bo: \nCy: \nDee: " in table.gm.open("desk/enter/").text
    assert "Missing: Bo, Cy" in words(confirmed(table.gm, "desk/enter/", pasted=block).text)
    table.bo.act("duck")
    thread = words(table.bo.open().text)
    assert (thread.count("entered by the GM"), "roar" in thread, "pocket" in thread) == (1, False, False)
    told = words(table.gm.publish()["html"])
    assert "Ash jump entered by the GM" in told
    assert "Dee pocket the key entered by the GM" in told
    assert told.count("entered by the GM") == 2


def test_the_manuals_game_moves_in_and_publishes_its_next_turn(table):
    (sheets,), (actions,) = blocks("gms/moving-in.md", "sheets"), blocks("gms/moving-in.md", "actions")
    form = {"once": "k", "title": "Dodge", "first_turn": 47, "access": "members"}
    confirmed(table.gm, "/campaigns/move-in/", ruleset="pack:Roll to Dodge", sheets=sheets, **form)
    table.id = Campaign.objects.get(title="Dodge").pk
    confirmed(table.gm, "desk/enter/", pasted=actions)
    post = table.gm.publish()
    assert (len(post["rolls"]), table.gm.get("")["turn"]) == (3, 48)
    bbcode = table.gm.get(f"posts/{post['id']}/bbcode/")["text"]
    for told in "Turn 47", "[b]Pip[/b]: [i]Release the geese[/i]", "−1 broken arm", "Brannock: hp 7/10":
        assert told in bbcode


def test_accepting_while_signed_out_holds_through_signing_up(table, dee):
    link = urlsplit(table.gm.get(f"characters/{dee}/link/")["url"]).path
    assert "Accept as stranger" in table.stranger.open(link).text
    sign_up = table.passer_by.submit(link).redirect_chain[-1][0]
    back = table.passer_by.submit(sign_up, username="newcomer", password1="a long enough phrase")
    assert "You now play Dee." in back.text


def test_a_dry_run_answers_as_the_write_does_and_changes_nothing(table):
    sheets = "Our heroes\nName: Dee\nHP: 7/10\n[private]a werewolf[/private]\nGM notes: doomed"
    actions = "Ash: wave [private=Bo]and wink[/private]\nOOC: late again\nDee: [private]howl[/private]"
    answers = []
    for path, text in ("pasted-sheets/", sheets), ("pasted-actions/", actions):
        seq = Campaign.objects.get(pk=table.id).seq
        dry = table.gm.call("post", path, {"text": text, "dry_run": True}, expect=200)
        table.ash.refused(403, "post", path, {"text": text, "dry_run": True})
        assert Campaign.objects.get(pk=table.id).seq == seq
        assert table.gm.call("post", path, {"text": text}, expect=201) == dry
        answers.append(dry)
    assert [[(e["name"], e["seen_by"]) for e in each["pieces"]] for each in answers] == [
        [("Dee", []), ("Dee", ["Dee"])],
        [("Ash", None), ("Ash", ["ash-player", "bo-player"]), ("Dee", ["Dee"])],
    ]
    assert [e["text"] for each in answers for e in each["set_aside"]] == ["Our heroes", "OOC: late again"]


def test_the_gm_mends_actions_in_the_preview(table):
    page, form = previewed(table.gm, "desk/enter/", pasted="Ash: jump\nBob the Bold: duck\nOOC: hello")
    table.gm.submit("desk/enter/", **form | {"pasted": "Ash: sit"})
    assert "Ash: sit" in table.gm.open("desk/enter/").text
    assert "There is no character “Bob the Bold”" in words(page.text)
    assert (form["who"], form["text"][1]) == ([str(table.ash.character), "", "aside"], "Bob the Bold: duck")
    table.gm.submit("desk/enter/", 400, **form)
    assert table.gm.posts() == []
    form["who"][1], form["text"][1] = table.bo.character, "duck"
    for _ in range(2):
        table.gm.submit("desk/enter/", **form)
    assert [words(each["html"]) for each in table.cy.posts()] == ["jump", "duck"]


def test_what_a_poster_marks_for_the_gm_stays_private(table):
    page = "Ash — Today at 9:10 PM\nI wave.\nGM only: I take the ruby\nand the ruby's box\n"
    table.gm.call("post", "pasted-actions/", {"text": page + "Bo — Today at 9:11 PM\nSecret: eat a ruby"})
    assert "ruby" in str(table.gm.posts())
    table.gm.publish()
    assert ("I wave" in str(table.cy.posts()), "ruby" in str(table.cy.posts())) == (True, False)
