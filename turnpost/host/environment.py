"""The environment variables that point Django at one site."""

import os
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from turnpost.host.folder import DataFolder
from turnpost.host.servers import local_servers

SERVICES = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "DEFAULT_FROM_EMAIL")


def given_settings() -> dict[str, str]:
    """The site's variables among those that this process was started with."""
    return {
        name: value
        for name, value in os.environ.items()
        if value and (name in SERVICES or name.startswith("TURNPOST_"))
    }


def site_environment(folder: DataFolder, variables: Mapping[str, str]) -> dict[str, str]:
    return {**variables, "TURNPOST_DATA": str(folder.path), "DJANGO_SETTINGS_MODULE": "turnpost.settings"}


@contextmanager
def visiting(folder: DataFolder) -> Iterator[bool]:
    """Point this process at a site, whose servers are started for the block if it is down.

    Gives whether the site is up.
    """
    with folder.claim() as running:
        if running:
            variables = given_settings() | running.settings | running.local_servers
            os.environ.update(site_environment(folder, variables))
            yield True
            return
        # Without the last launch's settings, a site on an outside database would get a new, empty one.
        last = folder.last_launch()
        variables = (last.settings if last else {}) | given_settings()
        with local_servers(folder.path, variables) as servers:
            os.environ.update(site_environment(folder, variables | servers.urls))
            yield False
