"""`turnpost token`: print an API token."""

import click

from turnpost.cli.data_option import data_option
from turnpost.host.environment import visiting
from turnpost.host.folder import DataFolder


@click.command()
@click.argument("name")
@data_option
def token(name: str, folder: DataFolder) -> None:
    """Print an API token for NAME, making the user if needed."""
    from django.core.exceptions import ValidationError

    from turnpost.django_setup import django_loaded

    with visiting(folder) as site_is_up, django_loaded(migrate=not site_is_up):
        from accounts.tokens import token_for_name

        try:
            click.echo(token_for_name(name))
        except ValidationError as error:
            raise click.ClickException(" ".join(error.messages)) from error
