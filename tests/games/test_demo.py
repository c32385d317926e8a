import re
from io import StringIO

from django.core.management import call_command
from django.test import Client

from accounts.models import User
from games.composing.new_post import NewPost
from games.composing.readings import readings_of_post
from games.demo import demo_campaigns
from games.models import Campaign, Schedule
from games.reads.reader import reader_of
from games.writes.posts import write_post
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
        ("freeform", 2),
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
    newcomer_plays_the_first_campaign()


def newcomer_plays_the_first_campaign():
    demo = demo_campaigns()[0]
    user, text = demo.accounts[demo.invites["by"]], demo.invites["to_write"]
    reader = reader_of(user, demo.campaign.pk)
    assert reader.own_characters[0].at
    assert [each.move.name for each in reader.state.actions.values()] == ["fire bolt", "shortbow"]
    found = readings_of_post(reader.state, reader.member, reader.own_characters[0].id, text)
    assert (found.readings[0].action, found.sure) == ("longsword Ogre", True)
    write_post(user, demo.campaign.pk, NewPost(text, action=found.readings[0].action))
    assert Schedule.objects.get(campaign=demo.campaign).ready_at
