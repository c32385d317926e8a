"""The battle map on the site: the editor, the composer, turn posts, and what fog keeps from players."""

import re
from base64 import b64decode
from io import BytesIO

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from games.archives.exporting import export_for
from games.models import Picture, Webhook
from games.notices.tasks import deliver_mail, deliver_to_discord
from games.reads.reader import reader_of
from tests.games.browser_form import form_on
from tests.games.notices.post_office import Discord, confirm_address
from tests.games.table import words

pytestmark = pytest.mark.django_db


def two_halves():
    """Ten squares by four, of ten pixels each. Past the door of the hall it is red."""
    image, file = Image.new("RGB", (100, 40), "blue"), BytesIO()
    image.paste("red", (50, 0, 100, 40))
    image.save(file, "PNG")
    file.seek(0)
    file.name = "hall.png"
    return file


def has_red(content):
    colours = Image.open(BytesIO(content)).convert("RGB").getcolors(2**24)
    return any(red > 230 and green < 30 and blue < 30 for _, (red, green, blue) in colours)


def lay_hall(table, **more):
    """The party is west of a wall with a shut door, and an ogre is east of it."""
    gm = table.gm
    table.ogre, table.key = gm.add_npc("Ogre"), gm.upload(two_halves())["key"]
    table.hall = gm.call("post", "rooms/", {"name": "Hall"})["id"]
    gm.call("post", "adjustments/", {"consequences": ["party moves to Hall", "Ogre moves to Hall"]})
    tokens = {table.ash.character: "B2", table.bo.character: "A1", table.cy.character: "A4", table.ogre: "H2"}
    grid = {"width": 10, "height": 4, "walls": ["E1:E4"], "doors": ["E2"], "tokens": tokens}
    gm.call(
        "put", f"rooms/{table.hall}/grid/", grid | {"backdrop": {"picture": table.key, "square": 10}} | more
    )
    return table


@pytest.fixture
def hall(table):
    return lay_hall(table)


def squares(person, **query):
    [grid] = person.get("grids/", **query)["results"]
    return {each["name"]: each["at"] for each in grid["tokens"]}


def editor(table, path):
    return form_on(table.gm, table.gm.open(path), "Save the map")


def test_a_game_with_no_map_shows_none(table):
    assert "board" not in table.gm.publish("Dawn.")["html"]
    assert 'class="board' not in table.ash.open().text + table.gm.open("desk/").text
    assert table.ash.get("grids/")["results"] == []


def test_a_first_map_is_typed_and_makes_its_room(table):
    rat = table.gm.add_npc("Rat")
    form = editor(table, "world/maps/")
    assert form.fields["fog"] == ["on"]
    typed = {"name": "Cellar", "width": 8, "height": 4, "walls": "d1 to d4", "difficult": "G1, G2"}
    assert "100 squares each way" in form.send(400, **typed | {"width": 101}).text
    refused = form.send(400, **typed, **{f"token-{rat}": "D2"})
    assert "a wall or a shut door at D2" in refused.text
    assert "d1 to d4" in refused.text
    assert table.gm.get("rooms/")["results"] == []
    form.send(**typed, **{f"token-{rat}": "b3", f"token-{table.ash.character}": "C1"})
    assert squares(table.ash) == {"Ash": "C1", "Bo": "A1", "Cy": "A4", "Rat": "B3"}
    assert table.ash.get("grids/")["results"][0]["ground"] == ["...#????"] * 4


def test_tokens_see_nothing_from_where_they_were_never_put(table):
    lay_hall(table, entry="J1")
    assert table.ash.get(f"rooms/{table.hall}/grid/")["ground"] == [f"....{e}?????" for e in "#+##"]


def test_two_editors_merge_or_clash(hall):
    path = f"world/rooms/{hall.hall}/grid/"
    first, second, third = (editor(hall, path) for _ in range(3))
    first.send(walls="E1, E3:E4, J4")
    second.send(difficult="A3", **{f"token-{hall.ogre}": "G1"})
    grid = hall.gm.get(f"rooms/{hall.hall}/grid/")
    assert grid["ground"][2:] == ["~...#.....", "....#....#"]
    assert grid["backdrop"]["picture"] == hall.key
    assert squares(hall.gm)["Ogre"] == "G1"
    assert "changed in another tab" in third.send(409, walls="E1").text


def test_a_stage_holds_a_map_and_brings_the_party_to_it(table):
    stage = table.gm.call("post", "stages/", {"name": "Ambush", "characters": [{"name": "Wolf"}]})["id"]
    form = editor(table, f"world/stages/{stage}/grid/")
    form.send(name="Ford", width=6, height=3, entry="B2", upload=two_halves(), **{"token--1": "F3"})
    assert table.ash.get("grids/")["results"] == []
    table.gm.call("post", f"stages/{stage}/begin/", {})
    assert squares(table.ash).items() >= {"Ash": "B2", "Wolf": "F3"}.items()
    assert table.gm.get("grids/")["results"][0]["backdrop"]["square"] == pytest.approx(100 / 6)


