"""Prints a sign-in link, which is also the way to the first admin."""

from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError, CommandParser

from accounts.sign_in_links import sign_in_link
from accounts.usernames import user_for_name


class Command(BaseCommand):
    help = "Prints a link that signs in as NAME for a day, making the user if needed."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="NAME")
        parser.add_argument("--admin", action="store_true", help="Also make them an admin of the site.")

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            user = user_for_name(options["name"])
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from error
        if options["admin"]:
            user.make_admin()
        self.stdout.write(sign_in_link(user))
