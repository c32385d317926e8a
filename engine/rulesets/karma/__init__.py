"""Karma: a free-form game with the ledger on, in which anyone may post the turn."""

from engine.ruleset import Ruleset


class Karma(Ruleset):
    title = "Karma"
    summary = "Acting costs karma, posting the turn earns it, and anyone may post the turn."
    defaults = {"karma": True, "karma_cheats": True, "open_turns": True, "action_die": "1d6"}
