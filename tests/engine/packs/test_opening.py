"""Reading a pack's file, and the places of its mistakes."""

import pytest
from click.testing import CliRunner

from engine.packs.counting import KindCount
from engine.packs.format import MAX_PACK_BYTES, MAX_PACK_ENTRIES
from engine.packs.installed import PackOnDisk
from engine.packs.opening import checked_pack, open_pack
from engine.refusal import Refusal
from engine.world.pack import BARE_PACK, Library, Pack
from tests.engine.documented import blocks
from tests.engine.packs.reef import REEF, many, reef, reef_text
from turnpost.cli import main


def test_a_groups_lists_add_up_and_its_other_keys_give_way():
    pack = reef()
    assert (pack.listing["knife"].tags, pack.listing["knife"].figures) == (("weapon", "light"), {"bulk": 1})
    assert pack.listing["harpoon"].figures == {"bulk": 3, "reach": 2}
    assert pack.source.typed["harpoon"].success == ["target hp -1", "gm: Say what the line snags on."]
    assert pack.keys_of("item") == ("knife", "harpoon")
    for key, listed in pack.listing.items():
        entry = pack.entries[key]
        assert (entry.kind, entry.tags, entry.figures) == (listed.kind, listed.tags, listed.figures)


def test_what_is_computed_is_counted_by_kind():
    assert reef().counts == [KindCount("item", 2, 1, 1), KindCount("ability", 3, 2, 0)]


def test_a_pack_is_opened_once_and_no_line_is_read_before_its_use():
    pack = reef(("armour 2", "juggles 2"))
    assert pack is reef(("armour 2", "juggles 2"))
    assert "kraken's kiss" in pack.entries
    assert [each.name for each in pack.with_auras] == ["Lamp"]
    with pytest.raises(Refusal, match="juggles"):
        pack.entries["kraken's kiss"]


def test_an_entry_of_a_pack_in_play_that_cannot_be_read_is_only_words():
    entry = open_pack(reef_text(("armour 2", "whistles")), forgiving=True).entries["kraken's kiss"]
    assert (entry.passives, entry.text[:30]) == ((), "Ink in the lungs. Its rules ca")


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (
            '"1d20+grit"',
            '"1d20+girt"',
            "line 43, Harpoon: roll: No sheet has a stat or meter “girt”. Did you",
        ),
        (
            "Tattoo = { text",
            "Tattoo = { txet",
            "line 52, Tattoo: There is no key “txet”. Did you mean “text”?",
        ),
        ("Tattoo = {", "knife = {", "line 52, knife: Another entry has this name."),
        ('kind = "ability"', 'kind = "abilty"', "line 51, Lamp: kind: There is no kind of entry “abilty”."),
        ('Tattoo = { text = "It means nothing." }', 'kind = "item"', "kind: An entry is a table."),
        ("luck = 2", "luck = ", "line 15: This is not valid TOML"),
        ('"10 + grit"', '"10 + wit"', "formulas[1]: The formula cannot be read."),
        ('rolls on Bends"] }', 'rolls on Bands"] }', "meters[2].thresholds"),
        ("approve_characters = false", 'access = "public"', "options: “access” is for each GM to choose"),
        ('name = "Reef"', 'name = "Reef"\nruleset = "os.system"', "ruleset: There is no ruleset"),
        ('name = "Reef"', "", "The key “name” is missing."),
        ("[stats]", "[story]\nmoves = 3\n[stats]", "story: Expected `object`"),
    ],
)
def test_a_mistake_gives_its_place(old, new, told):
    with pytest.raises(Refusal) as refused:
        checked_pack(reef_text((old, new)))
    assert str(refused.value).startswith(told)


def test_a_pack_has_limits():
    with pytest.raises(Refusal, match="up to 2 MB"):
        open_pack(REEF + "#" * MAX_PACK_BYTES)
    with pytest.raises(Refusal, match="too many entries"):
        open_pack(REEF + "[[group]]\n" + "".join(f"e{n} = {{}}\n" for n in range(MAX_PACK_ENTRIES)))


def test_a_folders_parts_are_joined_and_the_command_names_the_part_of_each_mistake(tmp_path):
    (tmp_path / "1-core.toml").write_text(REEF)
    shells = tmp_path / "2-shells.toml"
    shells.write_text(many(3))
    checked = CliRunner().invoke(main, ["pack", str(tmp_path)])
    assert (checked.exit_code, checked.stdout.splitlines()[3].split()) == (0, ["item", "5", "4", "1", "0"])

    shells.write_text(many(3).replace("hp +1", "hp +@wit").replace("hp +2", "sings"))
    checked = CliRunner().invoke(main, ["pack", str(tmp_path)])
    assert (checked.exit_code, checked.stdout) == (1, "")
    places = [line.split(":")[0] for line in checked.stderr.splitlines()[1:]]
    assert places == ["2-shells.toml, line 4, Shell 1", "2-shells.toml, line 5, Shell 2"]

    # Whoever has it as one file is told that file's line.
    with pytest.raises(Refusal, match=r"^line 60, Shell 1"):
        checked_pack(PackOnDisk(tmp_path).text)

    shells.write_text("# Shells\n[group.Conch]\n")
    with pytest.raises(Refusal, match=r"2-shells\.toml: A later part must open"):
        _ = PackOnDisk(tmp_path).text


def test_the_manuals_pack_prints_what_the_manual_says(tmp_path):
    text, session = (blocks("rules/writing-a-pack.md", each)[0] for each in ("toml", "console"))
    (file := tmp_path / "reef.toml").write_text(text)
    assert CliRunner().invoke(main, ["pack", str(file)]).stdout.splitlines() == session.splitlines()[1:]


def test_the_library_lets_go_of_the_pack_that_was_used_longest_ago(monkeypatch):
    monkeypatch.setattr("engine.world.pack.ENTRIES_IN_MEMORY", 2 * BARE_PACK)
    library = Library()
    library.add(Pack("first"))
    library.add(Pack("second"))
    library.find("first")
    library.add(Pack("third"))
    assert [each for each in ("first", "second", "third") if library.find(each)] == ["first", "third"]
