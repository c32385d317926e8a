"""Rule packs in the pages and the API, and through archives, forks and retcons."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from engine.archive.lines import BadArchive, read_lines, write_lines
from engine.archive.records import PackText
from engine.packs.installed import PackOnDisk, shipped
from engine.world.pack import LIBRARY
from games.archives.exporting import export_campaign, export_for
from games.archives.forking import fork_campaign
from games.archives.importing import import_campaign
from games.models import Campaign, StoredPack
from games.reads.reader import reader_of
from tests.engine.packs.reef import REEF, many, reef_text
from tests.games.browser_form import form_on
from tests.games.table import words
from tests.games.world.using import names

SECRETS = "Kraken", "Ink in the lungs", "Marked by the deep"


def take(table, text=REEF):
    table.gm.call("post", "pack/", {"pack": text})


def upload(gm, text, expect=200):
    return gm.submit("world/pack/", expect, file=SimpleUploadedFile("pack.toml", text.encode()))


def as_in_a_new_process(digest):
    LIBRARY._open.pop(digest, None)
    LIBRARY._latest.pop(digest, None)


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Puts a pack among the site's own."""

    def put(text):
        (tmp_path / "reef.toml").write_text(text)
        monkeypatch.setitem(shipped(), "Reef", PackOnDisk(tmp_path / "reef.toml"))

    return put


def test_a_campaign_starts_from_a_pack_and_keeps_its_version_until_the_gm_takes_the_next(table, install):
    gm = table.gm
    install(reef_text(more="# First\n"))
    gm.submit("/campaigns/new/", title="Dive", ruleset="pack:Reef", access="public")
    table.id = Campaign.objects.get(title="Dive").pk
    other = gm.call("post", "/api/v1/campaigns/", {"title": "Too", "preset": "reef"})
    assert (other["ruleset"], StoredPack.objects.get().campaigns.count()) == ("freeform", 2)

    install(reef_text(("version = 1", "version = 2"), ("It means nothing.", "An anchor.")))
    as_in_a_new_process(StoredPack.objects.get().pk)
    assert "It means nothing." in gm.open("rules/catalogue/").text
    assert (gm.get("pack/")["version"], gm.get("pack/")["newer"]) == ("1", "2")
    page = gm.open("world/pack/take/", name="Reef")
    assert "takes the place of Reef, version 1." in page.text
    assert "Changed: 1 The ability Tattoo." in words(page.text)
    assert "not the file" in gm.submit("world/pack/take/?name=Reef", digest="sha256:0").text
    gm.submit("world/pack/take/?name=Reef", digest=page.context["digest"])
    assert "An anchor." in gm.open("rules/catalogue/").text
    assert gm.get("pack/")["newer"] is None


def test_a_new_text_is_offered_even_under_the_same_version(table, install):
    install(reef_text(more="# Earlier\n"))
    table.id = table.gm.call("post", "/api/v1/campaigns/", {"title": "Dive", "preset": "reef"})["id"]
    assert table.gm.get("pack/")["newer"] is None
    install(reef_text(("It means nothing.", "An anchor.")))
    assert table.gm.get("pack/")["newer"] == "1"


def test_an_upload_is_checked_and_shown_before_it_is_taken(table):
    gm = table.gm
    refused = upload(gm, reef_text(("1d20+grit", "1d20+girt"), ("armour 2", "juggles")), 400)
    assert "line 43, Harpoon: roll:" in refused.text
    assert "line 53, Kraken's Kiss: passives:" in words(refused.text)
    page = upload(gm, REEF)
    assert "the item Harpoon" in page.text
    gm.refused(404, "get", "pack/")
    gm.submit("world/pack/take/", digest=page.context["digest"])
    assert gm.open("world/pack.toml").text == REEF
    for method, path, body in ("post", "pack/", {"pack": REEF}), ("get", "pack/file/", None):
        table.ash.refused(403, method, path, body)


