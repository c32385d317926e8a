"""Free-text actions that a GM narrates."""

from engine.ruleset import Ruleset


class Freeform(Ruleset):
    title = "Free-form"
    summary = "Any game you like. Players say what they try, and you say what happens."
    is_usual = True