def test_the_picture_is_masked_by_what_was_seen_at_that_moment(hall):
    def red(person, **query):
        return has_red(person.open(f"map/rooms/{hall.hall}/ground.webp", **query).content)

    before = hall.gm.publish()["id"]
    assert (red(hall.gm), red(hall.ash), red(hall.passer_by)) == (True, False, False)
    hall.ash.act("move to F2")
    after = hall.gm.publish()["id"]
    assert (red(hall.ash), red(hall.ash, post=after), red(hall.ash, post=before)) == (True, True, False)
    assert not red(hall.gm, post=before, **{"as": "ash-player"})
    hall.ash.open(f"map/rooms/{hall.hall}/ground.webp", 404, post=before, **{"as": "gm"})


def test_a_player_never_gets_the_original_even_with_its_key(hall):
    def exported(person):
        return b"".join(export_for(reader_of(person.user, hall.id), lambda *_: None))

    def forked(person):
        return Picture.objects.filter(campaign=person.call("post", "fork/", {})["id"]).count()

    hall.gm.publish()
    assert hall.key.encode() not in exported(hall.ash)
    hall.ash.post(f"[img]/campaigns/{hall.id}/pictures/{hall.key}.webp[/img]")
    hall.ash.open(f"pictures/{hall.key}.webp", 404)
    assert [b'"kind":"picture"' in exported(each) for each in (hall.ash, hall.gm)] == [False, True]
    assert (forked(hall.ash), forked(hall.gm)) == (0, 1)
    [in_book] = re.findall(rb"webp;base64,([^\"]+)", hall.ash.open("book/download/").getvalue())
    assert not has_red(b64decode(in_book))
    assert hall.key not in hall.gm.open("battle-map/").text


def test_an_admin_sees_a_reported_map_as_its_reporter_did(hall):
    post, path = hall.gm.publish()["id"], f"map/rooms/{hall.hall}/ground.webp"
    hall.set(access="private")
    hall.stranger.user.is_staff = True
    hall.stranger.user.save()
    hall.stranger.open(path, 404, post=post)
    hall.ash.call("post", f"posts/{post}/report/", {"reason": "The picture."})
    assert hall.stranger.open(path, post=post).content == hall.ash.open(path, post=post).content


def test_erasing_the_post_that_showed_a_picture_takes_it_off_the_map(hall):
    post = hall.gm.post(f"[img]/campaigns/{hall.id}/pictures/{hall.key}.webp[/img]")
    hall.ash.open(f"pictures/{hall.key}.webp")
    turn = hall.gm.publish()["id"]
    hall.gm.call("post", f"posts/{post['id']}/erase/")
    assert hall.gm.get(f"rooms/{hall.hall}/grid/")["backdrop"] is None
    assert not has_red(hall.gm.open(f"map/rooms/{hall.hall}/ground.webp", post=turn).content)


def test_a_turn_post_and_its_replay_keep_the_map_as_each_viewer_saw_it(hall):
    pinned = hall.gm.upload()["key"]
    hall.gm.call("put", "battle-map/", {"key": pinned})
    hall.ash.act("move to D3")
    hall.gm.act("move to J4", character=hall.ogre)
    post = hall.gm.publish()
    hall.gm.call("put", "battle-map/", {"key": None})
    hall.gm.call("put", f"characters/{hall.ash.character}/token/", {"at": "C1"})
    hall.ash.refused(403, "put", f"characters/{hall.ash.character}/token/", {"at": "C2"})
    for html in hall.ash.see(post)["html"], hall.ash.open("turns/1/").text:
        assert "Ash is at D3, from B2" in html
        assert "Ogre" not in html
        assert "at J4" not in html
    assert 'viewBox="0 0 120 80"' in hall.ash.see(post)["html"], "It ends one square into the fog."
    assert "Ogre is at J4, from H2" in hall.gm.reads(post)
    [past] = hall.ash.get("grids/", turn=1)["results"]
    assert [(each["squares"][0], each["squares"][-1]) for each in past["trails"]] == [("B2", "D3")]
    assert squares(hall.ash)["Ash"] == "C1"
    assert pinned in hall.ash.open("turns/1/").text
    hall.ash.open(f"pictures/{pinned}.webp")


