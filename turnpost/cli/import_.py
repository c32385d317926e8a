"""`turnpost import`: load an archive as a new campaign."""

from typing import IO

import click

from engine.refusal import Refusal
from turnpost.cli.data_option import data_option
from turnpost.cli.progress_bar import progress_bar
from turnpost.host.environment import visiting
from turnpost.host.folder import DataFolder


@click.command("import")
@click.argument("file", type=click.File("rb"))
@click.option("--owner", required=True, metavar="NAME", help="The user who will be its GM, made if needed.")
@data_option
def import_(file: IO[bytes], owner: str, folder: DataFolder) -> None:
    """Load an archive as a new campaign, and print its id.

    Its authors become placeholders, which the owner can hand to people. A bad archive leaves nothing behind.
    """
    from django.core.exceptions import ValidationError
    from django.db import transaction

    from turnpost.django_setup import django_loaded

    with visiting(folder) as site_is_up, django_loaded(migrate=not site_is_up):
        from accounts.usernames import user_for_name
        from games.archives.importing import import_campaign

        try:
            with progress_bar("Importing") as progress, transaction.atomic():
                campaign = import_campaign(user_for_name(owner), file, progress)
        except ValidationError as error:
            raise click.ClickException(" ".join(error.messages)) from error
        except Refusal as error:
            raise click.ClickException(f"{error} Nothing was imported.") from error
        click.echo(campaign.pk)
