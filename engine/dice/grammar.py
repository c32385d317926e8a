"""Reads one expression from a cursor: arithmetic over dice, with labels among it."""

import re

from engine.dice.advantage import thrown_again, with_advantage
from engine.dice.arithmetic import EXACTLY_OVER, FUNCTIONS, OF_MANY, ROUNDINGS
from engine.dice.cursor import SIGN, WORD_END, Cursor, comparison
from engine.dice.dialects import DIALECTS
from engine.dice.labels import ADVANTAGE, VERSUS, bare_label, closed_label, is_at_comment, marked_label
from engine.dice.limits import MAX_NESTING, DiceError
from engine.dice.modified import modified_dice, modified_group
from engine.dice.rules import Condition, Score
from engine.dice.suffix_reading import Suffix, read_suffixes
from engine.dice.terms import Arithmetic, Dice, Digits, Function, Negative, Number, Stat, Term, handfuls

_COMPARISON = re.compile(rf" ?(?:(?P<sign>t?{SIGN})|{VERSUS}|t(?=[0-9]))")
_PLUS_MINUS = re.compile(" ?([-+])")
_TIMES_OVER = re.compile(r" ?(\*(?!\*)|//?|%)")
_POWER = re.compile(r" ?(?:\^|\*\*)")
_ADVANTAGE = re.compile(rf" ?({ADVANTAGE}){WORD_END}")
_DIGIT_DICE = re.compile(r" ?dd([1-9])([1-9])(?!\w)")
_D66 = re.compile(r" ?d(6)(6)(?![\w!])")
_COUNT = re.compile(r" ?([0-9]*)(?=d(?:[0-9%(@fc]|\[\[))")
_SIDES = re.compile(r"d(?:([0-9]+|%|f(?:\.[12])?|c(?:c[01])?(?![0-9]))|(?=[(@]|\[\[))")
_NUMBER = re.compile(r" ?(?:([0-9]+)(?:\.([0-9]+))?|\.([0-9]+))")
_STAT = re.compile(r" ?@(?:(\w+(?:\.[^\W\d]\w*)*)|\{(?:selected\|)?(\w[\w -]*)\})")
_FUNCTION = re.compile(rf" ?({'|'.join(FUNCTIONS)})(?=\()")
_OPENER = re.compile(r" ?(\(|\{|\[\[)")
_CLOSERS = {"(": re.compile(r" ?\)"), "{": re.compile(r" ?\}"), "[[": re.compile(r" ?\]\]")}
_COMMA = re.compile(" ?,")
_KEEP = re.compile("[kp]")


