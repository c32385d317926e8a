"""The grammar of one expression, from lower-case text with no label to a term."""

from functools import cache
from typing import cast

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from engine.dice.limits import DiceError
from engine.dice.suffixes import read_dice, with_advantage
from engine.dice.terms import Arithmetic, Negative, Number, Stat, Term

# SUFFIX admits "k3", "d1" and "!>4" only so that each can be refused with its own advice.
_GRAMMAR = r"""
?start: sum | sum LAST_ADVANTAGE -> advantage
?sum: product | sum PLUS_MINUS product -> arithmetic
?product: signed | product TIMES_OVER signed -> arithmetic
?signed: atom | PLUS_MINUS signed -> signed
?atom: HANDFUL SUFFIX* -> dice
     | ADVANTAGE -> lone_advantage
     | NUMBER -> number
     | STAT -> stat
     | "(" sum ")"

PLUS_MINUS: /[-+]/
TIMES_OVER: /[*\/]/
NUMBER: /[0-9]+/
STAT: /@\w+/
HANDFUL.2: /[0-9]*d([0-9]+|%|f)/
ADVANTAGE: /(disadvantage|advantage|disadv|adv|dis)/
LAST_ADVANTAGE.2: /(?<= )/ ADVANTAGE /$/
COMPARISON: /([<>]=?|=) ?[0-9]+/
SUFFIX: ADVANTAGE
      | /([kd]?[hl]|k)/ NUMBER?
      | "d" NUMBER
      | /(ro|r|e|!)/ (" "? COMPARISON | NUMBER)?
      | "t" (COMPARISON | NUMBER)
      | COMPARISON

%ignore " "
"""


@v_args(inline=True)
class _Terms(Transformer[Token, Term]):
    def advantage(self, term: Term, word: Token) -> Term:
        return with_advantage(term, word.value)

    def lone_advantage(self, word: Token) -> Term:
        return read_dice("d20", [word.value])

    def arithmetic(self, left: Term, sign: Token, right: Term) -> Term:
        if sign in "+-" and isinstance(right, Negative):
            return Arithmetic(left, "-" if sign == "+" else "+", right.term)
        return Arithmetic(left, sign.value, right)

    def signed(self, sign: Token, term: Term) -> Term:
        if sign == "+":
            return term
        return term.term if isinstance(term, Negative) else Negative(term)

    def dice(self, handful: Token, *suffixes: Token) -> Term:
        return read_dice(handful.value, [suffix.value for suffix in suffixes])

    def number(self, digits: Token) -> Term:
        return Number(int(digits))

    def stat(self, name: Token) -> Term:
        return Stat(name[1:])


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Terms())


def read_term(text: str) -> Term:
    try:
        return cast(Term, _parser().parse(text))
    except UnexpectedInput as error:
        if isinstance(error, UnexpectedToken) and error.token.type == "$END":
            raise DiceError(
                f"“{text}” stops short. Finish it with a number, dice or a stat, as in 1d20+3 or 1d20+@dex."
            ) from None
        rest = text[error.pos_in_stream :]
        raise DiceError(f"“{text}” can't be read from “{rest}” on. {_advice(rest)}") from None


def _advice(rest: str) -> str:
    if rest[0] in "<>=":
        return "A target goes right after its dice and counts successes, as in 5d6>=4."
    if rest[0] in "0123456789@(":
        return "Join the parts with + - * or /, or put a comma between separate rolls."
    if rest[0] == "x":
        return "Multiply with *, as in 2d6*10."
    if rest[0] == ".":
        return "Use whole numbers; / divides and rounds down."
    return "Write a roll like 2d6+3 or 1d20+@dex, with any label after a #."
