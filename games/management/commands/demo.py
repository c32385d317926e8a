"""`turnpost manage demo`: adds the demo's campaigns once, and prints ways to sign in to them."""

from typing import Any

from django.core.management.base import BaseCommand

from accounts.sign_in_links import sign_in_link
from accounts.site_address import on_site
from games.demo import demo_campaigns


class Command(BaseCommand):
    help = "Adds campaigns with some turns already played, and prints sign-in links for their GM and players."

    def handle(self, *_: Any, **__: Any) -> None:
        self.stdout.write("Open one of these links to sign in to the demo. They work for a day.")
        demos = demo_campaigns()
        for demo in demos:
            campaign, path = demo.campaign, demo.campaign.get_absolute_url()
            self.stdout.write(f"\n{campaign.title} ({campaign.ruleset}): {on_site(path)}")
            for part, user in demo.accounts.items():
                self.stdout.write(f"  as {part}: {sign_in_link(user, path)}")
        # Last, where it stays in sight.
        for demo in demos:
            if invited := demo.accounts.get(demo.invites.get("by", "")):
                self.stdout.write(
                    f"\nStart here. The turn waits for {demo.invites['by']}. Open this link,\n"
                    f"write in your own words, and press Post. Try: {demo.invites['to_write']}\n"
                    f"  {sign_in_link(invited, demo.campaign.get_absolute_url() + '#composer')}\n\n"
                )
