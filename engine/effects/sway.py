"""What passives do to a roll: advantage, bonuses, rerolls, and sure failures and criticals."""

import re

from msgspec.structs import replace

from engine.consequence import Amount
from engine.dice.outcome import Modifier
from engine.dice.single_roll import split_sign
from engine.effects.passives import Passives
from engine.effects.situation import Situation, Sway
from engine.effects.standing import Standing
from engine.world.entry import Needs
from engine.world.state import State

# The first dice of a roll, unless they already keep, drop or count some.
_PLAIN_DICE = re.compile(r"(?<![\w)@])([0-9]*)d([0-9]+)(?![\w!<>=])")
# Dice of which only the highest counts.
_POOL = re.compile(r"(?<![\w)@])([0-9]+)(d[0-9]+)kh1(?![0-9])")
# The tag of a save or a check that is bare dice, and no entry's roll.
BARE_SAVE = "bare save"

Found = list[tuple[Standing, Amount]]


def sway(state: State, situation: Situation, notation: str, needs: Needs = "at_least") -> Sway:
    """The situation's user rolls, and its target may grant something to the roll."""
    user, target = situation.user, situation.target

    def own(verb: str) -> Found:
        found = Passives(state, user).for_the_core(verb, situation)
        return [each for each in found if BARE_SAVE not in situation.tags or _names_a_save(each[0])]

    def granted(verb: str) -> Found:
        if target is None or BARE_SAVE in situation.tags:
            return []
        return Passives(state, target).for_the_core(
            f"grants {verb}", replace(situation, user=target, target=user)
        )

    up, down = own("advantage") + granted("advantage"), own("disadvantage") + granted("disadvantage")
    bonuses = own("bonus") + granted("bonus")
    dice = [(each, amount) for each, amount in bonuses if isinstance(amount, str)]
    rerolls = [amount for _, amount in own("rerolls") if isinstance(amount, int)]
    criticals = [amount for _, amount in own("critical on") if isinstance(amount, int)]
    edge = bool(up) - bool(down)
    if _POOL.search(notation):
        more = [(each, amount) for each, amount in own("pool") if isinstance(amount, int)]
        notation = _with_more_dice(notation, sum(amount for _, amount in more))
        dice_notes = [f"{amount:+}d: {each.entry.told_as}" for each, amount in more]
    else:
        dice_notes = []
    notes = [f"{what}: {_names(some)}" for what, some in (("advantage", up), ("disadvantage", down)) if some]
    return Sway(
        _with_edge(notation, -edge if needs == "at_most" else edge, max(rerolls, default=0)),
        tuple(Modifier(each.entry.told_as, amount) for each, amount in bonuses if isinstance(amount, int)),
        "".join(_added(amount) for _, amount in dice),
        (*notes, *dice_notes, *(f"{_added(amount)}: {each.entry.told_as}" for each, amount in dice)),
        _names(own("fails")),
        (max if needs == "at_most" else min)(criticals, default=None),
        bool(granted("critical")),
        edge,
        _names(own("passes")),
    )


def _names_a_save(standing: Standing) -> bool:
    return any(re.search(r"\b(save|check)\b|\bagainst ", term) for term in standing.rule.when)


def _names(found: Found) -> str:
    return ", ".join(dict.fromkeys(each.entry.told_as for each, _ in found))


def _added(amount: str) -> str:
    sign, dice = split_sign(amount)
    dice = dice if dice.isalnum() else f"({dice})"
    return ("-" if sign < 0 else "+") + dice


def _with_more_dice(notation: str, more: int) -> str:
    """A pool with no dice left rolls two, and keeps the lower."""

    def changed(pool: re.Match[str]) -> str:
        count = int(pool[1]) + more
        return f"{count}{pool[2]}kh1" if count > 0 else f"2{pool[2]}kl1"

    return _POOL.sub(changed, notation, count=1)


def _with_edge(notation: str, edge: int, reroll: int) -> str:
    """With an edge of 1 the highest dice are kept of one more, and with -1 the lowest."""

    def changed(dice: re.Match[str]) -> str:
        count, sides = int(dice[1] or 1), int(dice[2])
        again = f"ro<={reroll}" if 0 < reroll < sides else ""
        kept = f"k{'h' if edge > 0 else 'l'}{count}" if edge else ""
        return f"{count + bool(edge)}d{sides}{again}{kept}"

    return _PLAIN_DICE.sub(changed, notation, count=1) if edge or reroll else notation
