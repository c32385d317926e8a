"""The `--data` option of every command that works on a site."""

from pathlib import Path

import click

from turnpost.host.folder import DataFolder

data_option = click.option(
    "--data",
    "folder",
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    callback=lambda context, option, path: DataFolder(path),
    help="The site's data folder. By default TURNPOST_DATA, or `turnpost` in your user data folder.",
)
