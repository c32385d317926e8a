"""`turnpost manage`: Django's commands, on one site."""

import click

from turnpost.cli.data_option import data_option
from turnpost.host.environment import visiting
from turnpost.host.folder import DataFolder

# These must find the schema as it is, or have no use for it. Any other finds it up to date.
LEAVE_THE_SCHEMA = {
    "check",
    "dbshell",
    "help",
    "makemigrations",
    "migrate",
    "showmigrations",
    "sqlmigrate",
    "squashmigrations",
}


# --help is left for Django, which knows each command's options.
@click.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
@data_option
def manage(arguments: tuple[str, ...], folder: DataFolder) -> None:
    """Run one of Django's commands on the site."""
    from turnpost.django_setup import django_loaded, run_django_command

    command = arguments[0] if arguments else "help"
    needs_schema = command not in LEAVE_THE_SCHEMA and not {"--help", "-h", "--version"} & {*arguments}
    with visiting(folder) as site_is_up, django_loaded(migrate=needs_schema and not site_is_up):
        run_django_command(arguments)
