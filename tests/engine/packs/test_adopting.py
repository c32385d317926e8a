"""A pack in a campaign: taking it, changing it, taking another version, and passing it on."""

import pytest

from engine.commands.entries import DefineEntry, RemoveEntry, SwitchEntry
from engine.commands.sheets import DefineStat, RemoveStat
from engine.commands.tables import RemoveTable
from engine.effects.passives import Passives
from engine.effects.rules import rules_of
from engine.events import fold, log
from engine.packs.adopting import AdoptPack
from engine.packs.changes import PackChanges, changes_by
from engine.packs.installed import shipped_named
from engine.packs.opening import checked_pack
from engine.packs.sheet_rules import rules_by_name
from engine.play.story.stored_phrases import phrasebook_of, present_phrases
from engine.reading.own_entries import TypedEntry
from engine.refusal import Refusal
from engine.scenario.as_pack import pack_text
from engine.scenario.playing import Rehearsal
from engine.scenario.reading import read_scenario
from engine.scenario.saving import scenario_of, write_scenario
from engine.world.state import State
from tests.engine.packs.reef import REEF, many, reef
from tests.engine.table import ASH, GM, Table

MY_KNIFE = TypedEntry("Knife", "item", text="Mine.")


def game(pack=None, ruleset="freeform"):
    table = Table(ruleset)
    table.give(AdoptPack(GM, pack or reef()))
    return table


def entries(state):
    return rules_of(state).entries(state)


def test_a_pack_sets_up_the_sheets_that_are_there():
    ash = game()["Ash"]
    assert (ash.stats, list(ash.meters)) == ({"grit": 1, "luck": 2, "guard": 11}, ["hp", "air"])


def test_a_catalogue_adds_nothing_to_the_log_or_the_state():
    small, large = game(), game(reef(more=many(300)))
    assert len(entries(large.state)) == 305
    for part in "facts", "state":
        assert len(log.encode(getattr(large, part))) == len(log.encode(getattr(small, part)))


def test_an_aura_works_with_other_entries_unread():
    table = game(reef(('hp -1"] }\nKnife', 'sings"] }\nKnife')))
    table.adjust("Bo trait Lamp")
    assert Passives(table.state, table["Ash"]).numbers("bonus") == [1]


def test_players_lack_what_is_hidden_and_fold_to_their_view():
    table = game()
    seen = table.view(ASH)
    assert set(entries(table.state)) - set(entries(seen)) == {"kraken's kiss"}
    assert fold(State(), (e for e in table.facts if table.state.viewer(ASH).sees(e.audience))).own == seen.own


def test_the_gms_version_goes_over_the_packs_until_it_is_removed_and_one_can_be_switched_off():
    table = game()
    table.give(DefineEntry(GM, MY_KNIFE))
    assert entries(table.state)["knife"].text == "Mine."
    with pytest.raises(Refusal, match="Go back to the pack's first"):
        table.give(SwitchEntry(GM, "knife", True))
    table.give(RemoveEntry(GM, "Knife"))
    assert entries(table.state)["knife"].text == "A diver's blade."
    table.give(SwitchEntry(GM, "knife", True))
    assert "knife" not in entries(table.state)
    table.give(SwitchEntry(GM, "knife", False))
    assert "knife" in entries(table.state)


def test_a_stat_that_the_pack_reads_cannot_be_removed():
    table = game(reef(('"1d20+grit"', '"1d20+luck"')))
    with pytest.raises(Refusal, match="“luck” is used by the item Harpoon"):
        table.give(RemoveStat(GM, "luck"))


def test_another_version_changes_only_what_the_gm_has_not():
    table = game()
    table.give(DefineEntry(GM, MY_KNIFE))
    table.give(DefineStat(GM, "grit", 3))
    table.give(RemoveTable(GM, "Tide"))
    newer = reef(
        ("grit = 1\nluck = 2", "grit = 2\nwit = 0"),
        ("maximum = 10", "maximum = 12"),
        ("A diver's blade.", "Sharper."),
        ("It means nothing.", "An anchor."),
        ("Lamp =", "Flare ="),
    )
    assert changes_by(table.state, GM, newer) == PackChanges(
        added=["the stat wit", "the ability Flare"],
        changed=["the meter hp", "the ability Tattoo"],
        removed=["the stat luck", "the ability Lamp"],
        kept=["the stat grit", "the item Knife"],
    )
    table.give(AdoptPack(GM, newer))
    assert (table.state.screen.stats, list(table.state.own.tables)) == ({"grit": 3, "wit": 0}, ["bends"])
    assert table["Ash"].meters["hp"].maximum == 12
    assert [entries(table.state)[key].text for key in ("knife", "tattoo")] == ["Mine.", "An anchor."]


def test_a_pack_of_tables_suits_any_ruleset_and_goes_beside_another_pack():
    dodge = shipped_named("Roll to Dodge").opened
    assert game(dodge, "icrpg").state.own.action_table.name == "Action"
    with pytest.raises(Refusal, match="Reef is a pack for Free-form"):
        game(ruleset="icrpg")
    for first, second in (reef(), dodge), (dodge, reef()):
        table = game(first)
        table.give(AdoptPack(GM, second))
        assert (table.state.own.pack.name, len(table.state.own.tables)) == ("Reef", 5)
    with pytest.raises(Refusal, match="already has Reef"):
        table.give(AdoptPack(GM, reef()))


def changed_game():
    table = game()
    table.give(DefineEntry(GM, MY_KNIFE))
    table.give(SwitchEntry(GM, "Tattoo", True))
    table.give(RemoveTable(GM, "Tide"))
    table.give(DefineStat(GM, "wit", 4))
    return table


def assert_same_rules(state, other):
    assert (dict(entries(state)), rules_by_name(state)) == (dict(entries(other)), rules_by_name(other))


def test_a_campaigns_rules_are_passed_on_as_one_pack():
    assert pack_text(game().state) == REEF
    table = changed_game()
    pack = checked_pack(pack_text(table.state, "Deep Reef"))
    assert (pack.source.file.credit, pack.listing["kraken's kiss"].hidden) == (
        "Written for these tests.",
        True,
    )
    assert_same_rules(game(pack).state, table.state)


def test_a_scenario_file_carries_a_pack_that_is_not_installed():
    table = changed_game()
    saved = write_scenario(scenario_of(table.state, with_world=True))
    assert_same_rules(Rehearsal(read_scenario(saved.encode())).opening(), table.state)


def test_a_pack_adds_to_the_storys_phrases():
    table = game(reef(more='[story.called]\nKnife = "short blade"\n'))
    assert phrasebook_of(present_phrases(table.state)).called["Knife"] == "short blade"


def test_a_creature_and_its_actions_are_hidden_and_counted_apart():
    eel = """[[group]]
        Eel = { kind = "creature", figures = { hp = 4 }, passives = "has Bite" }
        "Bite (Eel)" = { kind = "ability", aim = "foe", success = "target hp -2" }
    """
    table = game(pack := reef(more=eel))
    assert set(entries(table.state)) - set(entries(table.view(ASH))) == {"kraken's kiss", "eel", "bite (eel)"}
    assert [(e.kind, e.computed) for e in pack.counts[2:]] == [("creature", 1), ("creature's action", 1)]
