"""Applying and removing conditions."""

import re

from engine import consequence as c
from engine.effects.mentions import Mentions
from engine.effects.phrase import SheetPhrase, rolled
from engine.mechanics import conditions
from engine.mechanics.amounts import compact, read_amount
from engine.names import name_key, split_modifier, tidy_name
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.character import Character
from engine.world.state import State


class Is(SheetPhrase):
    name = "is"
    pattern = (
        r"(?:is|are) (?:(?:not|no longer) (?P<lifted>.+)"
        r"|(?P<name>.+?)(?: for (?P<rounds>\S+)(?: (?:rounds?|turns?))?)?(?: \((?P<effects>[^()]*)\))?)"
    )
    takes_a_duration = True
    stored_as = (c.ApplyCondition, c.RemoveCondition)
    examples = (
        ("Ash is stunned for 2", "Applies a condition for so many rounds, or with no “for”, until removed."),
        ("Ash is blessed for 1d4 (+1)", "An effect that modifies rolls."),
        ("Ash is asleep (cannot act)", "A condition that stops actions."),
        ("Ash is not stunned", "Removes a condition."),
    )

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        if said["lifted"]:
            return c.RemoveCondition(who, name_key(said["lifted"]))
        (typed, modifier), stops = split_modifier(said["name"]), False
        for effect in (name_key(each) for each in (said["effects"] or "").split(",") if each.strip()):
            if re.fullmatch(r"[-+]?[0-9]{1,9}", effect):
                modifier = int(effect)
            elif effect in ("cannot act", "can't act"):
                stops = True
            else:
                raise Refusal("In brackets, a condition takes a modifier such as +1, or “cannot act”.")
        rounds = read_amount(said["rounds"]) if said["rounds"] else None
        return c.ApplyCondition(who, name_key(tidy_name(typed, "condition")), rounds, modifier, stops)

    def predicate(self, state: State, order: c.ApplyCondition | c.RemoveCondition) -> str:
        if isinstance(order, c.RemoveCondition):
            return f"is not {order.name}"
        lasts = "" if order.amount is None else f" for {compact(order.amount)}"
        effects = ([f"{order.modifier:+}"] if order.modifier else []) + (
            ["cannot act"] if order.stops else []
        )
        return f"is {order.name}{lasts}" + (f" ({', '.join(effects)})" if effects else "")

    def apply(self, turn: Turn, character: Character, order: c.ApplyCondition | c.RemoveCondition) -> None:
        if isinstance(order, c.RemoveCondition):
            conditions.remove(turn, character, order.name)
            return
        rounds = None if order.amount is None else rolled(turn, character, order.amount, "duration")
        conditions.apply(turn, character, order.name, rounds, order.modifier, order.stops)
