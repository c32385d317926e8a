"""`turnpost export`: write a campaign's whole archive."""

import sys
from contextlib import closing

import click

from turnpost.cli.data_option import data_option
from turnpost.cli.progress_bar import progress_bar
from turnpost.host.environment import visiting
from turnpost.host.folder import DataFolder


@click.command()
@click.argument("campaign_id", metavar="ID", type=int)
@data_option
def export(campaign_id: int, folder: DataFolder) -> None:
    """Write a campaign's whole archive to stdout.

    It holds every whisper, and the secret seeds of past turns.
    """
    from turnpost.django_setup import django_loaded

    with visiting(folder) as site_is_up, django_loaded(migrate=not site_is_up):
        from games.archives.exporting import export_campaign
        from games.models import Campaign

        if not Campaign.objects.filter(pk=campaign_id).exists():
            raise click.ClickException(
                f"There is no campaign {campaign_id}. Its id is the number in its address, after /campaigns/."
            )
        with progress_bar("Exporting") as progress, closing(export_campaign(campaign_id, progress)) as lines:
            stdout = sys.stdout.buffer
            stdout.writelines(lines)
            stdout.flush()
