"""Nothing that was pasted or typed as a secret reaches anyone but its readers."""

import pytest

from tests.games.table import words

OPEN = "Name: Dee\nHP: 7/10\n{}\nClass: Baker\n\nName: Eve\nHP: 3/3"


def paste(table, text):
    return table.gm.call("post", "pasted-sheets/", {"text": text})["results"]


def claim(table, character):
    person = table.person(f"player-{character['id']}")
    code = table.gm.get(f"characters/{character['id']}/link/")["url"].split("/")[-2]
    person.call("post", f"/api/v1/claim/{code}/")
    return person


def known_to(person):
    return str([person.get("characters/"), person.posts(), person.posts(thread="ooc")])


@pytest.mark.parametrize(
    ("lines", "player_reads"),
    [
        ("[private]\r\nSecret: is the werewolf\r\n\r\nWerewolf level: 3\r\n[/private]", True),
        ("Motive: [b][WHISPER]werewolf[/whisper][/b]\nInventory: rope, [secret]werewolf fur[/secret]", True),
        ("[gm]is a werewolf, and does not know[/gm]", False),
        ("[b]GM’s notes (so far):[/b] bitten in May,\nand a werewolf since", False),
        ("Age: 30 | Secret goal: stay a werewolf", False),
    ],
)
def test_a_secret_on_a_players_sheet_is_kept_for_its_readers(table, lines, player_reads):
    table.person("dee").join("A namesake")
    dee, eve = paste(table, OPEN.format(lines))
    assert (dee["details"]["class"], dee["meters"]["hp"]["value"]) == ("Baker", 7)
    assert "werewolf" in known_to(table.gm)
    assert ("werewolf" in known_to(claim(table, dee))) == player_reads
    for other in claim(table, eve), table.passer_by:
        assert "werewolf" not in known_to(other).lower()


def test_a_secret_that_names_its_readers_reaches_only_them(table):
    dee, _ = paste(table, OPEN.format("[private=Bo]Dee is the werewolf[/private]"))
    assert ["werewolf" in known_to(e) for e in (table.bo, table.ash, claim(table, dee))] == [
        True,
        False,
        False,
    ]


def test_a_secret_whose_owner_is_in_doubt_reaches_no_player(table):
    for sheets in (
        "Name: Dee\n\n[private]werewolf[/private]\nName: Eve",
        "Fay\n\n[private]werewolf[/private]\nGus",
        "Name: Hal\n== Secrets ==\n\nKind: werewolf\n\nWerewolf since: May\n\nHP: 2/2\nName: Ida",
    ):
        first, _ = paste(table, sheets)
        assert "werewolf" not in known_to(claim(table, first)).lower()
    assert first["meters"]["hp"]["value"] == 2
    assert known_to(table.gm).count("werewolf") == 3


def test_a_secret_that_cannot_be_placed_stops_the_paste(table):
    for lines, why in [
        ("[private]\nSecret: werewolf", "never closed"),
        ("[hide]\nKind: werewolf\n[/hide]", "looks like a secret"),
        ("[private]werewolf\nName: Lich (NPC)[/private]", "Line 3: This secret has a “Name:” line"),
        ("[note]a\nb[/note]\n[code][private]\nKind: werewolf\n[/private][/code]", "Line 5"),
        ("[private=nobody]werewolf[/private]", "Nobody in this campaign"),
    ]:
        assert why in table.gm.refused(400, "post", "pasted-sheets/", {"text": OPEN.format(lines)})
    assert "Dee" not in known_to(table.gm)


def test_an_npcs_lines_are_the_gms_until_shown(table):
    text = "Name: Lich (NPC)\nGM notes: the jar is in the well\nWeakness: silver\nHP: 9/9\n"
    _, imp, _ = paste(table, text + "Name: Imp (NPC)\nInventory: a key\nName: Shade (hidden)")
    assert "Lich" in known_to(table.ash)
    for word in "the jar", "Weakness: silver", "a key", "Shade":
        assert word in known_to(table.gm)
        assert word.split()[-1] not in known_to(table.ash).replace("'key'", "")
    table.gm.call("patch", f"npcs/{imp['id']}/", {"hidden": False})
    assert "a key" in known_to(table.ash)


