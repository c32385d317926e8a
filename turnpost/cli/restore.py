"""`turnpost restore`: put a whole site back from a backup."""

import os
from pathlib import Path

import click

from turnpost.cli.data_option import data_option
from turnpost.host.environment import visiting
from turnpost.host.folder import SECRET_KEY_FILE, DataFolder
from turnpost.host.signals import stop_on_signals


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--replace", is_flag=True, help="Destroy whatever the site's database holds now.")
@data_option
def restore(file: Path, replace: bool, folder: DataFolder) -> None:
    """Put a site back from a backup.

    FILE was made by `turnpost backup`. Stop the site first.

    A backup is a program that the database runs, so restore only your own.
    """
    from turnpost.django_setup import django_loaded
    from turnpost.host.backups import Database, load_backup, unpacked

    stop_on_signals()
    with unpacked(file) as (sql, secret_key), visiting(folder) as site_is_up:
        database = Database.at(os.environ["DATABASE_URL"])
        if site_is_up or database.other_clients:
            raise click.ClickException("The site is up, or its database is in use. Stop it and try again.")
        if database.tables and not replace:
            raise click.ClickException(
                "The site's database is not empty. Add --replace to lose what it holds now, or restore "
                "to a new folder with --data."
            )
        load_backup(database, sql)
        (folder.path / SECRET_KEY_FILE).write_text(secret_key + "\n")
        with django_loaded(migrate=True):
            click.echo(f"The site is restored. Start it with: turnpost up --data {folder.path}")
