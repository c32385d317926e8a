"""`turnpost verify`: check an archive, with no servers."""

import json
from typing import IO

import click

from engine.archive.lines import BadArchive
from engine.archive.summary import summary
from engine.archive.verifying import Verification
from turnpost.cli.progress_bar import progress_bar


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--turns", "every_turn", is_flag=True, help="Print every turn's chain hash, not only the last.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def verify(file: IO[bytes], every_turn: bool, as_json: bool) -> None:
    """Check that an archive is unaltered, and its dice are honest.

    Exits 1 and names the first bad or missing line. With - for FILE, reads standard input.
    """
    found = Verification(file)
    try:
        with progress_bar("Verifying") as progress:
            for _ in found:
                progress(found.events, found.header.events)
    except BadArchive as error:
        raise click.ClickException(str(error)) from error
    click.echo(_as_json(found, every_turn) if as_json else "\n".join(summary(found, every_turn=every_turn)))


def _as_json(found: Verification, every_turn: bool) -> str:
    shown = found.published if every_turn else found.standing[-1:]
    return json.dumps(
        {
            "title": found.header.title,
            "whole": found.header.whole,
            "events": found.events,
            "sealed": found.sealed,
            "altered": found.erasures.altered,
            "turns": found.turns,
            "turns_undone": found.undone,
            "rolls_checked": found.dice.checked,
            "rolls_without_seed": found.dice.unchecked,
            "rolls_without_address": found.dice.readdressed,
            "successes_checked": found.successes.by_target,
            "successes_by_rule": found.successes.by_rule,
            "head": found.head.hex(),
            "turn_hashes": [
                {"turn": each.turn, "hash": each.hash, "undone": each.is_undone, "unvouched": each.unvouched}
                for each in shown
            ],
        }
    )
