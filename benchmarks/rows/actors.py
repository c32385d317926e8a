"""Battles of 200 against battles of 20. `python -m benchmarks.rows.actors` runs those of the engine alone."""

from collections.abc import Iterator
from functools import partial
from time import process_time
from typing import TYPE_CHECKING

from benchmarks.battles import BATTLES, FIREFIGHT, Battle
from benchmarks.figures import HEADING, Case, Figure, times_as_long
from engine.commands.resolution import resolve
from engine.events.turn import ActionTaken, Rolled
from engine.scenario.playing import seeds_for
from engine.turn.work import TURN_BUDGET, Work
from engine.world.state import State

if TYPE_CHECKING:
    from benchmarks.rig import Rig

MANY, FEW, MOST_TIMES = 200, 20, 12
ROUNDS = 3


def actors(rig: "Rig") -> Iterator[Figure]:
    # It imports models, which need Django loaded first.
    from benchmarks.rows.published_battle import seconds_to_publish, with_actions_in

    rounds = rig.scale.rounds(ROUNDS)
    yield from in_the_engine(rounds)
    large, small = (partial(seconds_to_publish, with_actions_in(FIREFIGHT, each)) for each in (MANY, FEW))
    many, few = _middle_round(large, small, rounds)
    yield times_as_long("The firefight, from closing its turn to its stored post", many, few, MOST_TIMES)


def in_the_engine(rounds: int = ROUNDS) -> Iterator[Figure]:
    work: dict[str, int] = {}
    for battle in BATTLES:
        # The first turn's dice decide how many are left to act, which in one small battle varies widely.
        sizes = battle.second_turns(MANY), battle.second_turns(FEW, MANY // FEW)
        large, small = (partial(_seconds_a_turn, battle, each, work) for each in sizes)
        many, few = _middle_round(large, small, rounds)
        yield times_as_long(f"{MANY} actors against {FEW}: {battle.name}", many, few, MOST_TIMES)
    name, most = max(work.items(), key=lambda each: each[1])
    yield Figure(
        "The most work in any of those turns",
        f"{most:,} units, in {name}",
        f"{most / TURN_BUDGET:.0%} of the budget",
        "at most a quarter",
        most <= TURN_BUDGET / 4,
    )


def _seconds_a_turn(battle: Battle, turns: list[State], most_work: dict[str, int]) -> float:
    seconds, events = 0.0, []
    for seed, state in enumerate(turns):
        work, start = Work(), process_time()
        facts = resolve(state, seeds_for(str(seed), 2), None, work=work)
        seconds += process_time() - start
        most_work[battle.name] = max(most_work.get(battle.name, 0), work.done)
        events += [type(each.event) for each in facts]
    assert events.count(ActionTaken) >= 0.8 * MANY, battle.name
    assert events.count(Rolled) >= 0.4 * MANY, battle.name
    return seconds / len(turns)


def _middle_round(many: Case, few: Case, rounds: int) -> tuple[float, float]:
    """The two times of the round whose ratio is the median.

    Even processor time drifts on a shared machine, so each large sample lies between two small ones.
    """
    before, samples = few(), []
    for _ in range(rounds):
        large, after = many(), few()
        samples.append((large, (before + after) / 2))
        before = after
    return sorted(samples, key=lambda each: each[0] / each[1])[rounds // 2]


if __name__ == "__main__":
    print(HEADING, *in_the_engine(), sep="\n")