def test_a_secret_in_pasted_actions_is_never_split(table):
    text = "Ash: [whisper]pocket the ruby\nCy: is my mark, for her ruby\n[/whisper]\n"
    text += "[private]\nBo: swap the ruby\nand run\nCy: eat the ruby[/private]"
    assert len(table.gm.call("post", "pasted-actions/", {"text": text})["notices"]) == 3
    assert [words(each["html"]).partition("GM ")[2] for each in table.gm.posts()] == [
        "pocket the ruby Cy: is my mark, for her ruby",
        "swap the ruby and run",
        "eat the ruby",
    ]
    assert "ruby" not in known_to(table.passer_by)
    mistyped = {"text": "Ash: [hide]wait\nBo: steal[/hide]"}
    assert "looks like a secret" in table.gm.refused(400, "post", "pasted-actions/", mistyped)


def test_a_mistyped_secret_is_refused_in_a_post_and_in_an_edit(table):
    post = table.ash.post("Hello.")
    for text in "[privte]ruby[/privte]", "/w gm ruby":
        assert "looks like a secret" in table.ash.refused(400, "post", "posts/", {"text": text})
        assert "looks like a secret" in table.ash.refused(
            400, "patch", f"posts/{post['id']}/", {"text": text}
        )
    assert "ruby" not in known_to(table.bo)


def test_text_that_is_shown_whole_refuses_a_secret(make_table):
    table, secret = make_table("units", ()), "Guard [private]the ruby[/private]"
    ash = table.person("ash").join("Ash", sheet={"purpose": "Guard"})
    for person, path, body in [
        (table.stranger, "characters/", {"name": "Dee", "sheet": {"purpose": "[private] steal the ruby"}}),
        (table.stranger, "characters/", {"name": "Dee", "sheet": {"purpose": "Guard", "traits": secret}}),
        (table.stranger, "characters/", {"name": secret, "sheet": {"purpose": "Guard"}}),
        (table.gm, "adjustments/", {"consequences": ["Ash gains rope"], "reason": secret}),
        (table.gm, "adjustments/", {"consequences": [f"Ash purpose = {secret}"]}),
        (table.gm, "adjustments/", {"consequences": [f"Ash gains {secret}"]}),
        (table.gm, "entries/", {"name": "Idol", "kind": "item", "text": secret}),
        (table.gm, "tables/", {"name": "Loot", "bands": [secret]}),
    ]:
        assert "is shown whole" in person.refused(400, "post", path, body)
    assert "ruby" not in known_to(ash)


def test_a_scenario_files_prose_keeps_its_secrets(table):
    file = 'ruleset = "freeform"\n' + "".join(
        f'{key} = "Open. [private]ruby[/private]"\n' for key in ("premise", "house_rules", "recap")
    )
    table.id = table.gm.call("post", "/api/v1/campaigns/", {"scenario": file})["id"]
    for page in "", "premise/", "rules/":
        assert "Open." in table.stranger.open(page).text
        assert "ruby" not in table.stranger.open(page).text
    mistyped = {"scenario": file.replace("private", "hide")}
    assert "looks like a secret" in table.gm.refused(400, "post", "/api/v1/campaigns/", mistyped)


def test_other_ways_of_saying_that_a_line_is_the_gms(table):
    lines = [
        "Game master notes: werewolf",
        "Dungeon Master only: werewolf",
        "Keeper’s notes: werewolf",
        "For the GM's eyes only\nwerewolf",
        "Notes for GM - werewolf",
        "Backstory: a baker (GM only - werewolf)",
        "Inventory: rope, werewolf fur (secret)",
        "Secret (do not tell any of the other players about this): werewolf",
        "Job: lighthouse keeper: night shift",
    ]
    paste(table, "\n".join(f"Name: Dee {number}\n{line}" for number, line in enumerate(lines)))
    read = known_to(table.ash).lower()
    assert [word in read for word in ("werewolf", "baker", "rope", "night shift")] == [
        False,
        True,
        True,
        True,
    ]
    assert known_to(table.gm).count("werewolf") == len(lines) - 1
