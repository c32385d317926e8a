"""`turnpost play`."""

import json
import os
import subprocess
import sys
import tomllib

import pytest
from click.testing import CliRunner

from tests.engine.documented import blocks
from turnpost.cli import main

TASKS = """
ruleset = "units"
characters = [{ name = "Ash" }, { name = "Bo" }]
[[turns]]
actions = { Ash = "task leap", Bo = "purpose dig" }
expect = ["Ash failed", "Bo failed", "Ash.strain == 1"]
"""


@pytest.fixture
def play(tmp_path):
    def run(text, *options):
        (tmp_path / "scenario.toml").write_text(text, "utf-8")
        return CliRunner().invoke(main, ["play", str(tmp_path / "scenario.toml"), *options])

    return run


def test_it_prints_the_reports_and_the_same_seed_prints_the_same(play):
    result = play(blocks("scenarios.md", "toml")[0], "--seed", "7")
    assert result.exit_code == 0
    assert "task: 1d100 [11] = 11, needs over 10 (Careful −6)" in result.stdout
    assert "Unit Data" in result.stdout
    assert play(TASKS, "--seed", "7").stdout == play(TASKS, "--seed", "7").stdout


def test_a_failed_expectation_exits_1_and_says_what_was_so(play):
    result = play(TASKS.replace('"Ash failed", "Bo failed", ', ""), "--json")
    assert (result.exit_code, json.loads(result.stdout)["expectations"][0]["held"]) == (1, 0)
    assert "“Ash.strain == 1”, but it is 0" in result.stderr


def test_many_runs_count_how_often_each_expectation_held(play):
    result = play(TASKS, "--runs", "2000", "--seed", "1", "--json")
    task, purpose, never = json.loads(result.stdout)["expectations"]
    assert (result.exit_code, never) == (0, {"turn": 1, "text": "Ash.strain == 1", "held": 0})
    assert [task["held"], purpose["held"]] == pytest.approx([660, 320], abs=70)


def test_a_mistake_is_one_message_on_stderr(play):
    result = play(TASKS.replace("actions", "action"), "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert "turns[1]: There is no key “action”. Did you mean “actions”?" in result.stderr


def test_the_documented_ruleset_plays_from_another_package_without_django(tmp_path):
    project, scenario = blocks("writing-a-ruleset.md", "toml")
    [(group, points)] = tomllib.loads(project)["project"]["entry-points"].items()
    package = tmp_path / "duel-1.0.dist-info"
    package.mkdir()
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: duel\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text(
        f"[{group}]\n" + "".join(f"{k} = {v}\n" for k, v in points.items())
    )
    (tmp_path / "duel.py").write_text(blocks("writing-a-ruleset.md", "python")[0])
    (tmp_path / "dawn.toml").write_text(scenario)
    script = "import sys; sys.modules['django'] = None; from turnpost.cli import main; main()"
    result = subprocess.run(
        [sys.executable, "-c", script, "play", tmp_path / "dawn.toml"],
        env={**os.environ, "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert (result.returncode, result.stderr) == (0, "")
    assert "Count Orsini is dead." in result.stdout
