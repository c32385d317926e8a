"""`turnpost up`: run a whole site."""

from contextlib import suppress

import click

from turnpost.cli.data_option import data_option
from turnpost.host.folder import DataFolder
from turnpost.host.signals import Stopped, stop_on_signals
from turnpost.host.supervisor import running_site


@click.command()
@data_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="The port on 127.0.0.1. With 0, any free one.",
)
@click.option("--demo", is_flag=True, help="Add campaigns in progress, and print links to sign in to them.")
def up(folder: DataFolder, port: int, demo: bool) -> None:
    """Run the site until Ctrl-C.

    Starts Postgres, the broker, the workers, beat and the web server. DATABASE_URL and REDIS_URL replace
    the local servers.
    """
    stop_on_signals()
    with suppress(Stopped), running_site(folder, port) as site:
        if demo:
            site.manage("demo")
        public = site.environment.get("TURNPOST_URL")
        click.echo(f"Turnpost is up at {site.address}" + (f" (serving {public})" if public else ""))
        click.echo(f"Its data is in {folder.path}. Ctrl-C stops it.")
        site.keep_up()
