"""Names a consequence of the rules, and gives it the new amount that the GM typed beside its line."""

from typing import Any

from msgspec.structs import replace

from engine import consequence as c
from engine.dice.single_roll import split_sign
from engine.names import MAX_NAME, name_key
from engine.turn.interrupts import Retyped, Wound
from engine.turn.recording import Recorder
from engine.turn.rulings import Change


def amended(turn: Recorder, consequence: c.Consequence, change: Change) -> tuple[c.Consequence, ...]:
    """Returns the consequence with the GM's number in place of its line's, or nothing if there is none."""
    number = change.amount
    if number is None:
        return ()
    if type(consequence) is c.ChangeMeter:
        consequence = Retyped(consequence.who, consequence.name, consequence.amount)
    if change.typed is None:
        return (with_amount(consequence, number),)
    consequence = _as_its_line_tells_it(turn, consequence)
    if change.typed == "signed":
        return (with_amount(consequence, number),)
    if isinstance(consequence, c.ChangeStat):
        # Its line gives only the stat's new value.
        return (c.SetStat(consequence.who, consequence.name, number),)
    if not isinstance(consequence, c.ChangeMeter | c.ChangeItems | c.ChangeMoney | c.ShiftTimer):
        return (with_amount(consequence, number),)
    old = consequence.amount
    if old == 0 and number:
        turn.skip(f"This line goes neither up nor down, so say which you mean: +{number} or -{number}.")
        return (consequence,)
    goes_down = old < 0 if isinstance(old, int) else split_sign(old)[0] < 0
    return (with_amount(consequence, -number if goes_down else number),)


def _as_its_line_tells_it(turn: Recorder, consequence: c.Consequence) -> c.Consequence:
    """Turns setting a meter into the gain or loss that its line shows. It meets no ward or trigger."""
    if not (isinstance(consequence, c.SetMeter) and isinstance(consequence.amount, int)):
        return consequence
    who = turn.subject if consequence.who == c.SELF else consequence.who
    sheet = turn.state.characters.get(who) if isinstance(who, int) else None
    meter = sheet.meters.get(consequence.name) if sheet else None
    if meter is None:
        return consequence
    return Wound(consequence.who, meter.name, consequence.amount - meter.value)


def outline(consequence: c.Consequence) -> str:
    """Names a consequence by its kind and object but not its amount, so the name outlasts new dice."""
    parts = (
        consequence.__struct_config__.tag,
        getattr(consequence, "who", ""),
        getattr(consequence, "name", ""),
    )
    return name_key(":".join(str(part)[:MAX_NAME] for part in parts))


def with_amount(consequence: c.Consequence, amount: int) -> c.Consequence:
    changed: Any = consequence
    return replace(changed, amount=amount) if hasattr(consequence, "amount") else consequence
