"""Changing and setting the numbers and lines of a sheet."""

import re
from typing import get_args

from engine import consequence as c
from engine.effects import harm
from engine.effects.adjusting import ADDS, PERCENT, adjust
from engine.effects.mentions import Mentions
from engine.effects.phrase import SheetPhrase, rolled
from engine.effects.verb import Joiner
from engine.mechanics import formulas, meters, sheets
from engine.mechanics.amounts import read_amount, signed
from engine.names import did_you_mean, figure_key, figure_name
from engine.refusal import Refusal
from engine.turn import Turn
from engine.turn.interrupts import Retyped, Wound
from engine.world.character import Character
from engine.world.entry_layers import EntryLayers
from engine.world.state import State

Order = (
    c.ChangeMeter
    | c.SetMeter
    | c.FillMeter
    | c.SetMaximum
    | c.ChangeMaximum
    | c.ChangeStat
    | c.SetStat
    | c.SetDetail
)


class Figure(SheetPhrase):
    name = "figure"
    pattern = r"(?:(max|maximum|stat) )?([^-+=]+?) ?(= ?.*|[-+].+)"
    is_last_resort = True
    stored_as = (*get_args(Order), Retyped, Wound)
    examples = (
        ("Guard health -1d6", "Changes a meter or a stat. The sign covers the whole roll."),
        ("Ash health = 10", "Sets a meter or a stat. No ward or trigger alters it."),
        ("Ash health = max", "Fills a meter."),
        ("Ash max health = 12", "Sets a meter's maximum."),
        ("Ash max health +8", "Moves the maximum, and the meter by as much."),
        ("Ash stat luck = 2", "Sets a stat, adding it if it is new."),
        ("party health +2", "“party” is the players' characters. “self”, or no name, is whoever acts."),
    )

    def consequence(self, known: Mentions, who: c.Who, said: re.Match[str]) -> c.Consequence:
        kind, typed, change = (said[1] or "").lower(), said[2], said[3]
        name, sets, (pools, stats) = figure_key(typed), change.startswith("="), known.figures(who)
        if name.replace("_", " ") in EntryLayers(known.state) and name not in stats:
            # The meter of an entry's uses is only on the sheets of those who have it.
            pools.add(name)
        fields = known.ruleset.fields(known.state) if sets else ()
        details = {each.name for each in fields if each.kind == "text" and not each.is_stat}
        details |= {name for each in known.state.cast() for name in each.details} - pools - stats
        if name in details and sets and not kind:
            return c.SetDetail(who, name, change[1:].strip())
        if kind and f"{kind}_{name}" in pools | stats:
            name, kind = f"{kind}_{name}", ""
        if kind != "stat" and name not in (pools if kind else pools | stats | {"money"}):
            hint = did_you_mean(name, sorted(pools if kind else pools | stats))
            raise Refusal(f"There is no meter or stat “{typed}” there.{hint}")
        if name in pools and not kind and re.fullmatch(r"= ?(max|maximum|full)", change, re.I):
            return c.FillMeter(who, name)
        amount = read_amount(change.removeprefix("="))
        if kind == "stat" or (name in stats and name not in pools):
            return (c.SetStat if sets else c.ChangeStat)(who, figure_name(name, "stat"), amount)
        if kind and not sets:
            return c.ChangeMaximum(who, name, amount)
        if name in pools:
            return (c.SetMaximum if kind else c.SetMeter if sets else c.ChangeMeter)(who, name, amount)
        if sets:
            raise Refusal("Money is gained or lost, as in “gains 5 money”.")
        return c.ChangeMoney(who, amount)

    def predicate(self, state: State, order: Order) -> str:
        if isinstance(order, c.SetDetail):
            return f"{order.name} = {order.text}".strip()
        if isinstance(order, c.FillMeter):
            return f"{order.name} = max"
        kind = "max " if isinstance(order, c.SetMaximum | c.ChangeMaximum) else ""
        kind = "stat " if isinstance(order, c.ChangeStat | c.SetStat) else kind
        is_a_change = isinstance(order, c.ChangeMeter | c.ChangeMaximum | c.ChangeStat)
        return f"{kind}{order.name} {signed(order.amount) if is_a_change else f'= {order.amount}'}"

    def write(self, effect: c.Special, joined: Joiner) -> tuple[str, str]:
        """Of a passive, such as `ac +2`."""
        label, how = effect.words
        if how == PERCENT:
            return f"{label} at {effect.amount}%", ""
        return f"{label} {signed(effect.amount or 0) if how == ADDS else f'{how} {effect.amount}'}", ""

    def apply(self, turn: Turn, character: Character, order: Order) -> None:
        if isinstance(order, c.SetDetail):
            sheets.set_detail(turn, character, order.name, order.text)
        elif isinstance(order, c.ChangeStat | c.SetStat):
            old = character.stat(order.name) if isinstance(order, c.ChangeStat) else 0
            amount = rolled(turn, character, order.amount, order.name.replace("_", " "))
            sheets.set_stat(turn, character, order.name, old + amount)
            adjust(turn, character, [order.name])
        elif isinstance(order, c.FillMeter):
            if not (meter := character.meter(order.name)).is_full:
                meters.change(turn, character, meter, meter.maximum - meter.value)
        elif isinstance(order, c.SetMaximum | c.ChangeMaximum):
            meter = character.meter(order.name)
            formulas.require_underived(turn.state, character, f"max {meter.name}")
            resize = meters.set_maximum if isinstance(order, c.SetMaximum) else meters.stretch
            resize(turn, character, meter, rolled(turn, character, order.amount, "maximum"))
            adjust(turn, character, [meter.name])
        else:
            _move_meter(turn, character, order)


def _move_meter(turn: Turn, character: Character, order: c.ChangeMeter | c.SetMeter) -> None:
    meter = character.meter(order.name)
    amount = rolled(turn, character, order.amount, meter.name)
    if isinstance(order, c.SetMeter):
        meters.change(turn, character, meter, amount - meter.value)
    elif amount < 0 and harm.is_life(turn.state, character, meter.name) and not isinstance(order, Wound):
        harm.lose(turn, character, meter.name, -amount, is_final=isinstance(order, Retyped))
    elif amount > 0 and harm.cannot_heal(turn.state, character, meter.name):
        turn.narrate(f"{character.name} cannot be healed just now.", character)
    else:
        meters.change(turn, character, meter, amount)
