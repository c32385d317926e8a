"""Effort: the die of its category with that category's bonus, the ULTIMATE d12, and criticals."""

import re
from collections.abc import Collection

from engine.consequence import Amount
from engine.dice.outcome import Modifier
from engine.dice.single_roll import split_sign
from engine.effects import triggers
from engine.effects.play import Play
from engine.effects.situation import Situation
from engine.rulesets.icrpg import coin, house_rules
from engine.rulesets.icrpg.holdings import IS_TUNED, TUNED, mark_of
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import EFFORT_DICE, HARMS, ULTIMATE
from engine.world.limits import within

CATEGORIES = tuple(EFFORT_DICE)
MAX_SHOTS = 20
# The purposes of rolls that nobody wants high.
_NO_GAIN = ("cost", "recharge", "who is hit")
_DICE = re.compile(r"([0-9]*)d([0-9]+)")


def category_in(words: Collection[str]) -> str | None:
    return next((each for each in reversed(CATEGORIES) if each in words), None)


def roll(play: Play, base: Amount, *, ultimate: bool = False) -> int:
    """`base` is a category, or an amount that takes no category's bonus and no critical. It is at least 1."""
    passives, situation = IcrpgPassives(play.turn.state, play.user), play.situation()
    ultimate = ultimate or bool(passives.find(ULTIMATE, situation))
    modifiers, critical = [], base in CATEGORIES and "critical" in play.tags
    if isinstance(base, str) and base in CATEGORIES:
        steps = _steps_up(play, passives, situation, base)
        category, ultimate = CATEGORIES[min(steps, len(CATEGORIES) - 1)], ultimate or steps >= len(CATEGORIES)
        shots = _shots(play, passives, situation)
        terms = [f"{shots + sum(passives.numbers('dice', situation))}d{EFFORT_DICE[category]}"]
        modifiers.append(Modifier(category, shots * _bonus(passives, category)))
    else:
        terms = [str(situation.settled(play.turn.state, base))]
        # A fixed amount, such as what a Vampiric Ray gives back, is no roll of effort.
        ultimate = ultimate and bool(_DICE.search(terms[0]))
    extras = passives.amounts("effort", situation)
    for passive, amount in (each for each in extras if not each[0].rule.words):
        if isinstance(amount, int):
            modifiers.append(Modifier(passive.entry.name, amount))
        else:
            terms.append(amount)
    if ultimate or critical:
        modifiers.append(Modifier(ULTIMATE, _bonus(passives, ULTIMATE)))
    notation = "+".join([*terms, *(["1d12"] if ultimate else [])])
    if maximum := passives.find("maximum", situation):
        play.turn.narrate(f"{maximum[0].entry.name}: the most that the dice can give.", play.user)
        notation = _at_most(notation)
    notation += "+1d12" if critical else ""
    if critical and ultimate:
        luck = f"{play.user.name}'s critical adds a second d12."
        play.turn.narrate(house_rules.ULTIMATE.mark(luck), play.user)
    if passives.find("explode", situation):
        notation = _exploding(notation)
    purpose = ("healing" if "healing" in play.tags else "effort") + (", critical" if critical else "")
    total = _throw(play, notation, purpose, [each for each in modifiers if each.amount])
    play.numbers.update({part_of(kind): 0 for kind in HARMS if part_of(kind) in play.numbers})
    for passive, amount in (each for each in extras if each[0].rule.words):
        kind = passive.rule.words[0]
        part = play.rolled(_at_most(str(amount)) if maximum else amount, f"{kind}, {passive.entry.name}")
        play.numbers[part_of(kind)] = play.numbers.get(part_of(kind), 0) + part
        total += part
    triggers.fire_for(play, "on effort")
    return max(total, 1)


def part_of(kind: str) -> str:
    """The number that a play carries for so much of its last effort as was of this kind."""
    return f"{kind} part"


def _at_most(notation: str) -> str:
    return _DICE.sub(lambda found: str(int(found[1] or 1) * int(found[2])), notation)


