"""`turnpost up`: run a whole site."""

import os
from contextlib import suppress
from ipaddress import IPv4Address

import click

from turnpost.cli.data_option import data_option
from turnpost.host.folder import DataFolder
from turnpost.host.signals import Stopped, stop_on_signals
from turnpost.host.supervisor import LOOPBACK, PROCESSES, running_site


@click.command()
@data_option
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8000,
    show_default=True,
    metavar="N",
    help="With 0, any free one.",
)
@click.option(
    "--host",
    type=IPv4Address,
    default=LOOPBACK,
    show_default=True,
    metavar="IP",
    help="The address to listen on, for a proxy on another machine or in another container.",
)
@click.option(
    "--only",
    type=click.Choice(list(PROCESSES), case_sensitive=False),
    multiple=True,
    help="Run just this, for a site whose servers are elsewhere. Repeat it for more.",
)
@click.option("--demo", is_flag=True, help="Add campaigns in progress, and print links to sign in to them.")
def up(folder: DataFolder, port: int, host: IPv4Address, only: tuple[str, ...], demo: bool) -> None:
    """Run the site until Ctrl-C.

    Starts Postgres, the broker, the workers, beat and the web server. DATABASE_URL and REDIS_URL replace
    the local servers.
    """
    stop_on_signals()
    with suppress(Stopped), running_site(folder, port, str(host), only) as site:
        if demo:
            site.manage("demo")
        public = os.environ.get("TURNPOST_URL")
        about = f"here: {', '.join(only)}" if only else f"serving {public}" if public else ""
        click.echo(f"Turnpost is up at {site.address}" + (f" ({about})" if about else ""))
        click.echo(f"Its data is in {folder.path}. Ctrl-C stops it.")
        site.keep_up()
