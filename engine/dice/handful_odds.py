"""Counts the ways in which one handful of dice can fall."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from math import ceil, comb, log
from typing import TypeAlias

from engine.dice.limits import MAX_EXTRA_DICE
from engine.dice.rules import Keep, by_rank, kept_places, scored
from engine.dice.terms import Dice
from engine.dice.ways import Budget, TooMuchToCount

Hand: TypeAlias = tuple[int, ...]
"""The values of some dice, lowest first."""

_STEPS_PER_FACE = 4
_STEPS_PER_HAND = 3
# With no more extra dice than this on average, the chance of reaching their cap is below 1 in 10**16.
_AVERAGE_EXTRA = MAX_EXTRA_DICE / 40
# A run of explosions is followed until it is this unlikely, and its last die then stands.
_RARE = 1e-9


class HandfulCount:
    def __init__(self, budget: Budget, dice: Dice, count: int, sides: int) -> None:
        self._budget, self._dice, self._count, self._sides = budget, dice, count, sides
        self._faces = self._landing()

    def totals(self) -> dict[int, int]:
        dice, explode, budget = self._dice, self._dice.explode, self._budget
        are_independent = not (dice.unique or dice.again or (explode and explode.most is not None))
        keep = by_rank(dice.keeps)
        if matches := dice.matches:
            return budget.mapped(self.hands(), lambda hand: len(matches.among(hand)), 2 * _STEPS_PER_HAND)
        if are_independent and not dice.keeps:
            if not explode:
                return budget.summed(budget.mapped(self._faces, self._score), self._count)
            one = budget.mapped(self._chains(None, self._summed), lambda state: sum(state[0]))
            return budget.summed(one, self._count)
        if are_independent and keep and (not explode or explode.compounds):
            return self._keeping(budget.mapped(self._chains(None, _with), lambda state: state[0][0]), keep)
        if explode and not dice.keeps:
            return budget.mapped(self._thrown(self._summed), sum)
        return budget.mapped(self.hands(), lambda hand: sum(map(self._score, hand)), _STEPS_PER_HAND)

    def hands(self) -> dict[Hand, int]:
        """The ways for each set of values to be kept."""
        dice, keep = self._dice, by_rank(self._dice.keeps)
        add = partial(_best, keep) if dice.explode and keep and not keep.drops else _with
        hands = self._thrown(add)
        if dice.again:
            hands = self._budget.followed(hands, self._again)

        def kept(hand: Hand) -> Hand:
            values = [dice.clamped(each) for each in hand]
            return tuple(values[place] for place in sorted(kept_places(values, dice.keeps)))

        return self._budget.mapped(hands, kept, _STEPS_PER_HAND * (1 + len(dice.keeps) + self._count // 8))

    def _score(self, value: int) -> int:
        return int(scored(self._dice.clamped(value), self._dice.scores))

    def _summed(self, hand: Hand, value: int) -> Hand:
        return (sum(hand) + self._score(value),)

    def _landing(self) -> dict[int, int]:
        """The ways for one die to come to rest on each value."""
        dice, sides = self._dice, self._sides
        self._budget.spend(sides * (_STEPS_PER_FACE + len(dice.reroll) + len(dice.scores)))
        if not (dice.fate or dice.reroll):
            return dict.fromkeys(range(1, sides + 1), 1)
        faces: dict[int, int] = defaultdict(int)
        for face in range(1, sides + 1):
            faces[dice.value(face, sides)] += 1
        return self._without(faces, dice.rerolls, dice.reroll_once) if dice.reroll else faces

    def _without(self, faces: dict[int, int], rejects: Callable[[int], bool], once: bool) -> dict[int, int]:
        everything = sum(faces.values())
        standing = {value: ways for value, ways in faces.items() if not rejects(value)}
        rejected = everything - sum(standing.values())
        if once and rejected:
            return {
                value: ways * rejected + standing.get(value, 0) * everything for value, ways in faces.items()
            }
        if self._count * rejected > _AVERAGE_EXTRA * (everything - rejected) or not standing:
            raise TooMuchToCount
        return standing

    def _thrown(self, add: Callable[[Hand, int], Hand]) -> dict[Hand, int]:
        states: dict[tuple[Hand, int], int] = {((), 0): 1}
        for _ in range(self._count):
            states = self._chains(states, add)
        return self._budget.mapped(states, lambda state: state[0])

    def _chains(
        self, states: dict[tuple[Hand, int], int] | None, add: Callable[[Hand, int], Hand]
    ) -> dict[tuple[Hand, int], int]:
        """One more die and its explosions. A state is a hand, and how many of a capped number exploded."""
        dice, budget, explode = self._dice, self._budget, self._dice.explode
        states = states or {((), 0): 1}
        if not explode:
            return budget.followed(states, lambda state: self._one_more(state[0], add))
        is_capped, everything = explode.most is not None, sum(self._faces.values())
        longest = self._longest_run()
        done: dict[tuple[Hand, int], int] = {}
        running = {(hand, used, 0): ways for (hand, used), ways in states.items()}
        for depth in range(longest + 1):
            budget.spend(len(running) * len(self._faces) * (_STEPS_PER_HAND + len(dice.scores)) + len(done))
            done = defaultdict(int, {state: ways * everything for state, ways in done.items()})
            following: dict[tuple[Hand, int, int], int] = defaultdict(int)
            for (hand, used, carried), ways in running.items():
                budget.spend(len(self._faces) * (len(hand) // 8))
                for value, more in self._faces.items():
                    worth = carried + value - (explode.penetrates and depth > 0)
                    if depth == longest or used == explode.most or not dice.explodes(value, self._sides):
                        done[add(hand, worth), used] += ways * more
                    elif explode.compounds:
                        following[hand, used + is_capped, worth] += ways * more
                    else:
                        following[add(hand, worth), used + is_capped, 0] += ways * more
            if not (running := following):
                break
        return done

    def _longest_run(self) -> int:
        explode, everything = self._dice.explode, sum(self._faces.values())
        if explode and (explode.once or (explode.most or 0) in range(1, 10)):
            return explode.most or 1
        exploding = sum(
            ways for value, ways in self._faces.items() if self._dice.explodes(value, self._sides)
        )
        if max(self._count, 1) * exploding > _AVERAGE_EXTRA * (everything - exploding):
            raise TooMuchToCount
        return ceil(log(_RARE) / log(exploding / everything)) if exploding else 0

    def _one_more(self, hand: Hand, add: Callable[[Hand, int], Hand]) -> dict[tuple[Hand, int], int]:
        faces, unique = self._faces, self._dice.unique
        if unique:
            faces = self._without(faces, lambda value: unique.rejects(value, hand), unique.once)
        return self._budget.mapped(faces, lambda value: (add(hand, value), 0), 1 + len(hand) // 2)

    def _again(self, hand: Hand) -> dict[Hand, int]:
        again = self._dice.again
        assert again
        places = again.places(hand)
        hands = {tuple(each for place, each in enumerate(hand) if again.adds or place not in places): 1}
        for _ in places:
            hands = self._budget.combined(hands, _with, self._faces, 1 + len(hand) // 2)
        return hands

    def _keeping(self, faces: dict[int, int], keep: Keep) -> dict[int, int]:
        """From the best face to the worst, choose how many dice show each, until enough are kept."""
        wanted = keep.how_many(self._count)
        worse = sum(faces.values())
        length = worse.bit_length() // 32
        totals: dict[int, int] = defaultdict(int)
        partial_totals = {(0, 0): 1}
        for face in sorted(faces, reverse=keep.favours_high):
            score, worse = self._score(face), worse - faces[face]
            following: dict[tuple[int, int], int] = defaultdict(int)
            for (placed, total), ways in partial_totals.items():
                left = self._count - placed
                # Powers of many dice are long numbers, and cost more than one step each.
                self._budget.spend((left + 1) * (2 + left * (1 + length) // 8))
                for showing in range(left + 1):
                    chosen = ways * comb(left, showing) * faces[face] ** showing
                    if placed + showing < wanted:
                        following[placed + showing, total + showing * score] += chosen
                    elif finished := chosen * worse ** (left - showing):
                        totals[total + (wanted - placed) * score] += finished
            partial_totals = following
        return totals


def _with(hand: Hand, value: int) -> Hand:
    return tuple(sorted((*hand, value)))


def _best(keep: Keep, hand: Hand, value: int) -> Hand:
    """The hand with one more die, less any die that can no longer be kept."""
    hand = _with(hand, value)
    if len(hand) <= keep.pick.number:
        return hand
    return hand[1:] if keep.pick.highest else hand[:-1]
