"""`turnpost manage`: Django's commands, on one site."""

import os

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
    """Run an admin's command, such as sign_in_link."""
    from turnpost.django_setup import django_loaded, run_django_command

    command = arguments[0] if arguments else "help"
    needs_schema = command not in LEAVE_THE_SCHEMA and not {"--help", "-h", "--version"} & {*arguments}
    if needs_schema and not folder.path.exists() and not os.environ.get("DATABASE_URL"):
        click.echo(f"Making a new site in {folder.path}. For another, name its folder with --data.", err=True)
    with visiting(folder) as site_is_up, django_loaded(migrate=needs_schema and not site_is_up):
        run_django_command(arguments)
