"""Throw an expression's dice, left to right, and add them up."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from engine.dice.faces import Faces
from engine.dice.limits import MAX_EXTRA_DICE
from engine.dice.notation import Expression
from engine.dice.outcome import Die, Modifier, Roll
from engine.dice.stats import NO_STATS, read_stats
from engine.dice.terms import OPERATIONS, Arithmetic, Dice, Keep, Negative, Number, Stat, Term


def check(expression: Expression, stats: Mapping[str, int] = NO_STATS) -> None:
    """Refuse whatever `roll` would refuse, without drawing a face."""
    read_stats(expression, stats)


def roll(expression: Expression, faces: Faces, stats: Mapping[str, int] = NO_STATS) -> Roll:
    """Throw the dice. Any refusal comes before the first face, so that it can't buy a second try."""
    values = read_stats(expression, stats)
    throw = _Throw(faces, values)
    total = throw.total(expression.term)
    modifiers = tuple(Modifier(name, amount) for name, amount in values.items())
    return Roll(expression.notation, tuple(throw.dice), total, modifiers)


class _Throw:
    def __init__(self, faces: Faces, stats: Mapping[str, int]) -> None:
        self.dice: list[Die] = []
        self._faces = faces
        self._stats = stats
        self._spare = MAX_EXTRA_DICE

    def total(self, term: Term) -> int:
        match term:
            case Number():
                return term.value
            case Stat():
                return self._stats[term.name]
            case Negative():
                return -self.total(term.term)
            case Arithmetic():
                return OPERATIONS[term.sign](self.total(term.left), self.total(term.right))
            case Dice():
                return self._handful(term)

    def _handful(self, dice: Dice) -> int:
        thrown = [die for _ in range(dice.count) for die in self._one_die(dice)]
        if dice.keep:
            thrown = _kept(thrown, dice.keep)
        if dice.target:
            thrown = [replace(die, success=bool(dice.score(die.face))) if die.kept else die for die in thrown]
        self.dice += thrown
        return sum(dice.score(die.face) for die in thrown if die.kept)

    def _one_die(self, dice: Dice) -> Iterator[Die]:
        """A die, then every reroll and explosion that follows from it."""
        may_reroll = True
        while True:
            face = self._faces.face(dice.sides)
            if self._spare and may_reroll and face in dice.matching(dice.reroll):
                yield Die(dice.sides, face, kept=False, rerolled=True)
                may_reroll = not dice.reroll_once
            elif self._spare and face in dice.matching(dice.explode):
                yield Die(dice.sides, face, exploded=True)
                may_reroll = True
            else:
                yield Die(dice.sides, face, fate=dice.fate)
                return
            self._spare -= 1


def _kept(thrown: list[Die], keep: Keep) -> list[Die]:
    """Mark the dice that don't count. Of equal faces, the earlier is kept."""
    standing = [place for place, die in enumerate(thrown) if die.kept]
    standing.sort(key=lambda place: thrown[place].face, reverse=keep.highest)
    dropped = set(standing[keep.how_many(len(standing)) :])
    return [replace(die, kept=False) if place in dropped else die for place, die in enumerate(thrown)]
