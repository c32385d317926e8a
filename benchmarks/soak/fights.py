"""What the bots play in each ruleset: two characters against an NPC, all too tough to fall soon."""

from typing import Any, NamedTuple

import tomli_w

PLAYERS = ("Ash", "Bo")


class Fight(NamedTuple):
    ruleset: str
    # A player takes the first that the rules allow.
    actions: list[str]
    # Keys of a scenario's `[[characters]]`.
    kit: dict[str, Any]
    tactic: str = "act"

    def scenario(self) -> str:
        party = [{"name": name, **self.kit} for name in PLAYERS]
        brute = {"name": "Brute", "npc": True, "tactic": self.tactic, **self.kit}
        return tomli_w.dumps({"ruleset": self.ruleset, "characters": [*party, brute]})


FIGHTS = (
    Fight("freeform", ["Press on"], {}),
    Fight("karma", ["Press on"], {}),
    Fight("units", ["Press on"], {}),
    Fight(
        "skirmish",
        ["shoot Brute", "reload"],
        {"items": ["N13", "Patrol Armor"], "pools": {"health": 900}},
        "fire",
    ),
    Fight("icrpg", ["attack Brute"], {"pools": {"hp": 900}}, "fight"),
    Fight("forge", ["attack Brute"], {"pools": {"trauma": 900}}, "brawl"),
)
