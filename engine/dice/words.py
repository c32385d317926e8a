"""Says in words how a roll was read."""

from collections.abc import Iterator, Sequence

from engine.dice.arithmetic import EXACTLY_OVER
from engine.dice.notation import Expression
from engine.dice.rules import Condition, Explode, Keep, Pick, Score, counts_successes
from engine.dice.terms import Arithmetic, Dice, Digits, Function, Group, Negative, Number, Stat, Term, within
from engine.english import CARDINALS, in_a_list, number_in_words

_COMPARISONS = {
    "=": "{}",
    "<>": "anything but {}",
    "<": "less than {}",
    "<=": "{} or less",
    ">": "more than {}",
    ">=": "{} or more",
    "even": "an even number",
    "odd": "an odd number",
}
_SIGNS = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}, rounded down",
    "//": "{} divided by {}, rounded down",
    EXACTLY_OVER: "{} divided by {}",
    "%": "the remainder of {} divided by {}",
    "^": "{} to the power of {}",
}
_FUNCTIONS = {
    "floor": "{}, rounded down",
    "ceil": "{}, rounded up",
    "round": "{}, rounded to the nearest",
    "trunc": "{}, rounded towards zero",
    "abs": "{}, without its sign",
    "sign": "the sign of {}",
    "sqrt": "the square root of {}",
    "exp": "e to the power of {}",
    "log": "the natural logarithm of {}",
    "min": "the lowest of {}",
    "max": "the highest of {}",
}


def in_words(expression: Expression) -> str:
    """Such as `two 20-sided dice (keep the highest) plus 3; succeeds on a total of 15 or more`."""
    words = _term(expression.term)
    if against := expression.against:
        return (
            f"{words}; succeeds on a total of {_COMPARISONS[against.comparison].format(_part(against.term))}"
        )
    return words


def is_plain(expression: Expression) -> bool:
    """Whether it only adds up dice and numbers, so that nobody could read it in another way."""
    return not expression.against and all(
        isinstance(part, Number | Stat)
        or (isinstance(part, Arithmetic) and part.sign in ("+", "-", "*"))
        or (isinstance(part, Dice) and part == Dice(part.count, part.sides) and not part.inputs)
        for part in within(expression.term)
    )


def _term(term: Term) -> str:
    match term:
        case Number():
            return term.digits
        case Stat():
            return term.name.replace("_", " ")
        case Digits():
            return f"a d{term.tens} for the tens and a d{term.ones} for the ones"
        case Dice():
            return _with_rules(_dice(term), list(_rules(term)))
        case Negative():
            return f"minus {_part(term.term)}"
        case Arithmetic() if term.sign in _COMPARISONS:
            return f"1 if {_part(term.left)} is {_COMPARISONS[term.sign].format(_part(term.right))}, else 0"
        case Arithmetic():
            goes_on = isinstance(term.left, Arithmetic) and {term.sign, term.left.sign} <= {"+", "-"}
            return _SIGNS[term.sign].format(
                _term(term.left) if goes_on else _part(term.left), _part(term.right)
            )
        case Function():
            is_last = len(term.arguments) == 1 and _FUNCTIONS[term.name].startswith("{}")
            return _FUNCTIONS[term.name].format(
                _term(term.arguments[0]) if is_last else _listed(term.arguments)
            )
        case Group():
            what = (
                "the dice of" if term.pools_dice else "the totals of" if term.members[1:] else "the total of"
            )
            rules = [*map(_keep, term.keeps), *_scores(term.scores)]
            return f"{what} {_listed(term.members)}: {', '.join(rules) or 'add them up'}"


def _part(term: Term) -> str:
    return f"({_term(term)})" if isinstance(term, Arithmetic | Function | Group) else _term(term)


def _listed(terms: Sequence[Term]) -> str:
    return in_a_list([_part(each) for each in terms])


def _with_rules(words: str, rules: list[str]) -> str:
    return f"{words} ({', '.join(rules)})" if rules else words


def _dice(dice: Dice) -> str:
    noun = "die" if dice.count == 1 else "dice"
    if dice.fate:
        kind = f"Fate {noun}" if dice.sides == 3 else f"Fate {noun} with four blanks"
    elif isinstance(dice.sides, int) and isinstance(dice.count, int) and dice.count > len(CARDINALS):
        kind = f"dice of {dice.sides} sides"
    elif isinstance(dice.sides, int):
        kind = f"{dice.sides}-sided {noun}"
    else:
        kind = f"{noun} with as many sides as {_part(dice.sides)}"
    if not isinstance(dice.count, int):
        return f"as many {kind} as {_part(dice.count)}"
    return f"{dice.count if dice.count > len(CARDINALS) else number_in_words(dice.count)} {kind}"


def _rules(dice: Dice) -> Iterator[str]:
    if dice.reroll:
        faces = " or ".join(map(_condition, dice.reroll))
        yield f"reroll {faces} {'once' if dice.reroll_once else 'as often as it comes'}"
    if unique := dice.unique:
        of = f" of {_condition(unique.condition)}" if unique.condition else ""
        yield f"reroll repeats{of}{' once' if unique.once else ''}"
    if dice.explode:
        yield _explode(dice.explode)
    if again := dice.again:
        picked = _pick(again.pick)
        yield f"add one more die for {picked}, once" if again.adds else f"reroll {picked} once"
    if dice.least is not None:
        yield f"each counts as at least {dice.least}"
    if dice.most is not None:
        yield f"each counts as at most {dice.most}"
    yield from map(_keep, dice.keeps)
    yield from _scores(dice.scores, _part(dice.target) if dice.target else "")
    if matches := dice.matches:
        of = f" that show {_condition(matches.condition)}" if matches.condition else ""
        yield f"count the sets of {matches.size} or more alike{of}"
    for mark in dice.marks:
        usual = "the lowest face" if mark.is_fumble else "the top face"
        faces = _condition(mark.condition) if mark.condition else usual
        yield f"mark {faces} as a {'fumble' if mark.is_fumble else 'critical'}"
    if dice.order:
        yield f"shown {'highest' if dice.order == 'sd' else 'lowest'} first"


def _condition(condition: Condition, number: str = "") -> str:
    return _COMPARISONS[condition.comparison].format(number or condition.number)


def _explode(explode: Explode) -> str:
    words = f"explode on {_condition(explode.condition) if explode.condition else 'the top face'}"
    if explode.once:
        words += ", once each"
    if explode.most is not None:
        words += f", up to {explode.most} in all"
    if explode.penetrates:
        words += ", with 1 off each extra die"
    return f"{words}, adding to the same die" if explode.compounds else words


def _pick(pick: Pick) -> str:
    if pick.condition:
        return f"any that shows {_condition(pick.condition)}"
    end = "the highest" if pick.highest else "the lowest"
    return end if pick.number == 1 else f"{end} {pick.number}"


def _keep(keep: Keep) -> str:
    return f"{'drop' if keep.drops else 'keep'} {_pick(keep.pick)}"


def _scores(scores: Sequence[Score], target: str = "") -> Iterator[str]:
    for place, score in enumerate(scores):
        faces = _condition(score.condition, "" if place else target)
        if score.worth is None:
            yield f"subtract any that shows {faces}"
        elif score.worth == 1:
            yield f"count those that show {faces}"
        elif score.worth < 0 and counts_successes(scores):
            yield f"take off {-score.worth} for each that shows {faces}"
        else:
            yield f"{faces} counts as {score.worth}"
