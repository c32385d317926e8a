"""An entry as a move."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from engine.consequence import Special
from engine.effects.closing_in import approach, close_in
from engine.effects.holdings import entry_called, has_entry, holdings
from engine.effects.passives import aware, source_of
from engine.effects.play import Play
from engine.effects.reach import at_a_distance, best_aim
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.effects.stretching import SPREAD, further_target, with_longer_range
from engine.effects.sway import sway
from engine.effects.usage import USES
from engine.effects.using import level_numbers, tags_of, usable_levels, use_entry, usual_level, vet
from engine.effects.walking import walker_for
from engine.mechanics.grid.areas import area_in, covered
from engine.mechanics.grid.tokens import grid_of, known_grid
from engine.mechanics.sides import are_foes
from engine.moves import aiming
from engine.moves.rule import MoveRule, Parameter
from engine.names import name_key
from engine.refusal import OutOfReach, Refusal
from engine.squares import Square, is_square, name_of, square_of
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry, Use
from engine.world.grid import DOOR, WALL
from engine.world.limits import MAX_STEPS
from engine.world.move import Argument, Move
from engine.world.state import State

TARGETS = ("target", "second", "third", "fourth", "fifth")
# An entry may name more than a ruleset's own moves do.
ALL_TARGETS = (*TARGETS, *(f"target_{number}" for number in range(len(TARGETS) + 1, MAX_STEPS + 1)))
AMOUNT = Parameter("amount", "number", "How much to put into it", required=False, bounds=(0, 1000), usual=0)
AT_SQUARE = Parameter("square", "phrase", "Or at which square", required=False, word="at")
LEVEL = Parameter("level", "number", "At which level", required=False, word="level", shown="at level {}")
# The tag of an entry that is aimed at its user when nobody is named.
USUALLY_SELF = "usually self"


class EntryMove(MoveRule):
    """An entry as a move of its own name, with its parameters, its refusals and its odds."""

    rolls = True

    def __init__(self, entry: Entry) -> None:
        self.entry, self.use = entry, entry.use or Use()
        parameters = [] if self.use.aim == "nobody" else list(_aimed(self.use.targets))
        if b"@amount" in msgspec.json.encode(self.use):
            parameters.append(AMOUNT)
        if parameters and self.use.targets > 1 and area_in(entry.figures):
            parameters = [replace(parameters[0], required=False), *parameters[1:], AT_SQUARE]
        if self.use.aim != "nobody" and USUALLY_SELF in entry.tags:
            parameters[0] = replace(parameters[0], required=False)
        if self.use.levels:
            parameters.append(replace(LEVEL, bounds=self.use.levels))
        parameters += _ways(self.use)
        spellings = dict.fromkeys([self.called, self.called.replace("'", "")])
        cast = [f"cast {each}" for each in spellings if entry.kind == "spell"]
        # A built-in move declares these on its class.
        vars(self).update(
            name=name_key(entry.name),
            aliases=(*spellings, *cast),
            help=entry.text,
            parameters=tuple(parameters),
        )

    @property
    def called(self) -> str:
        return name_key(self.entry.called)

    @property
    def strikes_again(self) -> bool:
        """Whether it may be several blows, so that its fallback can be needed after the first."""
        return self.use.is_several_blows

    def vet(self, state: State, actor: Character, move: Move) -> None:
        if not has_entry(state, actor, self.entry):
            raise Refusal(f"{actor.name} has no {self.entry.called}.")
        situations = self._situations(state, actor, move)
        if len(situations) > (most := self.most_targets(state, situations[0])):
            raise Refusal(f"{self.entry.called} can be aimed at {most} at most just now.")
        if (square := _square(move)) and not ((grid := grid_of(state, actor)) and square in grid):
            raise Refusal(f"There is no square {name_of(square)} here.")
        if square and (known := known_grid(state, actor)) and known.at(square) in (WALL, DOOR):
            raise OutOfReach(f"There is a wall or a shut door at {name_of(square)}.")
        for situation in situations:
            vet(
                state,
                self.entry,
                replace(situation, target=situation.target or actor) if square else situation,
            )

    def reads(self, state: State, parameter: Parameter, text: str) -> bool:
        return is_square(text)

    def get_ready(self, turn: Turn, actor: Character, move: Move) -> None:
        close_in(turn, actor, self._reaching(turn.state, actor), self._aimed_at(turn.state, actor, move))

    def perform(self, turn: Turn, actor: Character, move: Move) -> None:
        numbers = self._numbers(turn.state, actor, move)
        named = [turn.state.characters[e] for e in self._targets(actor, move)]
        reached = aiming.targets_reached(turn, actor, self._reaching(turn.state, actor), named, _square(move))
        targets = tuple(each.id for each in reached)
        lender = holdings(turn.state, actor).lent_by.get(self.entry.name)
        source = source_of(turn.state, lender)[0].id if lender else None
        entry = with_longer_range(turn.state, actor, self.entry, tags_of(self.entry))
        play = Play(turn, entry, actor.id, targets, self._tags(move), numbers, source, move.fallback)
        if (second := further_target(play)) and self._is_for_one(play):
            play.target_ids, play.tags = (*targets, second.id), play.tags | {SPREAD}
        use_entry(play)

    def _is_for_one(self, play: Play) -> bool:
        return len(play.target_ids) == 1 and self.most_targets(play.turn.state, play.situation()) == 1

    def odds(self, state: State, actor: Character, move: Move) -> Fraction | None:
        if self.use.against:
            at = aiming.after_closing(state, actor, *self.aim(state, actor, move))
            actor = actor if at == actor.at else replace(actor, at=at)
        situation = aware(state, at_a_distance(self.entry, self._situations(state, actor, move)[0]))
        if (self.use.against or self.use.bands) and not rules_of(state).is_own_roll(self.use.roll):
            swayed = sway(state, situation, situation.filled_in(state, self.use.roll), self.use.needs)
            situation = replace(situation, sway=swayed)
        return rules_of(state).odds(state, self.entry, self.use, situation)

    def warnings(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        yield from self.way_there(state, actor, move)
        if self.use.costs:
            costs = " and ".join(f"{each.amount} {each.name}" for each in self.use.costs)
            level = self._numbers(state, actor, move).get("power", 0)
            yield f"It costs {costs.replace('@power', str(level))}."

    def offered(self, state: State, actor: Character, parameter: Parameter) -> Sequence[Argument] | None:
        if parameter.name == LEVEL.name:
            return list(usable_levels(state, self.entry, actor))
        if parameter.kind != "character":
            return None
        if parameter.role == "spare" and self.use.targets_by:
            level = max(
                usable_levels(state, self.entry, actor), default=usual_level(state, self.entry, actor)
            )
            situation = Situation(actor, numbers=level_numbers(self.use, level))
            if ALL_TARGETS.index(parameter.name) >= self.most_targets(state, situation):
                return []
        here = [each for each in state.cast() if not self.is_gone(state, actor, each)]
        suited = [each.id for each in here if suits(self.use, actor, each)]
        return suited if parameter.role != "spare" or ALL_TARGETS.index(parameter.name) < len(suited) else []

    def in_full(self, state: State, actor: Character, move: Move) -> Move:
        """The usual level is left unsaid, and so is the user as the usual target."""
        move = super().in_full(state, actor, move)
        usual = [(LEVEL.name, usual_level(state, self.entry, actor))]
        if USUALLY_SELF in self.entry.tags and _named(move) == (actor.id,):
            usual.append((TARGETS[0], actor.id))
        return replace(move, arguments=dict(each for each in move.arguments.items() if each not in usual))

    def needs_gm(self, state: State, actor: Character, move: Move) -> bool:
        return self.entry.needs_gm

    def way_there(self, state: State, actor: Character, move: Move) -> Iterable[str]:
        """On a grid, what must be said of getting within reach."""
        return aiming.forecast(state, actor, *self.aim(state, actor, move))

    def aim(self, state: State, actor: Character, move: Move) -> tuple[Entry, list[Square]]:
        """The entry whose reach counts, and the squares that it must reach."""
        return self._reaching(state, actor), self._aimed_at(state, actor, move)

    def area(self, state: State, actor: Character, move: Move) -> set[Square]:
        """The squares that it would cover from where the actor stands. Most entries cover none."""
        area, grid = area_in(self.entry.figures), grid_of(state, actor)
        if not (area and grid and self.use.targets > 1):
            return set()
        named = [state.characters[key] for key in _named(move) if key in state.characters]
        aim = _square(move) or best_aim(state, grid, self.entry, actor, named)
        return covered(grid, area, actor, aim) if aim and aim in grid else set()

    def can_reach(self, state: State, actor: Character, move: Move) -> bool:
        """Whether the actor could get within reach in this turn, as things stand. With no grid, it can."""
        entry, squares = self.aim(state, actor, move)
        walker = walker_for(state, actor) if squares else None
        return walker is None or approach(walker, actor, entry, squares)[1]

    def _aimed_at(self, state: State, actor: Character, move: Move) -> list[Square]:
        named = [state.characters[key] for key in _named(move) if key in state.characters]
        is_measured = actor.at and not rules_of(state).has_own_ranges
        return aiming.aimed_at(actor, named, _square(move)) if is_measured else []

    def _reaching(self, state: State, actor: Character) -> Entry:
        """An entry that only uses others reaches as far as the first of them."""
        first = next(iter(self.use.success), None)
        if not actor.at:
            return self.entry
        if self.use.roll or not (isinstance(first, Special) and first.verb == USES):
            return with_longer_range(state, actor, self.entry, tags_of(self.entry))
        part = entry_called(state, actor, " ".join(first.words)) or self.entry
        return replace(part, use=replace(self.use, targets=1, times=2))

    def _targets(self, actor: Character, move: Move) -> tuple[int, ...]:
        is_on_self = USUALLY_SELF in self.entry.tags and not _square(move)
        return _named(move) or ((actor.id,) if is_on_self else ())

    def _situations(self, state: State, actor: Character, move: Move) -> list[Situation]:
        targets = [state.characters.get(key) for key in self._targets(actor, move)] or [None]
        tags, numbers = frozenset(self._tags(move)), self._numbers(state, actor, move)
        return [Situation(actor, each, tags, numbers) for each in targets]

    def _tags(self, move: Move) -> set[str]:
        return tags_of(self.entry, [str(move.arguments.get(e.name, e.usual)) for e in _ways(self.use)])

    def _numbers(self, state: State, actor: Character, move: Move) -> dict[str, int]:
        level = move.arguments.get(LEVEL.name) or usual_level(state, self.entry, actor)
        lender = holdings(state, actor).lent_by.get(self.entry.name)
        levels = level_numbers(self.use, int(level)) or (source_of(state, lender)[1] if lender else {})
        return {AMOUNT.name: int(move.arguments.get(AMOUNT.name, 0)), **levels}

    def most_targets(self, state: State, situation: Situation) -> int:
        formula = self.use.targets_by
        return max(situation.worked_out(state, formula), 1) if formula else self.use.targets


@cache
def _aimed(count: int) -> tuple[Parameter, ...]:
    spares = (
        Parameter(name, "character", "And", False, word="and", role="spare", follows=(before,))
        for before, name in pairwise(ALL_TARGETS[:count])
    )
    return (Parameter(TARGETS[0], "character", "On whom"), *spares)


def suits(use: Use, user: Character, target: Character) -> bool:
    """Whether the target is worth offering. A player may still type any other."""
    return use.aim == "anyone" or are_foes(user, target) == (use.aim == "foe")


def _ways(use: Use) -> list[Parameter]:
    return [
        Parameter(f"way_{number}", "choice", "How", False, each, whole=True, usual=each[0])
        for number, each in enumerate(use.ways, 1)
    ]


def _square(move: Move) -> Square | None:
    return square_of(str(move.arguments[AT_SQUARE.name])) if AT_SQUARE.name in move.arguments else None


def _named(move: Move) -> tuple[int, ...]:
    return tuple(dict.fromkeys(move.number(each) for each in ALL_TARGETS if each in move.arguments))
