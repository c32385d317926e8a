"""`turnpost up`: run a whole site."""

import os
import shlex
import sys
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
    help="On a second machine, run only this part of the site. Repeat it for more.",
)
@click.option("--demo", is_flag=True, help="Add campaigns in progress, and print links to sign in to them.")
def up(folder: DataFolder, port: int, host: IPv4Address, only: tuple[str, ...], demo: bool) -> None:
    """Run the site until Ctrl-C.

    It starts all that a site needs, with a database of its own, and upgrades the data of an older version.
    To use your own Postgres or Redis, set DATABASE_URL or REDIS_URL.
    """
    stop_on_signals()
    is_new = not folder.last_launch()
    with suppress(Stopped), running_site(folder, port, str(host), only) as site:
        if demo:
            site.manage("demo")
        public = os.environ.get("TURNPOST_URL")
        about = f"here: {', '.join(only)}" if only else f"serving {public}" if public else ""
        click.echo(f"Turnpost is up at {site.address}" + (f" ({about})" if about else ""))
        click.echo(f"Its data is in {folder.path}. Ctrl-C stops it.")
        if is_new and not demo and not only:
            asking = [
                sys.argv[0],
                "manage",
                "sign_in_link",
                "YOURNAME",
                "--admin",
                "--data",
                str(folder.path),
            ]
            click.echo(f"To sign in as its admin, run this in another terminal:\n  {shlex.join(asking)}")
        site.keep_up()
