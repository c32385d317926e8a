import os
import subprocess
import sys

import pytest

from tests.engine.documented import blocks
from tests.games.played.remote import Remote, wait_for


@pytest.mark.thorough
def test_the_manuals_bot_applies_to_a_running_game_and_plays_until_its_character_is_out(site):
    gm = Remote(site, "bot-keeper")
    key = gm.post("campaigns/", title="Tin soldiers", ruleset="skirmish")["id"]
    at = f"campaigns/{key}/"
    gm.post(f"{at}characters/", name="Sentry", npc=True)
    gm.post(f"{at}turns/1/resolve/", publish=True)
    wait_for(lambda: gm.get(at)["turn"] == 2)
    command = [
        sys.executable,
        "-c",
        *blocks("bot.md", "python"),
        site.url,
        site.ask_doorman("token", "tin"),
        str(key),
        "Tinman",
    ]
    direct = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=direct) as bot:
        try:
            (application,) = wait_for(lambda: gm.get(f"{at}applications/")["results"])
            gm.http.post(f"{at}applications/{application['id']}/approve/").raise_for_status()
            for turn, rulings in (2, {}), (3, {"consequences": "Tinman is dead"}):
                wait_for(
                    lambda turn=turn: (now := gm.get(f"{at}state/now/"))["turn"] == turn and now["acted"]
                )
                gm.post(f"{at}turns/{turn}/resolve/", publish=True, rulings=rulings)
            said = bot.communicate(timeout=60)[0]
        finally:
            bot.kill()
    applied, *acted = said.splitlines()
    assert (bot.returncode, "has gone to the GM" in applied) == (0, True)
    assert acted == [f"Tinman's action is in for turn {n}." for n in (2, 3)]
    assert all(each["rolls"] for each in gm.get(f"{at}posts/")["results"][1:] if each["is_turn"])
