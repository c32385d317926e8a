"""An entry's roll, when it is plain dice against a formula: made, or told as odds."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING

from msgspec.structs import replace

from engine.dice import distribution
from engine.dice.outcome import Roll
from engine.dice.single_roll import one_roll
from engine.effects.situation import Situation, Sway, flat_part, sure_total
from engine.events.turn import Rolled, Target
from engine.world.entry import Use
from engine.world.state import State

if TYPE_CHECKING:
    from engine.effects.play import Play

CRITICAL, FUMBLE = "critical", "fumble"
EDGES = {1: "with advantage", -1: "with disadvantage"}


def roll(play: Play, use: Use) -> bool:
    turn, user = play.turn, play.user
    if turn.verdict is not None and user.id == turn.cause.actor:
        return turn.verdict
    if not use.roll:
        return True
    target = Target(against(play, use.against), use.needs) if use.against else None
    succeeded = throw(play, use, play.entry.called, target)
    return succeeded and use.band(play.numbers["total"]).succeeds if use.bands else succeeded


def throw(play: Play, use: Use, purpose: str, target: Target | None) -> bool:
    """Rolls for the play's user, and leaves the numbers and tags of how it went."""
    turn, user, swayed = play.turn, play.user, play.sway(use.roll, use.needs)
    if swayed.fails:
        turn.narrate(f"{user.name} fails the {purpose} without a roll ({swayed.fails}).", user)
        return False
    if swayed.passes and target:
        turn.narrate(f"{user.name} passes the {purpose} without a roll ({swayed.passes}).", user)
        return True
    use, notation = _as_swayed(use, swayed), swayed.notation + swayed.dice
    if swayed.edge:
        play.tags.add(EDGES[swayed.edge])
    modifiers = (*turn.modifiers(user), *swayed.modifiers)
    added = one_roll("0" + swayed.dice).dice_count if swayed.dice else 0
    if target is None:
        thrown = turn.roll(user, notation, purpose, modifiers, notes=swayed.notes)
        play.numbers.update(
            total=thrown.total + sum(m.amount for m in modifiers), natural=natural(thrown, added)
        )
        play.numbers["tops"] = 0 if "kl" in swayed.notation else sum(e.face == e.sides for e in thrown.dice)
        return True

    def is_met(rolled: Rolled) -> bool:
        return _succeeds(use, natural(rolled.roll, added), rolled.total, rolled.target or target)

    rolled = turn.test(user, notation, purpose, target, modifiers, is_met, swayed.notes)
    if rolled is None:
        return False
    shown = natural(rolled.roll, added)
    play.numbers.update(total=rolled.total, natural=shown, margin=abs(rolled.total - target.number))
    if use.is_critical(shown) or (rolled.succeeded and swayed.hits_are_critical):
        play.tags.add(CRITICAL)
    elif use.is_fumble(shown):
        play.tags.add(FUMBLE)
    return bool(rolled.succeeded)


def still_succeeds(play: Play, use: Use) -> bool:
    """Judges a roll again, in case its target has since become harder to beat."""
    number = _fixed(play, use.against)
    if number is None or "total" not in play.numbers or use.is_critical(play.numbers["natural"]):
        return True
    return CRITICAL in play.tags or Target(number, use.needs).is_met(play.numbers["total"])


def worsen(play: Play, use: Use, amount: int) -> bool:
    """Makes a roll that has succeeded so much worse, and tells whether it now falls short."""
    if not amount or "margin" not in play.numbers or use.is_critical(play.numbers.get("natural", 0)):
        return False
    left = play.numbers["margin"] - amount
    play.numbers["total"] += amount if use.needs == "at_most" else -amount
    play.numbers["margin"] = abs(left)
    return left < (1 if use.needs == "over" else 0)


def _fixed(play: Play, formula: str) -> int | None:
    return sure_total(play.situation().filled_in(play.turn.state, formula), play.user.stats)


def _as_swayed(use: Use, swayed: Sway) -> Use:
    """A passive widens the criticals only of a roll that has them."""
    if use.critical_on is None or swayed.critical_on is None or use.is_critical(swayed.critical_on):
        return use
    return replace(use, critical_on=swayed.critical_on)


def _succeeds(use: Use, shown: int, total: int, target: Target) -> bool:
    if use.bands:
        return use.band(total).succeeds
    return use.is_critical(shown) or (target.is_met(total) and not use.is_fumble(shown))


def against(play: Play, formula: str) -> int:
    """Dice in it are an opposed roll, which the target throws."""
    if (number := _fixed(play, formula)) is not None:
        return number
    seen = play.situation()
    notation = replace(seen, numbers={**play.user.stats, **seen.numbers}).filled_in(play.turn.state, formula)
    purpose = "difficulty" if play.is_ruling else f"against {play.entry.told_as}"
    return play.turn.roll(play.target, notation, purpose).total


def natural(thrown: Roll, added: int = 0) -> int:
    """What the dice show, less the last so many, which a bonus added."""
    return sum(die.value for die in thrown.dice[: len(thrown.dice) - added] if die.kept)


def odds(state: State, use: Use, situation: Situation) -> Fraction | None:
    if not (use.roll and (use.against or use.bands)):
        return None
    swayed = situation.sway or Sway(use.roll)
    if swayed.fails or swayed.passes:
        return Fraction(0 if swayed.fails else 1)
    use = _as_swayed(use, swayed)
    totals, numbers, added = (
        _totals(state, each, situation) for each in (swayed.notation, use.against or "0", "0" + swayed.dice)
    )
    if totals is None or numbers is None or added is None:
        return None
    bonus = sum(each.amount for each in (*situation.user.modifiers, *swayed.modifiers))
    has_naturals = use.critical_on is not None or use.fumble_on is not None
    flat = flat_part(state, swayed.notation, situation) if has_naturals else 0
    return sum(
        (
            chance * other * third
            for total, chance in totals.items()
            for number, other in numbers.items()
            for more, third in added.items()
            if _succeeds(use, total - flat, total + bonus + more, Target(number, use.needs))
        ),
        Fraction(0),
    )


def _totals(state: State, formula: str, situation: Situation) -> dict[int, Fraction] | None:
    stats = situation.user.stats
    totals = distribution(one_roll(situation.filled_in(state, formula), stats), stats)
    return None if totals is None else dict(totals)
