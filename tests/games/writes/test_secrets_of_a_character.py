"""A character's secrets are read by whoever comes to play it."""

import json

import pytest

from tests.games.archives.moving import exported_for, verified


def all_read_by(person):
    return json.dumps(person.posts())


@pytest.fixture
def pip(table):
    """Moved in, and yet to be claimed."""
    table.gm.call("post", "pasted-sheets/", {"text": "Name: Pip"})
    return next(each["id"] for each in table.gm.get("characters/")["results"] if each["name"] == "Pip")


def claim(table, character):
    link = table.gm.get(f"characters/{character}/link/")["url"]
    table.stranger.submit(link[link.index("/claim/") :])
    return table.stranger


def test_whoever_claims_a_character_reads_its_whispers_and_its_secret_actions(table, pip):
    table.gm.post("zqwhisper", to=["Pip"])
    part = table.ash.post("Hello. [private=Pip]zqpart[/private]")
    table.gm.post("[private][action]zqdone[/action][/private] [note]zqnote[/note]", character=pip)
    table.gm.publish(narrations={pip: "zqtold [private]zqaside[/private]"})
    table.gm.call("post", "pasted-actions/", {"text": "Pip: [private]zqpending[/private]"})
    assert "Only for Pip and the GM" in table.gm.open().text
    assert "zq" not in all_read_by(table.stranger) + all_read_by(table.cy)

    heir = claim(table, pip)
    archive = exported_for(heir)
    verified(archive)
    for read in all_read_by(heir), archive.decode():
        assert all(f"zq{each}" in read for each in ("whisper", "part", "done", "told", "pending"))
        assert not any(f"zq{each}" in read for each in ("note", "aside"))
    assert heir.finds("zqpart") == [part["id"]]
    assert "zq" not in all_read_by(table.cy)


def test_a_borrower_reads_the_characters_secrets_and_not_its_players(table):
    table.gm.post("zqcharacter", to=["Ash"])
    table.gm.post("zqplayer", to=["ash-player"])
    table.ash.post("zqooc [private]zqpersonal[/private]", thread="ooc")
    absence = f"characters/{table.ash.character}/absence/"
    table.ash.call("patch", absence, {"lend_to": "bo-player"})
    table.gm.post("zqmeanwhile", to=["Ash"])
    read = all_read_by(table.bo) + json.dumps(table.bo.posts(thread="ooc"))
    assert ("zqcharacter" in read, "zqplayer" in read, "zqpersonal" in read) == (True, False, False)
    table.ash.call("patch", absence, {"lend_to": None})
    table.gm.post("zqlater", to=["Ash"])
    assert ("zqmeanwhile" in all_read_by(table.ash), "zqlater" in all_read_by(table.bo)) == (True, False)


def test_a_character_called_gm_does_not_get_what_is_meant_for_the_gm(table):
    table.gm.call("post", "pasted-sheets/", {"text": "Name: GM"})
    assert "More than one reader" in table.ash.refused(400, "post", "posts/", {"text": "zq", "to": ["GM"]})
