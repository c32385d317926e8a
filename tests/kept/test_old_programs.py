"""The programs that the manual of 0.1.0 showed still work. They are kept as they were written then."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from pkgutil import resolve_name
from runpy import run_path

import pytest
from click.testing import CliRunner

from engine import plugins
from tests.games.archives.moving import exported, play_a_little, verified
from tests.games.played.remote import Remote, wait_for
from tests.kept.api_surface import surface_of
from turnpost.cli import main

PROGRAMS = Path(__file__).with_name("0.1.0-final") / "programs"


def text_of(name):
    return (PROGRAMS / name).read_text("utf-8")


@pytest.mark.parametrize("name", ["a-d20-game", "duel", "icrpg", "moving-in", "own-rules", "scenarios"])
def test_a_scenario_meets_its_expectations(name, monkeypatch):
    monkeypatch.setitem(plugins.loaded(), "duel", run_path(PROGRAMS / "duel.py")["Duel"]())
    file = PROGRAMS / f"{name}.scenario.toml"
    result = CliRunner().invoke(main, ["play", str(file), "--seed", "7", "--json"])
    assert result.exit_code == 0, result.output
    assert {each["held"] for each in json.loads(result.stdout)["expectations"]} == {1}


def test_the_adventure_starts_at_its_first_stage(table):
    body = {"scenario": text_of("stages.scenario.toml")}
    table.id = table.gm.call("post", "/api/v1/campaigns/", body)["id"]
    assert "The gate is shut" in table.gm.open().text
    assert [each["stage"]["name"] for each in table.gm.get("stages/")["results"]] == ["Gate", "Supper"]


def test_every_name_that_a_ruleset_could_use_is_still_there():
    names = text_of("names.txt").split()
    assert len(list(map(resolve_name, names))) > 100


def test_the_first_requests_play_a_turn(table):
    for path, body in re.findall(r"^api (\S+)(?: '(.*)')?", text_of("api.sh"), re.M):
        table.work()
        path = "/api/v1/" + path.replace("campaigns/2/", f"campaigns/{table.id}/")
        answer = table.gm.call("post", path, json.loads(body)) if body else table.gm.get(path)
        table.id = answer["id"] if path.endswith("/campaigns/") else table.id
    assert (answer["turn"], list(answer["karma"])) == (1, ["gm"])


def test_the_ruling_is_drafted_and_published_by_its_key(table):
    ash, bo = table.ash.character, table.bo.character
    table.gm.call("post", "meters/", {"name": "health", "maximum": 10})
    table.gm.call("post", "adjustments/", {"consequences": ["Ash stat dex = -20"]})
    table.ash.act("leap"), table.bo.act("watch")
    ruling = text_of("ruling.json").replace('"3"', f'"{ash}"').replace("[4, 3]", f"[{bo}, {ash}]")
    table.gm.resolve(**json.loads(ruling))
    table.work()
    table.gm.resolve(publish=True, draft=table.gm.get("turns/1/")["draft"])
    table.work()
    assert table.gm.get(f"characters/{ash}/")["meters"]["health"]["value"] < 10
    assert [each["name"] for each in table.gm.get("timers/")["results"]] == ["Bomb"]


def test_the_pasted_game_moves_in_and_plays(make_table):
    gm = make_table(players=[]).gm
    gm.call("post", "presets/", {"name": "Roll to Dodge"})
    gm.call("post", "pasted-sheets/", {"text": text_of("sheets.txt")})
    gm.call("post", "pasted-actions/", {"text": text_of("actions.txt")})
    assert len(gm.publish()["rolls"]) == 3


def test_the_checker_of_archives_agrees_on_a_new_one(table):
    archive = exported(play_a_little(table))
    check = run_path(PROGRAMS / "check_archive.py")["check"]
    assert check(archive.splitlines()) == verified(archive).dice.checked > 0


def test_the_api_has_every_route_and_field_that_it_had_and_asks_for_no_more(db, client):
    now, broken = surface_of(client.get("/api/v1/schema/?format=json").json()), {}
    for method, route, *words in map(str.split, text_of("api-surface.txt").splitlines()):
        then, present = set(words), now[f"{method} {route}"]
        lost = {each for each in then - present if not each.startswith("!")}
        # What a new, optional part requires of itself binds no old program.
        demanded = {
            each
            for each in present - then
            if each.startswith("!") and ("." not in each or f">{each[1:].rpartition('.')[0]}" in then)
        }
        if lost | demanded:
            broken[method, route] = lost | demanded
    assert broken == {}


def test_the_bot_joins_a_running_game_at_an_open_table_and_plays_until_its_character_is_out(site):
    gm = Remote(site, "old-bot-keeper")
    key = gm.post("campaigns/", title="Tin soldiers", ruleset="skirmish", options={"open_table": True})["id"]
    at = f"campaigns/{key}/"
    gm.post(f"{at}characters/", name="Sentry", npc=True)
    gm.post(f"{at}turns/1/resolve/", publish=True)
    wait_for(lambda: gm.get(at)["turn"] == 2)
    token = site.ask_doorman("token", "old-tin")
    command = [sys.executable, PROGRAMS / "bot.py", site.url, token, str(key), "Tinman"]
    direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=direct) as bot:
        try:
            wait_for(lambda: gm.get(f"{at}state/now/")["acted"])
            gm.post(f"{at}turns/2/resolve/", publish=True, rulings={"consequences": "Tinman is dead"})
            said = bot.communicate(timeout=60)[0]
        finally:
            bot.kill()
    assert (bot.returncode, said) == (0, "Tinman's action is in for turn 2.\n")
    assert [each for each in gm.get(f"{at}posts/")["results"] if each["is_turn"]][-1]["rolls"]
