"""Karma: a free-form game with the ledger on, in which anyone may post the turn."""

from engine.ruleset import Ruleset
from engine.ruleset.house_rule import house_rules_in
from engine.rulesets.karma import house_rules as house


class Karma(Ruleset):
    title = "Karma"
    summary = "Acting costs karma, posting the turn earns it, and anyone may post the turn."
    house_rules = house_rules_in(house)
    defaults = {"karma": True, "karma_cheats": True, "open_turns": True, "action_die": "1d6"}
