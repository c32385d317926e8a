import re
from base64 import b64decode

from games.pages.past import why
from games.reads.past import book, series
from tests.games.table import words


def test_a_moment_has_the_turn_the_sheets_and_what_changed(saga):
    moment, ash = saga.bo.get("replay/2/"), saga.ash.character
    assert moment["post"]["id"] == saga.turns[1]["id"]
    assert moment["sheets"][0]["figures"]["meter:health"] == "7/10"
    assert moment["journeys"] == [{"characters": [ash], "rooms": [saga.yard, saga.hall]}]
    assert moment["differences"] == [
        {"character": ash, "figure": "meter:health", "before": "9/10", "after": "7/10"}
    ]
    page = saga.passer_by.open("turns/2/").text
    assert "health 9/10 → to 7/10" in words(page)
    assert 'class="map-trail map-party"><title>Ash' in page

    assert "Crypt" in saga.gm.open("turns/2/").text
    for eyes in (" BO-player", "A passer-by"):
        assert saga.gm.get("replay/2/", seen_as=eyes) == moment
        seen = saga.gm.open("turns/", turn=2, **{"as": eyes}).text
        assert ("Chapter 2" in seen, "Crypt" in seen, "Screened" in seen) == (True, False, False)
    saga.bo.open("turns/2/", expect=403, **{"as": "gm"})
    saga.passer_by.refused(403, "get", "replay/2/?seen_as=gm")
    assert "Did you mean" in saga.gm.open("turns/2/", expect=404, **{"as": "bo-playr"}).text


def test_a_figure_gives_each_change_with_its_cause_post_and_roll(saga, monkeypatch):
    gm, ash, bo = saga.gm, saga.ash, saga.bo
    gm.call("post", "retcons/", {"turn": 2, "reason": "No."})
    gm.call("post", "adjustments/", {"consequences": ["Ash health +1"], "reason": "A good night's sleep."})
    bo.post("[private][action]poison the well[/action][/private]")
    gm.publish(rulings={"rows": {bo.character: {"steps": [{"consequences": "Ash health -1d1"}]}}})

    def told(person):
        found = person.get(f"characters/{ash.character}/why/", figure=" Health")["results"]
        return [(c["after"], c["cause"], c["words"], len(c["rolls"]), bool(c["undone_by"])) for c in found]

    assert told(ash) == [
        ("7/10", "Something that you did not see", "", 0, False),
        ("8/10", "The GM's adjustment", "A good night's sleep.", 0, False),
        ("4/10", "Ash's action", "kick the door", 2, True),
        ("7/10", "Ash's action", "go Hall", 1, False),
        ("9/10", "Ash's action", "climb the wall", 2, False),
        ("10/10", "A change to the sheet between turns", "", 0, False),
    ]
    assert told(bo)[0] == ("7/10", "Bo's action", "poison the well", 2, False)

    monkeypatch.setattr(why, "CHANGES_PER_PAGE", 4)
    sheet = f"cast/{ash.character}/"
    page = ash.open(sheet + re.search(r'href="(why/\?figure=meter[^"]+)"', ash.open(sheet).text)[1]).text
    assert "health is 7/10" in words(page)
    thread, anchor = re.search(r'href="([^"]+)#(roll-[^"]+)"', page).groups()
    assert f'id="{anchor}"' in ash.open(thread).text
    earlier = re.search(r'href="([^"]+)">Earlier', page)[1].replace("&amp;", "&")
    assert "climb the wall" in ash.open(f"{sheet}why/{earlier}").text
    assert "Did you mean" in ash.refused(404, "get", f"characters/{ash.character}/why/?figure=helth")


def test_a_gift_and_a_timer_are_named_as_causes(table):
    gm, ash, bo = table.gm, table.ash, table.bo
    gm.call("post", "adjustments/", {"consequences": ["timer Tide starts 1 then Ash gains Rope"]})
    gm.publish()
    ash.call("post", f"characters/{ash.character}/give/", {"to": bo.character, "item": "Rope"})
    found = bo.get(f"characters/{ash.character}/why/", figure="rope")["results"]
    assert [each["cause"] for each in found] == ["Ash's doing, between turns", "The timer Tide ran out"]
    assert bo.get(f"characters/{ash.character}/figures/")["figures"]["item:Rope"] == ""


def test_charts_follow_meters_and_karma_and_thin_a_long_stretch(saga, monkeypatch):
    charts = saga.passer_by.get("charts/")
    assert charts["meters"][0]["lines"][0] == {"name": "Ash", "values": ["9", "7", "4"]}
    assert {"name": "ash-player", "values": ["-1", "-2", "-3"]} in charts["karma"]["lines"]
    page = saga.passer_by.open("charts/").text
    assert '<path d="M0.00 10.00L50.00 30.00L100.00 60.00"/>' in page
    assert "3 4 10" in words(page)
    assert "drawn a trillion higher" in page
    assert saga.ash.get("charts/", first=2, last=99)["turns"] == [2, 3]
    assert "earlier one first" in saga.ash.open("charts/", expect=400, first=3, last=1).text
    monkeypatch.setattr(series, "MOST_POINTS", 2)
    assert saga.ash.get("charts/")["turns"] == [1, 3]


def test_the_book_is_one_file_of_what_the_reader_may_see(saga, monkeypatch):
    gm, ash = saga.gm, saga.ash
    gm.call("post", "retcons/", {"turn": 2, "reason": "Misread."})
    picture = ash.upload()["url"]
    ash.post(f"Look [[1d6]] [img]{picture}[/img] [img]https://example.org/a.png[/img] <script>x</script>")
    ash.post("Back in five.", character=None)
    monkeypatch.setattr(book, "POSTS_AT_ONCE", 2)

    def download(person, **query):
        response = person.open("book/download/", **query)
        assert response["Content-Disposition"] == 'attachment; filename="the-salt-road.html"'
        return response.getvalue().decode().partition("</style>")[2]

    story, whole = download(ash), download(gm, mechanics="true")
    assert re.findall(r'class="chapter" id="turn-(\d)', story) == ["1", "2", "3"]
    for text in "Screened 1.", "Back in five.", "health −2", "chip-total", "status-block":
        assert (text in story, text in whole) == (False, True)
    for each in story, whole:
        assert "Chapter 2." in each
        assert not re.search("Chapter 3|Misread|kick|<script", each)
        (source,) = re.findall(r'src="([^"]+)"', each)
        assert b64decode(source.removeprefix("data:image/webp;base64,")) == ash.open(picture).content
        assert '<a href="https://example.org/a.png">' in each
    volume = ash.api.get(f"/api/v1/campaigns/{saga.id}/book/?first=2&last=2").getvalue().decode()
    assert re.findall(r"Chapter \d", volume) == ["Chapter 2"]


def test_a_moment_has_its_scenes_values_its_chain_hash_and_a_long_timer_in_clock_time(make_table):
    table = make_table("forge", players=("Ash",))
    gm = table.gm
    gm.call("post", "adjustments/", {"consequences": ["timer Sale starts 300", "scene guards = 7"]})
    for _ in range(2):
        post = gm.publish()
    gm.call("post", "adjustments/", {"consequences": ["scene guards = 2"]})
    page = words(table.ash.open("turns/2/").text)
    assert "Sale: 29 minutes 8 rounds left, from 29 minutes 9 rounds." in page
    assert "guards 7" in page
    assert post["chain_hash"] in page
    table.set(status="finished")
    assert "set its status to active" in gm.open("retcons/").text
