"""`turnpost play`: play a scenario file in the engine alone."""

import secrets
import sys
from typing import BinaryIO

import click
import msgspec
from tqdm import tqdm

from engine.plain_text import report_lines
from engine.refusal import Refusal
from engine.report import report
from engine.scenario import MAX_BYTES, Rehearsal, read_scenario


class Tally(msgspec.Struct):
    turn: int
    text: str
    held: int = 0


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option(
    "--runs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Play N seeds, and count how often each expectation holds.",
)
@click.option("--seed", metavar="S", help="Any text. The same seed gives the same dice.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def play(file: BinaryIO, runs: int | None, seed: str | None, as_json: bool) -> None:
    """Play a scenario file, with no servers."""
    seed = secrets.token_hex(4) if seed is None else seed
    try:
        rehearsal = Rehearsal(read_scenario(file.read(MAX_BYTES + 1)))
        if runs is None:
            _play_once(rehearsal, seed, as_json)
        else:
            _play_many(rehearsal, seed, runs, as_json)
    except Refusal as refusal:
        raise click.ClickException(f"{file.name}: {refusal}") from None


def _play_once(rehearsal: Rehearsal, seed: str, as_json: bool) -> None:
    tallies, turns, failures = [], [], []
    if not as_json:
        click.echo(f"{rehearsal.scenario.title} (seed {seed})")
    for turn in rehearsal.play(seed):
        lines = list(report_lines(report(turn.before, turn.facts), rehearsal.members))
        for each in turn.checked:
            tallies.append(Tally(turn.entry, each.text, int(each.held)))
            lines.append(f"  held: {each.text}" if each.held else f"  FAILED: {each.text} ({each.found})")
            if not each.held:
                failures.append(f"turns[{turn.entry}] expects “{each.text}”, but {each.found}")
        if as_json:
            turns.append({"number": turn.number, "report": lines})
        else:
            click.echo("\n".join(["", f"Turn {turn.number}", *lines]))
    if as_json:
        click.echo(msgspec.json.encode({"runs": 1, "seed": seed, "expectations": tallies, "turns": turns}))
    elif not rehearsal.scenario.turns:
        click.echo("The file is sound. It has no turns to play.")
    if failures:
        more = f" {len(failures) - 1} more failed too." if len(failures) > 1 else ""
        raise click.ClickException(f"{failures[0]}.{more}")


def _play_many(rehearsal: Rehearsal, seed: str, runs: int, as_json: bool) -> None:
    tallies = [
        Tally(number, text) for number, turn in enumerate(rehearsal.scenario.turns, 1) for text in turn.expect
    ]
    for run in tqdm(range(runs), unit="run", file=sys.stderr, leave=False, disable=None):
        checked = [each for turn in rehearsal.play(f"{seed}/{run}") for each in turn.checked]
        for tally, each in zip(tallies, checked, strict=True):
            tally.held += each.held
    if as_json:
        click.echo(msgspec.json.encode({"runs": runs, "expectations": tallies}))
        return
    click.echo(f"{rehearsal.scenario.title}: {runs:,} runs (seed {seed})")
    for tally in tallies:
        click.echo(f"{tally.held / runs:7.1%} {tally.held:>9,}  turn {tally.turn}: {tally.text}")
