"""Changing and setting the numbers and lines of a sheet."""

import re
from typing import get_args

from engine import consequence as c
from engine.effects import harm
from engine.effects.mentions import Mentions
from engine.effects.phrase import SheetPhrase, rolled
from engine.mechanics import formulas, meters, sheets
from engine.mechanics.amounts import read_amount, signed
from engine.names import did_you_mean, figure_key, figure_name
from engine.refusal import Refusal
from engine.turn import Turn
from engine.turn.interrupts import Retyped, Wound
from engine.world.character import Character
from engine.world.state import State

Order = c.ChangeMeter | c.SetMeter | c.SetMaximum | c.ChangeStat | c.SetStat | c.SetDetail


class Figure(SheetPhrase):
    name = "figure"
    pattern = r"(?:(max|maximum|stat) )?([^-+=]+?) ?(= ?.*|[-+].+)"
    is_last_resort = True
    stored_as = (*get_args(Order), Retyped, Wound)
    examples = (
        ("Guard health -1d6", "Changes a meter or a stat. The sign covers the whole roll."),
        ("Ash health = 10", "Sets a meter or a stat. No ward or trigger alters it."),
        ("Ash max health = 12", "Sets a meter's maximum."),
        ("Ash stat luck = 2", "Sets a stat, adding it if it is new."),
        ("party health +2", "“party” is the players' characters. “self”, or no name, is whoever acts."),
    )

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        kind, typed, change = (said[1] or "").lower(), said[2], said[3]
        name, sets, (pools, stats) = figure_key(typed), change.startswith("="), known.figures(who)
        details = {each.name for each in known.ruleset.sheet_fields if each.kind == "text"}
        details |= {name for each in known.state.cast() for name in each.details} - pools - stats
        if name in details and sets and not kind:
            return c.SetDetail(who, name, change[1:].strip())
        if kind and f"{kind}_{name}" in pools | stats:
            name, kind = f"{kind}_{name}", ""
        if kind != "stat" and name not in (pools if kind else pools | stats | {"money"}):
            hint = did_you_mean(name, sorted(pools if kind else pools | stats))
            raise Refusal(f"There is no meter or stat “{typed}” there.{hint}")
        amount = read_amount(change.removeprefix("="))
        if kind == "stat" or (name in stats and name not in pools):
            return (c.SetStat if sets else c.ChangeStat)(who, figure_name(name, "stat"), amount)
        if kind and not sets:
            raise Refusal(f"A maximum is set, as in “max {name} = 12”.")
        if name in pools:
            return (c.SetMaximum if kind else c.SetMeter if sets else c.ChangeMeter)(who, name, amount)
        if sets:
            raise Refusal("Money is gained or lost, as in “gains 5 money”.")
        return c.ChangeMoney(who, amount)

    def predicate(self, state: State, order: Order) -> str:
        if isinstance(order, c.SetDetail):
            return f"{order.name} = {order.text}".strip()
        kind = {c.SetMaximum: "max ", c.ChangeStat: "stat ", c.SetStat: "stat "}.get(type(order), "")
        change = (
            signed(order.amount) if isinstance(order, c.ChangeMeter | c.ChangeStat) else f"= {order.amount}"
        )
        return f"{kind}{order.name} {change}"

    def apply(self, turn: Turn, character: Character, order: Order) -> None:
        if isinstance(order, c.SetDetail):
            sheets.set_detail(turn, character, order.name, order.text)
        elif isinstance(order, c.ChangeStat | c.SetStat):
            old = character.stat(order.name) if isinstance(order, c.ChangeStat) else 0
            amount = rolled(turn, character, order.amount, order.name.replace("_", " "))
            sheets.set_stat(turn, character, order.name, old + amount)
        elif isinstance(order, c.SetMaximum):
            meter = character.meter(order.name)
            formulas.require_underived(turn.state, character, f"max {meter.name}")
            meters.set_maximum(turn, character, meter, rolled(turn, character, order.amount, "maximum"))
        else:
            _move_meter(turn, character, order)


def _move_meter(turn: Turn, character: Character, order: c.ChangeMeter | c.SetMeter) -> None:
    meter = character.meter(order.name)
    amount = rolled(turn, character, order.amount, meter.name)
    if isinstance(order, c.SetMeter):
        meters.change(turn, character, meter, amount - meter.value)
    elif amount < 0 and harm.is_life(turn.state, character, meter.name) and not isinstance(order, Wound):
        harm.lose(turn, character, meter.name, -amount, is_final=isinstance(order, Retyped))
    else:
        meters.change(turn, character, meter, amount)