class Grammar:
    """`labels` gathers each label, with the term that it follows if it follows one."""

    def __init__(self, cursor: Cursor) -> None:
        self.labels: list[tuple[Term | None, str]] = []
        self._cursor = cursor
        self._depth = 0
        self._is_exact = False

    def expression(self) -> tuple[Term, tuple[str, Term] | None]:
        """The term, and the comparison and target for its total."""
        term = self._advantage(self._sum())
        against = self._against()
        term = self._advantage(term)
        self.labels.append((None, marked_label(self._cursor)))
        return term, against

    def _advantage(self, term: Term) -> Term:
        if found := self._cursor.take(_ADVANTAGE):
            term = with_advantage(term, found[1])
            self._label(None)
        return term

    def _against(self) -> tuple[str, Term] | None:
        if not (found := self._cursor.take(_COMPARISON)):
            return None
        sign = comparison((found["sign"] or ">=").removeprefix("t"))
        return f"{sign}=" if self._cursor.dialect == "roll20" and sign in ("<", ">") else sign, self._sum()

    def _sum(self) -> Term:
        term = self._product()
        while found := self._cursor.take(_PLUS_MINUS):
            sign, right = found[1], self._product()
            if isinstance(right, Negative):
                sign, right = "-" if sign == "+" else "+", right.term
            term = Arithmetic(term, sign, right)
        return term

    def _product(self) -> Term:
        term = self._signed()
        while not is_at_comment(self._cursor) and (found := self._cursor.take(_TIMES_OVER)):
            sign = EXACTLY_OVER if found[1] == "/" and self._is_exact else found[1]
            term = Arithmetic(term, sign, self._signed())
        return term

    def _signed(self) -> Term:
        is_negative = False
        while found := self._cursor.take(_PLUS_MINUS):
            is_negative ^= found[1] == "-"
        term = self._atom()
        self._label(term)
        if self._cursor.take(_POWER):
            self._descend()
            term = _power(term, self._signed())
            self._depth -= 1
        if not is_negative:
            return term
        return term.term if isinstance(term, Negative) else Negative(term)

    def _label(self, term: Term | None) -> None:
        while (label := closed_label(self._cursor)) is not None:
            self.labels.append((term, label))
            term = None
        if label := bare_label(self._cursor):
            self.labels.append((term, label))
            self._label(None)

    def _atom(self) -> Term:
        cursor = self._cursor
        if found := cursor.take(_DIGIT_DICE) or (cursor.take(_D66) if cursor.is_typed else None):
            return Digits(int(found[1]), int(found[2]))
        if found := cursor.take(_COUNT):
            return self._dice(int(found[1] or 1))
        if found := cursor.take(_ADVANTAGE):
            return thrown_again(Dice(1, 20), found[1])
        if found := cursor.take(_NUMBER):
            decimals = (found[2] or found[3] or "").rstrip("0")
            return Number(f"{int(found[1] or 0)}.{decimals}".rstrip("."))
        if found := cursor.take(_FUNCTION):
            return self._function(found[1])
        if not cursor.sees(_OPENER):
            return self._stat()
        opener, members, is_list = self._list()
        if opener == "{" or is_list or cursor.sees(_KEEP):
            suffixes = self._suffixes(None)
            if opener != "{" and suffixes and not suffixes[-1].name:
                # After round brackets, a comparison is about the total.
                cursor.at = suffixes.pop().start
            if opener != "{" and is_list and len(members) == 1 and suffixes and handfuls(members[0]):
                raise DiceError(
                    "That list has only one total to keep or drop. Give it another, as in (d6,d8)kh1."
                )
            return modified_group(cursor, members, suffixes, has_braces=opener == "{")
        return self._dice(_plainly(members[0])) if cursor.sees(_SIDES) else members[0]

    def _stat(self) -> Stat:
        found = self._cursor.sees(_STAT)
        name = re.sub("[. -]+", "_", (found[1] or found[2]).strip().lower()) if found else ""
        if not re.fullmatch(r"\w+", name):
            raise self._cursor.stuck()
        self._cursor.take(_STAT)
        return Stat(name)

    def _dice(self, count: int | Term) -> Term:
        cursor = self._cursor
        if not (found := cursor.take(_SIDES)):
            raise cursor.stuck()
        if (sides := found[1]) is None:
            dice = Dice(count, _plainly(self._bracketed() if cursor.sees(_OPENER) else self._stat()))
        elif sides[0] == "c":
            # A coin is a d2 on which 2 is heads.
            return Dice(count, 2, scores=(Score(Condition("=", 1 if sides == "cc0" else 2)),))
        elif sides[0] == "f":
            dice = Dice(count, 6 if sides == "f.1" else 3, fate=True)
        else:
            dice = Dice(count, 100 if sides == "%" else int(sides))
        return modified_dice(cursor, dice, self._suffixes(dice))

    def _suffixes(self, dice: Dice | None) -> list[Suffix]:
        suffixes = read_suffixes(self._cursor, dice, self._bracketed)
        meant = DIALECTS.get(self._cursor.dialect)
        return list(map(meant, suffixes)) if meant else suffixes

    def _function(self, name: str) -> Term:
        outer, self._is_exact = self._is_exact, self._is_exact or name in ROUNDINGS
        _, arguments, _ = self._list()
        self._is_exact = outer
        if name == "pow" and len(arguments) == 2:
            return _power(*arguments)
        if name == "pow" or not arguments or (len(arguments) > 1 and name not in OF_MANY):
            example = "1d6,2" if name in ("pow", *OF_MANY) else "1d6/2"
            raise DiceError(f"{name} has the wrong number of parts. Write it like {name}({example}).")
        return Function(name, arguments)

    def _bracketed(self) -> Term:
        _, members, is_list = self._list()
        if is_list:
            raise DiceError("Those brackets stand for one number, such as (1d4+1), not a list.")
        return members[0]

    def _list(self) -> tuple[str, tuple[Term, ...], bool]:
        """The opening bracket, the terms inside, and whether those are a list and not one bracketed term."""
        cursor, commas = self._cursor, 0
        found = cursor.take(_OPENER)
        assert found, "each caller has seen a bracket"
        self._descend()
        members: list[Term] = []
        while not cursor.take(_CLOSERS[found[1]]):
            if cursor.at >= len(cursor.text):
                raise DiceError(f"The brackets in “{cursor.text}” don't pair up. Close each that opens.")
            if len(members) > commas:
                raise cursor.stuck()
            term = self._advantage(self._sum())
            members.append(Arithmetic(term, *against) if (against := self._against()) else term)
            commas += bool(cursor.take(_COMMA))
        self._depth -= 1
        return found[1], tuple(members), bool(commas) or not members

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise DiceError(f"Brackets go up to {MAX_NESTING} deep. Use fewer.")


def _plainly(term: Term) -> int | Term:
    return int(term.digits) if isinstance(term, Number) and term.digits.isdecimal() else term


def _power(base: Term, power: Term) -> Term:
    return Function("sqrt", (base,)) if power == Number("0.5") else Arithmetic(base, "^", power)
