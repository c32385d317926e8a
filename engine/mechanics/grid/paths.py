"""The shortest way over a grid, round walls and foes."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce
from itertools import chain, islice, takewhile
from operator import or_
from typing import NamedTuple

from engine.mechanics.grid.masks import Mask, corners_over, mask_of, of_kinds, rectangle, squares_under
from engine.mechanics.grid.sightlines import view_from
from engine.squares import Square, block, gap
from engine.turn.work import RING, spend
from engine.world.grid import ROUGH, WALL, Grid


class Walker(NamedTuple):
    """A token with so many squares `left` of its speed. It may cross `taken` squares, but not `barred`."""

    grid: Grid
    start: Square
    size: int
    left: int
    taken: Collection[Square] = ()
    barred: Collection[Square] = ()
    # The corner and the size of each token that it takes no step towards.
    shunned: Collection[tuple[Square, int]] = ()

    def may_step(self, here: Square, there: Square) -> bool:
        return all(gap(*each, there, self.size) >= gap(*each, here, self.size) for each in self.shunned)

    def may_stop(self, square: Square) -> bool:
        return square == self.start or not any(each in self.taken for each in block(square, self.size))

    def may_cross(self, square: Square) -> bool:
        return not any(each in self.barred for each in block(square, self.size))

    def alone(self) -> "Walker":
        """As if there were no other token."""
        return self._replace(taken=(), barred=())


class Goal(NamedTuple):
    """One square, or with a `reach`, any from which a token is that near and in sight."""

    corner: Square
    size: int = 1
    reach: int = 0


class Way(NamedTuple):
    """The squares after the start, and what each has cost by then."""

    squares: list[Square]
    costs: list[int]

    @property
    def cost(self) -> int:
        return self.costs[-1] if self.costs else 0

    def within(self, walker: Walker) -> "Way":
        """As much of it as the walker can go, and stop at the end of."""
        paid = self.squares[: sum(each <= walker.left for each in self.costs)]
        clear = list(takewhile(walker.may_cross, paid))
        if walker.shunned:
            steps = zip([walker.start, *clear], clear, strict=False)
            clear = [there for _, there in takewhile(lambda step: walker.may_step(*step), steps)]
        end = next((n for n in range(len(clear), 0, -1) if walker.may_stop(clear[n - 1])), 0)
        return Way(self.squares[:end], self.costs[:end])


class Flood:
    """Spreads from a walker's square. Tokens count only as far as it can get now, since they then move."""

    def __init__(self, walker: Walker) -> None:
        self._walker, grid, size = walker, walker.grid, walker.size
        inside = rectangle(grid, 0, 0, grid.width - size, grid.height - size)
        self._open = inside & ~corners_over(grid, of_kinds(grid.ground, WALL), size)
        # A step east must not come round to the next row's first square, nor a step west to a last one.
        self._east = self._open & rectangle(grid, 1, 0, grid.width, grid.height)
        self._west = self._open & rectangle(grid, 0, 0, grid.width - 2, grid.height)
        self._rough = corners_over(grid, of_kinds(grid.ground, ROUGH), size)
        self._taken = corners_over(grid, mask_of(grid, walker.taken), size)
        self._barred = corners_over(grid, mask_of(grid, walker.barred), size)
        # By cost, the squares that have been reached.
        self._rings: list[Mask] = []

    def stops(self) -> Iterator[Mask]:
        """For each cost from 0 up, the squares at that cost where the walker could stop."""
        left, seen = self._walker.left, mask_of(self._walker.grid, [self._walker.start])
        ring, slow, self._rings = seen, 0, []
        while ring or slow:
            spend(RING)
            cost = len(self._rings)
            self._rings.append(ring)
            yield ring & ~self._taken if 0 < cost <= left else ring
            new = self._beside(ring) & ~seen
            plain, rough = new & ~self._rough, new & self._rough
            if cost + 1 <= left:
                plain &= ~self._barred
            if cost + 2 <= left:
                rough &= ~self._barred
            ring, slow, seen = plain | slow, rough, seen | plain | rough

    def way_to(self, end: Square) -> Way:
        """To a square of the last of the `stops`."""
        grid, squares, costs, cost = self._walker.grid, [], [], len(self._rings) - 1
        while cost:
            squares.append(end)
            costs.append(cost)
            here = 1 << (end[1] * grid.width + end[0])
            cost -= 2 if here & self._rough else 1
            before = self._beside(here) & self._rings[cost]
            end = _nearest(grid, before, self._walker.start) if cost else self._walker.start
        return Way(squares[::-1], costs[::-1])

    def _beside(self, mask: Mask) -> Mask:
        """A diagonal step goes by way of either side, so it may cut one corner but not slip between two."""
        width = self._walker.grid.width
        across = (mask << 1) & self._east | (mask >> 1) & self._west
        along = (mask << width | mask >> width) & self._open
        turned = (across << width | across >> width) & self._open
        return across | along | turned | (along << 1) & self._east | (along >> 1) & self._west