def _steps_up(play: Play, passives: IcrpgPassives, situation: Situation, base: str) -> int:
    """The category's place in their order, after any tuning of the weapon, the tool or the user."""
    marks, tools = play.user.marks, passives.find("die", situation)
    steps = max(CATEGORIES.index(word) for word in (base, *(w for each in tools for w in each.rule.words)))
    tuned = [mark_of(TUNED, each) for each in (play.entry, *(each.entry for each in tools))]
    return steps + max(int(marks.get(each, 0)) for each in (IS_TUNED, *tuned))


def is_helped(play: Play, purpose: str) -> bool:
    """Whether the coin or a passive has a say in dice that are neither a check nor effort."""
    pledged = any(coin.is_pledged(play.user, play.tags, each) for each in _coin_uses(purpose))
    return pledged or _explodes(play, purpose)


def other_dice(play: Play, amount: str, purpose: str) -> int:
    """Such as how long a spell lasts, or how many it summons."""

    def spends(*uses: str) -> bool:
        fit = (each for each in uses if each in _coin_uses(purpose))
        return any(coin.spend(play.turn, play.user, play.tags, each) for each in fit)

    sign, notation = split_sign(amount)
    notation = _exploding(notation) if _explodes(play, purpose) else notation
    notation += "+1d12" if _DICE.search(notation) and spends(coin.ADD_ANY, coin.ADD_TIME) else ""
    thrown = play.turn.roll(play.user, notation, purpose)
    if (luck := coin.above_average(thrown)) and spends(coin.REROLL_ANY if luck < 0 else coin.REROLL_WAIT):
        thrown = play.turn.roll(play.user, notation, purpose)
    return within(sign * max(thrown.total, 0), "An amount")


def timer_length(play: Play, rounds: Amount) -> Amount:
    """The timer throws its own dice, unless the coin has a say in them."""
    is_mine = isinstance(rounds, str) and is_helped(play, "timer")
    return max(other_dice(play, str(rounds), "timer"), 1) if is_mine else rounds


def _coin_uses(purpose: str) -> list[str]:
    return [
        *([coin.REROLL_ANY, coin.ADD_ANY] if purpose not in _NO_GAIN else []),
        *([coin.ADD_TIME] if purpose in ("rounds", "timer") else []),
        *([coin.REROLL_WAIT] if purpose in ("recharge", "timer") else []),
    ]


def _explodes(play: Play, purpose: str) -> bool:
    """A timer is the GM's, unless it is a spell's own."""
    may = purpose not in _NO_GAIN and (purpose != "timer" or play.entry.kind == "spell")
    return may and bool(IcrpgPassives(play.turn.state, play.user).find("explode", play.situation()))


def _exploding(notation: str) -> str:
    return re.sub(r"d(?!20\b|1\b)[0-9]+(?![\w!])", r"\g<0>!", notation)


def _bonus(passives: IcrpgPassives, category: str) -> int:
    return passives.character.stats.get(category, 0) + sum(amount for _, amount in passives.bonuses(category))


def _shots(play: Play, passives: IcrpgPassives, situation: Situation) -> int:
    """Each shot is a die with its bonus. A later passive may read how many an earlier one gave."""
    play.numbers["shots"] = 1
    for verb in "shots", "volley":
        for _, amount in passives.amounts(verb, situation)[:1]:
            play.numbers["shots"] = min(max(play.rolled(amount, "shots"), 1), MAX_SHOTS)
            situation = play.situation()
    return play.numbers["shots"]


def _throw(play: Play, notation: str, purpose: str, modifiers: list[Modifier]) -> int:
    turn, user = play.turn, play.user
    if notation.isdecimal() and not modifiers:
        return int(notation)
    notation += "+1d12" if coin.spend(turn, user, play.tags, coin.ADD_EFFORT) else ""
    thrown = turn.roll(user, notation, purpose, modifiers)
    rerolls = coin.REROLL_EFFORT, coin.REROLL_ANY
    if coin.above_average(thrown) < 0 and any(coin.spend(turn, user, play.tags, each) for each in rerolls):
        thrown = turn.roll(user, notation, purpose, modifiers)
    play.numbers["die"] = thrown.dice[0].face if thrown.dice else 0
    return thrown.total + sum(each.amount for each in modifiers)
