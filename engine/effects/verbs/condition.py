"""Applying and removing conditions."""

import re
from collections.abc import Iterator
from typing import get_args

from msgspec.structs import replace

from engine import consequence as c
from engine.effects import saving, turns
from engine.effects.holdings import listed
from engine.effects.mentions import Mentions, write_who
from engine.effects.passives import Passives
from engine.effects.phrase import SheetPhrase, rolled
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.effects.standing import HAS
from engine.mechanics import conditions
from engine.mechanics.amounts import compact, read_amount
from engine.names import name_key, split_modifier, tidy_name
from engine.refusal import Refusal
from engine.turn import Turn
from engine.world.audience import covers
from engine.world.character import Character
from engine.world.condition import Tie
from engine.world.entry import CONDITION, Entry
from engine.world.shapes import SHAPED, shape_of
from engine.world.state import State

_UNTIL: dict[str, c.Until] = {f"until {each}": each for each in get_args(c.Until) if each}


class Is(SheetPhrase):
    name = "is"
    pattern = (
        r"(?:is|are) (?:(?:not|no longer) (?P<lifted>.+)"
        r"|(?P<name>.+?)(?: for (?P<rounds>\S+)(?: (?:rounds?|turns?))?)?(?: \((?P<effects>.*)\))?)"
    )
    takes_a_duration = True
    stored_as = (c.ApplyCondition, c.RemoveCondition)
    examples = (
        ("Ash is stunned for 2", "Applies a condition for so many rounds, or with no “for”, until removed."),
        ("Ash is blessed for 1d4 (+1)", "An effect that modifies rolls."),
        ("Ash is asleep (cannot act)", "A condition that stops actions."),
        (
            "Ash is held (save 1d20+@str against 13)",
            "It ends on a save, made at the end of each of their turns.",
        ),
        (
            "Ash is dazed (until their turn ends)",
            "Also “until their turn”, “until my turn”, “until my turn ends” and “until this turn ends”.",
        ),
        ("Ash is warded (while chanting)", "It ends when whoever acts is no longer chanting."),
        ("Ash is cursed (by Guard, level 3)", "Says who caused it, and at what level."),
        ("Ash is not stunned", "Removes a condition."),
    )

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        if said["lifted"]:
            return c.RemoveCondition(who, name_key(said["lifted"]))
        typed, modifier = split_modifier(said["name"])
        rounds = read_amount(said["rounds"]) if said["rounds"] else None
        order = c.ApplyCondition(who, name_key(tidy_name(typed, "condition")), rounds, modifier)
        for option in re.split(r",(?![^(]*\))", said["effects"] or ""):
            order = _with_option(known, order, name_key(option)) if option.strip() else order
        return order

    def predicate(self, state: State, order: c.ApplyCondition | c.RemoveCondition) -> str:
        if isinstance(order, c.RemoveCondition):
            return f"is not {order.name}"
        lasts = "" if order.amount is None else f" for {compact(order.amount)}"
        options = ", ".join(_options(state, order))
        return f"is {order.name}{lasts}" + (f" ({options})" if options else "")

    def apply(self, turn: Turn, character: Character, order: c.ApplyCondition | c.RemoveCondition) -> None:
        if isinstance(order, c.RemoveCondition):
            conditions.remove(turn, character, order.name)
            return
        cause = turn.state.characters.get(order.by or turn.subject or 0)
        wards = Passives(turn.state, character).for_the_core("cannot be", Situation(character, cause))
        if any(order.name in listed(each.rule) for each, _ in wards):
            turn.narrate(f"{character.name} cannot be {order.name}.", character)
            return
        entry = rules_of(turn.state).entries(turn.state).get(order.name)
        tie = _tie(turn, character, order, entry)
        # A scenario's sheets are filled in one by one, so the other's may be still to come.
        if tie and tie.needs and not turn.setting_up and not turn.state.characters[tie.by].has(tie.needs):
            raise Refusal(f"{turn.state.characters[tie.by].name} is not {tie.needs}, so that ends at once.")
        rounds = None if order.amount is None else rolled(turn, character, order.amount, "duration")
        stops = order.stops or _stops(turn.state, entry)
        if order.name.startswith(SHAPED):
            turn.lift(character, SHAPED + shape_of(character))
        conditions.apply(turn, turn.sheet(character), order.name, rounds, order.modifier, stops, tie)
        turns.note_applied(turn, character, order.name)


def _with_option(known: Mentions, order: c.ApplyCondition, option: str) -> c.ApplyCondition:
    if re.fullmatch(r"[-+]?[0-9]{1,9}", option):
        return replace(order, modifier=int(option))
    if option in ("cannot act", "can't act"):
        return replace(order, stops=True)
    if until := _UNTIL.get(option.replace(" next ", " ").removesuffix(" starts")):
        return replace(order, until=until)
    if m := re.fullmatch(r"while (.+)", option):
        return replace(order, needs=tidy_name(m[1], "condition"))
    if m := re.fullmatch(r"by (.+)", option):
        return replace(order, by=known.named(m[1], known.cast, "character"))
    if m := re.fullmatch(r"level ([0-9]{1,2})", option):
        return replace(order, power=int(m[1]))
    if m := re.fullmatch(r"saves? (.+) against (.+)", option):
        return replace(order, save=saving.read_roll(known.state, m[1]), against=read_amount(m[2]))
    raise Refusal(
        "In brackets, a condition takes a modifier such as +1, “cannot act”, “until their turn ends”, "
        "“while concentrating” or “save 1d20 against 10”."
    )


def _options(state: State, order: c.ApplyCondition) -> Iterator[str]:
    if order.modifier:
        yield f"{order.modifier:+}"
    if order.stops:
        yield "cannot act"
    if order.until:
        yield f"until {order.until}"
    if order.needs:
        yield f"while {order.needs}"
    if order.save:
        yield f"save {order.save} against {order.against}"
    if order.by:
        yield f"by {write_who(state, order.by)}"
        if order.power:
            yield f"level {order.power}"


def _tie(turn: Turn, character: Character, order: c.ApplyCondition, entry: Entry | None) -> Tie | None:
    """A condition is tied to its cause if its ending says so, or if the game has rules for it."""
    has_rules = entry is not None and (entry.kind == CONDITION or bool(order.power))
    if not (order.until or order.needs or order.save or order.by or has_rules):
        return None
    against = rolled(turn, character, order.against, "difficulty")
    by = order.by if order.by in turn.state.characters else turn.subject or character.id
    is_unseen = not covers(turn.state.characters[by].audience, character.audience)
    return Tie(by, order.until, order.needs, order.save, against, order.power, is_unseen)


def _stops(state: State, entry: Entry | None) -> bool:
    """Whether the condition's entry, or one that it brings, says “cannot act”."""
    every, lasting = rules_of(state).entries(state), entry.lasting if entry else ()
    brought = (every.get(name) for rule in lasting if rule.verb == HAS for name in listed(rule))
    rules = (*lasting, *(rule for each in brought if each for rule in each.lasting))
    return any(rule.verb == "cannot act" for rule in rules)