def around(walker: Walker, goal: Goal) -> Mask:
    """Where the walker would be near enough to the goal, in sight of it or not."""
    if not goal.reach:
        return mask_of(walker.grid, [goal.corner])
    (x, y), before, after = goal.corner, goal.reach + walker.size - 1, goal.reach + goal.size - 1
    return rectangle(walker.grid, x - before, y - before, x + after, y + after)


def in_sight_of(walker: Walker, goal: Goal, among: Mask) -> Mask:
    if not among or goal.reach <= 1:
        return among
    view = view_from(walker.grid, block(goal.corner, goal.size))
    return among & corners_over(walker.grid, view, walker.size)


def find_way(walker: Walker, goal: Goal) -> Way | None:
    flood, near = Flood(walker), around(walker, goal)
    for stops in flood.stops():
        if ends := in_sight_of(walker, goal, stops & near):
            return flood.way_to(_nearest(walker.grid, ends, goal.corner))
    return None


def head_for(walker: Walker, goal: Goal) -> Way:
    """The way to a goal as far as the walker can go now. If tokens bar every way, it goes up to them."""
    way = find_way(walker, goal) or find_way(walker.alone(), goal)
    return way.within(walker) if way else Way([], [])


def soonest(walker: Walker, goals: Sequence[Goal]) -> list[int]:
    """The places in the list of the goals that need no walk, or else one walk, or else the shortest way."""
    view = view_from(walker.grid, block(walker.start, walker.size)) if any(e.reach > 1 for e in goals) else -1
    home, nears = mask_of(walker.grid, [walker.start]), [around(walker, each) for each in goals]
    at_hand = [n for n, near in enumerate(nears) if near & home]
    if found := [n for n in at_hand if view & mask_of(walker.grid, block(goals[n].corner, goals[n].size))]:
        return found
    rings = Flood(walker).stops()
    for stops in chain([reduce(or_, islice(rings, walker.left + 1))], rings):
        if found := [
            n for n, near in enumerate(nears) if stops & near and in_sight_of(walker, goals[n], stops & near)
        ]:
            return found
    return soonest(walker.alone(), goals) if walker.taken else []


def reachable(walker: Walker) -> dict[Square, int]:
    """Each square that the walker can stop on now, with its cost."""
    rings = enumerate(islice(Flood(walker).stops(), walker.left + 1))
    return {square: cost for cost, ring in rings for square in squares_under(walker.grid, ring)}


def step_cost(grid: Grid, here: Square, there: Square, size: int) -> int | None:
    """None if a wall is in the way. A token may cut one corner, but not slip between two."""
    ground = list(map(grid.at, block(there, size)))
    if WALL in ground:
        return None
    if here[0] != there[0] and here[1] != there[1]:
        sides = (here[0], there[1]), (there[0], here[1])
        if all(WALL in map(grid.at, block(side, size)) for side in sides):
            return None
    return 2 if ROUGH in ground else 1


def _nearest(grid: Grid, mask: Mask, to: Square) -> Square:
    """As the crow flies, so that of two ways that cost the same, the straighter is taken."""
    return min(squares_under(grid, mask), key=lambda each: (each[0] - to[0]) ** 2 + (each[1] - to[1]) ** 2)
