"""The active users that this machine holds, with one web process and one worker, and with two of each."""

from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack

import click

from benchmarks.figures import Figure, ms
from benchmarks.installs import OURS
from benchmarks.load.steps import Load, Step
from benchmarks.rig import COPY, Rig
from benchmarks.sites import turnpost_up


def mixed(rig: Rig) -> Iterator[Figure]:
    yield from _figures("one web process and one worker", _search(rig, 1))
    rig.start_afresh("tables")
    yield from _figures("two of each", _search(rig, 2))


def _search(rig: Rig, processes: int) -> list[Step]:
    with ExitStack() as stack:
        addresses = [stack.enter_context(turnpost_up(OURS, COPY, 1))]
        if processes == 2:
            addresses.append(stack.enter_context(turnpost_up(OURS, COPY, 1, joining=addresses[0])))
        load = stack.enter_context(Load(addresses, rig.scale.step_pages))
        first_guess = rig.scale.tables[1] // 6
        return load.search(
            first_guess, rig.scale.load_steps, lambda step: click.echo(f"{'':8}{step}", err=True)
        )


def _figures(where: str, steps: list[Step]) -> Iterator[Figure]:
    steps = sorted(steps, key=lambda step: step.users)
    held, failed = [each for each in steps if each.is_held], [each for each in steps if not each.is_held]
    most = "None were held"
    if held:
        most = f"{held[-1].users}, with 95% of {len(held[-1].pages)} pages within {ms(held[-1].slow_page)}"
    limit = f"{failed[0].users} were too many" if failed else "no more were tried"
    yield Figure(f"Active users, with {where}", f"{most}; {limit}", is_met=None if held else False)
    done = sum((each.done for each in steps), Counter[str]())
    problems = sorted({problem for each in steps for problem in each.problems})
    yield Figure(
        f"Their {done['posts']} posts and {done['turns']} turns",
        "; ".join(problems) or "each stored once, and shown on every open page of its table",
        target="none lost or doubled",
        is_met=not problems and done["posts"] > 0 and done["turns"] > 0,
    )
