"""`turnpost manage demo`: adds the demo campaign once, and prints ways to sign in to it."""

from typing import Any

from django.core.management.base import BaseCommand

from accounts.sign_in_links import sign_in_link
from accounts.site_address import on_site
from games.demo import demo_campaign


class Command(BaseCommand):
    help = "Adds a campaign with some turns already played, and prints sign-in links for its GM and players."

    def handle(self, *_: Any, **__: Any) -> None:
        campaign, table = demo_campaign()
        path = campaign.get_absolute_url()
        self.stdout.write(f"The demo campaign is “{campaign.title}”: {on_site(path)}")
        self.stdout.write("Open one of these links to sign in. They work for a day.")
        for part, user in table.items():
            self.stdout.write(f"  as {part}: {sign_in_link(user, path)}")