def test_a_token_has_only_the_health_that_its_viewer_may_know(table):
    table.gm.call("post", "meters/", {"name": "hp", "maximum": 37})
    table.set(hidden_numbers=True)
    lay_hall(table, fog=False)
    post = table.gm.publish(rulings={"consequences": "Ogre hp -20"})
    assert "Ogre is at H2: bloodied." in table.ash.reads(post)
    assert "17/37" not in table.ash.open().text
    assert "Ogre is at H2: hp 17/37." in table.gm.reads(post)


def test_the_composer_shows_reach_and_path_with_or_without_javascript(hall):
    def drawn(response):
        page = LexborHTMLParser(response.text)
        return [each.attrs["class"] for each in page.css(".plan > *")], words(
            page.css_first(".battle-plan").html
        )

    assert drawn(hall.ash.open())[0] == ["reach"]
    typed = hall.ash.submit("game/write/", text="[action]move to D4[/action]", preview="")
    assert drawn(typed) == (["reach", "way", "stop"], "Ash goes 10 feet, from B2 to D4.")
    assert 'data-action="move to D4"' in hall.ash.submit("map/plan/", square="d4").text
    assert "a wall" in drawn(hall.ash.submit("map/plan/", square="E1"))[1]
    assert "Ogre" not in hall.ash.submit("map/plan/", target=hall.ogre).text
    hall.ash.submit("map/plan/", 204, speaker=hall.bo.character)


def test_the_desk_has_the_map_as_the_draft_leaves_it(hall):
    hall.gm.resolve(rulings={"consequences": "Ogre at F1"})
    hall.work()
    assert "Ogre is at F1, from H2" in hall.gm.open("desk/").text
    assert squares(hall.gm)["Ogre"] == "H2"


def test_mail_discord_and_bbcode_get_a_picture_for_their_own_audience(hall, settings, mailoutbox):
    for person in hall.ash, hall.gm:
        confirm_address(person)
    with Discord() as discord:
        settings.WEBHOOK_HOSTS = [discord.host]
        Webhook.objects.create(campaign_id=hall.id, url=discord.url)
        post = hall.gm.publish("Dusk.")
        deliver_to_discord()
    deliver_mail()
    [(_, mailed, _)] = next(each for each in mailoutbox if "ash" in each.to[0]).attachments
    [(_, message)] = discord.calls
    assert "Ash is at B2" in message["attachments"][0]["description"]
    assert "Ogre" not in str(message)
    assert not has_red(mailed)
    assert discord.files == [mailed]
    hall.set(access="private")
    for member, is_whole in ("", False), ("gm", True):
        text = hall.gm.get(f"posts/{post['id']}/bbcode/", member=member)["text"]
        path = re.search(r"\[img\].*?(/campaigns/.*)\[/img\]", text)[1]
        assert has_red(hall.passer_by.open(path).content) == is_whole
    hall.passer_by.open(path.replace("-1.", "-2."), 404)


def test_a_long_page_leaves_some_turns_dice_and_maps_to_be_fetched(hall, monkeypatch):
    def whole_and_abridged(**place):
        posts = LexborHTMLParser(hall.ash.open(**place).text).css(".turn-post")
        whole = [int(each.attrs["data-post"]) for each in posts if each.css(".boards, .dice")]
        return whole, [(link.text(), link.attrs["hx-get"]) for each in posts for link in each.css("[hx-get]")]

    hall.ash.act("move to D3")
    first, second = hall.gm.publish("Dawn. ||A spoiler.||")["id"], hall.gm.publish()["id"]
    assert whole_and_abridged() == ([first, second], [])
    monkeypatch.setattr("games.reads.abridging.CHARACTERS_OF_WHOLE_TURNS", 100)
    whole, [(label, address)] = whole_and_abridged()
    assert (whole, label) == ([second], "Show the dice and map of turn 1")
    assert "Dawn. Spoiler A spoiler. Ash " in words(hall.ash.open().text)
    assert whole_and_abridged(**{"from": first})[0] == [first]
    fetched = hall.ash.open(address).text
    assert "Ash is at D3, from B2" in fetched
    assert '<details class="dice">' in fetched
    assert ["Ogre" in each.open(address).text for each in (hall.ash, hall.gm)] == [False, True]


def test_a_large_map_adds_little_to_a_post_and_no_query_to_the_thread(table):
    def queries():
        table.ash.open()
        with CaptureQueriesContext(connection) as made:
            table.ash.open()
        return len(made)

    table.gm.publish()
    without = queries()
    rooms = [f"{column}1:{column}60" for column in ("J", "T", "AD", "AN", "AX")]
    rooms += [f"A{row}:BH{row}" for row in range(10, 60, 10)]
    tokens = {table.ash.character: "BG59", table.bo.character: "A1"}
    lay_hall(table, width=60, height=60, walls=rooms, fog=False, tokens=tokens)
    assert len(table.ash.see(table.gm.publish())["html"]) < 5000
    assert queries() == without
