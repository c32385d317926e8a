"""`turnpost verify`: check an archive, with no servers."""

import json
from typing import IO

import click

from engine.archive.lines import BadArchive
from engine.archive.summary import summary
from engine.archive.verifying import TurnHash, Verification
from turnpost.cli.progress_bar import progress_bar


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--turns", "every_turn", is_flag=True, help="Print every turn's chain hash, not only the last.")
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def verify(file: IO[bytes], every_turn: bool, as_json: bool) -> None:
    """Check an archive's chain, dice and fold.

    Exits 1 and names the first bad or missing line. With - for FILE, reads standard input.
    """
    found = Verification(file)
    hashes: list[TurnHash] = []
    try:
        with progress_bar("Verifying") as progress:
            for _ in found:
                progress(found.events, found.header.events)
                if found.last_turn and found.last_turn not in hashes[-1:]:
                    hashes[len(hashes) * every_turn :] = [found.last_turn]
    except BadArchive as error:
        raise click.ClickException(str(error)) from error
    click.echo(_as_json(found, hashes) if as_json else "\n".join(summary(found, hashes[:-1])))


def _as_json(found: Verification, hashes: list[TurnHash]) -> str:
    counts = {"events": found.events, "sealed": found.sealed, "turns": found.turns}
    rolls = {"rolls_checked": found.dice.checked, "rolls_without_seed": found.dice.unchecked}
    chain = {"head": found.head.hex(), "turn_hashes": [vars(each) for each in hashes]}
    return json.dumps({"title": found.header.title, "whole": found.header.whole, **counts, **rolls, **chain})