def test_players_search_the_catalogue_in_pages_and_find_nothing_hidden(table):
    take(table, reef_text(more=many(120)))
    ash = table.ash
    rules = words(ash.open("rules/").text)
    assert "Item 122 121 1" in rules
    assert "Written for these tests." in rules
    page = ash.open("rules/catalogue/", q="SHELL", page=5)
    assert (len(page.context["entries"]), "101 to 120 of 120" in page.text) == (20, True)
    assert names(ash, "catalogue/?q=blade") == ["Knife"]
    first = ash.get("catalogue/")
    rest = ash.call("get", first["next"])
    assert len({each["name"] for each in first["results"] + rest["results"]}) == 124
    archive = b"".join(export_for(reader_of(ash.user, table.id), lambda *_: None)).decode()
    seen = repr([rules, first, rest, ash.open("rules/catalogue/", kind="ability").text, archive])
    assert [each for each in SECRETS if each in seen] == []
    assert names(table.gm, "catalogue/?q=ink+lungs") == ["Kraken's Kiss"]


def test_the_gm_changes_an_entry_goes_back_and_switches_it_off(table):
    take(table)
    gm, path = table.gm, "world/pack/entries/Kraken's Kiss/"
    form = form_on(gm, path, "Save it")
    form.send(**{f"{form.fields['form'][0]}-text": "Salt in the lungs."})
    [mine] = gm.get("catalogue/", q="kraken")["results"]
    assert (mine["origin"], mine["hidden"], mine["passives"]) == ("changed", True, ["armour 2"])
    assert mine["text"] == "Salt in the lungs."
    gm.submit("world/pack/back/", name="Kraken's Kiss")
    assert "Ink in the lungs." in gm.open(path).text
    gm.call("post", "entries/give/", {"name": "Knife", "characters": [table.ash.character]})
    gm.submit("world/pack/switch/", name="Knife", off="yes")
    assert names(table.ash, "catalogue/?kind=item") == ["Harpoon"]
    assert "Switch it on" in gm.open("world/pack/entries/Knife/").text


def test_an_archive_carries_each_pack_once_and_opens_on_a_site_that_lacks_it(table):
    take(table, text := reef_text(more="# Archived\n"))
    table.gm.publish()
    archive = b"".join(export_campaign(table.id))
    records = [line.record for line in read_lines(BytesIO(archive))]
    assert [each.text for each in records if isinstance(each, PackText)] == [text]
    without = b"".join(write_lines(each for each in records if not isinstance(each, PackText)))
    with pytest.raises(BadArchive, match="names the pack Reef, which the archive does not have"):
        import_campaign(table.gm.user, BytesIO(without))

    digest = StoredPack.objects.get().pk
    StoredPack.objects.all().delete()
    as_in_a_new_process(digest)
    table.id = import_campaign(table.gm.user, BytesIO(archive)).pk
    as_in_a_new_process(digest)
    assert names(table.gm, "catalogue/?kind=item") == ["Harpoon", "Knife"]


def test_a_players_fork_has_only_what_they_could_read_of_an_uploaded_pack(table):
    take(table)
    table.gm.publish()
    forks = [(each, fork_campaign(each.user, table.id)) for each in (table.gm, table.ash)]
    for person, fork in forks:
        table.id = fork.pk
        archive = b"".join(export_campaign(fork.pk)).decode()
        assert [each in archive for each in SECRETS] == [person is table.gm] * 3
        assert "Harpoon" in names(person, "catalogue/")


def test_a_retcon_keeps_a_pack_that_was_taken_since(table):
    gm = table.gm
    gm.publish()
    gm.publish()
    take(table)
    gm.call("post", "catalogue/switch/", {"name": "Knife", "off": True})
    before = table.row.state
    gm.call("post", "retcons/", {"turn": 1, "reason": "A slip."})
    after = table.row.state
    assert (after.turn.number, after.own, after.characters) == (2, before.own, before.characters)
