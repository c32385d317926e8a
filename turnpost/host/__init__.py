"""Running a site on one machine: its data folder, its private servers and its processes."""

import click


class HostError(click.ClickException):
    """Something that whoever runs the site can mend. It is shown as one message, with no traceback."""
