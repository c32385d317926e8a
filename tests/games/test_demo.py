import re
from io import StringIO

from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.models import Campaign
from tests.games.table import words


def links():
    printed = StringIO()
    call_command("demo", stdout=printed)
    return re.findall(r"as ([\w ]+): http://[^/]+(\S+)", printed.getvalue())


def test_the_demo_is_played_once_and_its_links_sign_in_only_as_its_own_accounts(db):
    real = User.objects.create_user("Demo-GM")
    first, again = links(), links()
    assert [part for part, _ in first] == [part for part, _ in again]
    assert list(Campaign.objects.order_by("pk").values_list("ruleset", "turn")) == [
        ("karma", 3),
        ("skirmish", 3),
    ]
    for part, link in again:
        page = Client().get(link, follow=True)
        assert page.context["user"] != real
        assert not page.context["user"].has_usable_password()
        assert page.context["reader"].viewer.is_gm == (part == "the GM")
        assert page.context["reader"].state.options["open_table"]
        assert "Turn 2" in words(page.text)
