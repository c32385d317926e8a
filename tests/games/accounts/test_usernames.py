"""A new username follows its user everywhere, and takes nothing that is meant for anyone else."""

from django.contrib.auth import get_user

from accounts.models import User
from accounts.usernames import FORMER_NAMES_KEPT, rename
from games.models import Member, Notice
from games.tasks import refresh_projections
from tests.games.browser_form import form_on
from tests.games.table import words


def call_oneself(person, name):
    return words(form_on(person, "/accounts/username/", "Change username").send(username=name).text)


def test_a_new_name_shows_in_posts_mentions_and_karma_and_sessions_and_tokens_go_on(karma_table):
    table = karma_table
    own, mention = table.ash.act("dig"), table.bo.post("Well dug, @ash-player.")
    turn = table.gm.publish()
    assert "You are now Mira." in call_oneself(table.ash, " Mira ")
    refresh_projections(table.id)
    assert table.ash.see(own)["author"] == "Mira"
    assert 'href="/accounts/users/Mira/"' in table.bo.see(mention)["html"]
    assert "Mira" in table.bo.reads(turn)
    assert "ash-player" not in table.bo.reads(turn) + table.bo.open("cast/").text + str(
        table.bo.get("state/")
    )
    assert get_user(table.ash.browser).username == "Mira"
    assert table.ash.reads(table.bo.post("Hush.", to=["mira"])) == "Hush."


def test_the_old_name_still_reaches_its_user_and_nobody_else_can_take_it(table):
    before = table.bo.post("[private=ash-player]One.[/private] @ash-player")
    call_oneself(table.ash, "Mira")
    assert "Someone has that username" in call_oneself(table.cy, "Ash-Player")
    refused = table.passer_by.submit("/accounts/signup/", username="ash-player", password1="a long road")
    assert "Someone has that username" in refused.text
    assert "<h1>Mira</h1>" in table.passer_by.open("/accounts/users/ash-player/").text
    table.gm.call("patch", "members/ash-player/", {"role": "player"})

    Notice.objects.all().delete()
    table.bo.edit(before, "[private=ash-player]One more.[/private] @ash-player")
    assert 'href="/accounts/users/Mira/"' in table.cy.see(before)["html"]
    after = table.bo.post("Two.", to=["ash-player"])
    assert ("One more." in table.ash.reads(before), table.ash.reads(after)) == (True, "Two.")
    table.cy.refused(404, "get", f"posts/{after['id']}/")
    assert list(Notice.objects.values_list("user__username", flat=True)) == ["Mira"]


def test_a_name_that_means_someone_else_at_the_table_is_refused_but_a_hidden_one_is_not_given_away(table):
    table.gm.add_npc("Guard")
    table.gm.add_npc("Lich", hidden=True)
    table.gm.call("post", "scenes/", {"name": "Cellar", "characters": [table.bo.character]})
    for name in ("bo", "Guard", "cellar", "DM", "everyone"):
        assert f"In The Salt Road, a whisper to “{name}” is meant for someone" in call_oneself(
            table.ash, name
        )
    for name in ("Lich", "Ash"):
        assert f"You are now {name}." in call_oneself(table.ash, name)


def test_a_placeholder_elsewhere_makes_way_for_a_new_name(table):
    place = Member.objects.create(campaign_id=table.id, number=9, name="Dave", is_placeholder=True)
    assert "meant for someone else" in call_oneself(table.ash, "dave")
    call_oneself(table.stranger, "dave")
    place.refresh_from_db()
    assert place.name == "Dave (placeholder)"


def test_a_user_may_change_the_case_or_go_back_and_a_bad_name_is_explained(table):
    for name in ("Ash-Player", "Mira", "ash-player"):
        assert f"You are now {name}." in call_oneself(table.ash, name)
    assert [each.name for each in table.ash.user.former_names.all()] == ["Mira"]
    for name in ("two words", "Аsh", "@ash"):
        assert "is made of the letters A to Z" in call_oneself(table.ash, name)


def test_only_the_latest_former_names_are_held_and_none_outlasts_the_account(db):
    user = User.objects.create_user("name0")
    for number in range(1, FORMER_NAMES_KEPT + 2):
        rename(user, f"name{number}")
    assert (User.objects.called("name0"), User.objects.called("name1")) == (None, user)
    user.delete()
    assert User.objects.called("name1") is None
