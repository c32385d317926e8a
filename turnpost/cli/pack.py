"""`turnpost pack`: check a rule pack, and say what it holds."""

from pathlib import Path

import click
import msgspec

from engine.packs.installed import PackOnDisk, shipped_named
from engine.packs.opening import OpenPack
from engine.refusal import Refusal

MISTAKES_SHOWN = 50


@click.command()
@click.argument("which", metavar="FILE_OR_NAME")
@click.option("--json", "as_json", is_flag=True, help="Print what it holds as JSON.")
@click.option("--text", "as_text", is_flag=True, help="Print the pack itself, as one file.")
def pack(which: str, as_json: bool, as_text: bool) -> None:
    """Check a rule pack for mistakes.

    Give a file, a folder of parts, or the name of one that is installed.
    """
    try:
        is_path = Path(which).exists() or which.endswith(".toml")
        found = PackOnDisk(Path(which)) if is_path else shipped_named(which)
        opened = found.opened
    except Refusal as refusal:
        raise click.ClickException(f"{which}: {refusal}") from None
    if mistakes := [str(each) for each in found.mistakes()]:
        heading = f"{which} has {len(mistakes)} mistake{'' if len(mistakes) == 1 else 's'}."
        raise click.ClickException("\n".join([heading, *mistakes[:MISTAKES_SHOWN]]))
    if as_text:
        click.echo(opened.source.text, nl=False)
    elif as_json:
        about = {"name": opened.source.file.name, "version": opened.source.file.version}
        click.echo(msgspec.json.encode(about | {"digest": opened.digest, "counts": opened.counts}))
    else:
        click.echo(_in_words(opened))


def _in_words(opened: OpenPack) -> str:
    file = opened.source.file
    rules = {"stats": file.stats, "meters": file.meters, "formulas": file.formulas, "tables": file.tables}
    lines = [
        f"{file.name}, version {file.version}: no mistakes.",
        ", ".join(f"{what}: {len(some)}" for what, some in rules.items()),
    ]
    if opened.listing:
        lines.append(f"{'':18}{'entries':>9}{'computed':>10}{'to the GM':>11}{'words only':>12}")
    lines += [f"{e.kind:18}{e.entries:9}{e.computed:10}{e.to_gm:11}{e.words:12}" for e in opened.counts]
    return "\n".join(lines)
