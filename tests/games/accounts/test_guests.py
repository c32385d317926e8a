"""A guest keeps their game: by signing up, by signing in, and by being warned before signing out."""

import re
from copy import deepcopy

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.contrib.auth import get_user

from accounts.guests import new_guest
from accounts.models import User
from accounts.sign_in_links import sign_in_link
from games.models import DemoCampaign, Member
from tests.games.browser_form import form_on
from tests.games.table import Table, words

PASSWORD = "a long road"


@pytest.fixture
def guest(db):
    """Has pressed Play now on a demo's front page. Their table is that game, and `demo` is the demo's."""
    demo = Table(players=("Ash",))
    DemoCampaign.objects.create(campaign_id=demo.id)
    person = demo.passer_by
    person.game = person.submit("/play/", adventure="icrpg/grey-hill").request["PATH_INFO"]
    person.user = get_user(person.browser)
    person.api.force_authenticate(person.user)
    return person


def sign_up(person, username="Mira", **more):
    return form_on(person, "/accounts/signup/", "Sign up").send(username=username, password1=PASSWORD, **more)


def sign_in(person, user):
    user.set_password(PASSWORD)
    user.save()
    return form_on(person, "/accounts/login/", "Sign in").send(login=user.username, password=PASSWORD)


def test_a_guest_signs_up_under_a_name_of_their_choice_and_keeps_the_game(guest, settings):
    assert 'href="/accounts/signup/?next=%2Fcampaigns' in guest.open(guest.game).text
    settings.SIGN_UP = "invite"
    assert "Someone has that username" in sign_up(guest, "ASH-player").text
    assert get_user(guest.browser).is_guest

    assert "Sign up" not in sign_up(guest, email="mira@example.org", time_zone="Asia/Tokyo").text
    user = get_user(guest.browser)
    assert (user.pk, user.username, user.time_zone) == (guest.user.pk, "Mira", "Asia/Tokyo")
    assert Member.objects.get(user=user).name == "Mira"
    guest.submit("/accounts/logout/")
    guest.open(guest.game, expect=404)
    guest.submit("/accounts/login/", login="mira@example.org", password=PASSWORD)
    assert "guest-" not in guest.open(f"{guest.game}cast/").text


def test_a_guest_whose_browser_drops_the_first_answer_of_a_double_click_is_still_signed_in(guest):
    form, cookies = form_on(guest, "/accounts/signup/", "Sign up"), deepcopy(guest.browser.cookies)
    for _ in range(2):
        guest.browser.cookies = deepcopy(cookies)
        form.send(username="Mira", password1=PASSWORD)
    assert get_user(guest.browser).username == "Mira"


def test_a_guest_may_keep_their_name_and_an_address_that_they_confirmed(guest):
    EmailAddress.objects.create(user=guest.user, email="g@example.org", verified=True).set_as_primary()
    sign_up(guest, guest.user.username)
    user = get_user(guest.browser)
    assert (user.username, user.is_guest) == (guest.user.username, False)
    assert EmailAddress.objects.values_list("email", "verified").get(user=user) == ("g@example.org", True)


def test_signing_out_as_a_guest_warns_first_and_offers_signing_up(guest):
    warning = form_on(guest, guest.game, "Sign out").send()
    assert re.search("you lose .*Grey Hill Inferno for good. Sign up and keep your game", words(warning.text))
    assert get_user(guest.browser) == guest.user
    form_on(guest, warning, "Sign out and lose it").send()
    assert not get_user(guest.browser).is_authenticated


def test_a_guest_who_signs_in_brings_their_games_and_posts(guest):
    post = guest.join("Wren").post("Hush.", to=["Ash"])
    guest.open()
    stranger = guest.table.stranger
    stranger.open()
    assert "comes with you" in guest.open("/accounts/login/").text
    assert re.search("now this account’s: .*Grey Hill", sign_in(guest, stranger.user).text)
    guest.open(guest.game)
    assert stranger.see(post)["author"] == "stranger"
    assert not Member.objects.filter(user=guest.user).exists()
    assert not stranger.get(f"characters/{guest.character}/")["retired"]


def test_a_place_that_cannot_be_brought_along_is_named_and_can_be_gone_back_to(guest):
    post = guest.join("Wren").post("A secret.", to=["GM"])
    page = sign_in(guest, guest.table.ash.user).text
    guest.open(guest.game)
    guest.table.ash.refused(404, "get", f"posts/{post['id']}/")
    guest.browser.get(re.search(r'in The Salt Road, so .* href="(\S+)">go back', page)[1])
    assert "A secret." in guest.open().text


def test_a_link_to_another_account_takes_a_guests_game_only_on_request(guest):
    stranger = guest.table.stranger
    asked = guest.browser.get(sign_in_link(stranger.user))
    stranger.open(guest.game, expect=404)
    form_on(guest, asked, "Sign in").send()
    assert get_user(guest.browser) == stranger.user
    stranger.open(guest.game)


def test_confirming_another_accounts_address_does_not_sign_a_guest_out(guest):
    address = EmailAddress.objects.create(user=guest.table.ash.user, email="ash@example.org")
    form_on(guest, f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/", "Confirm").send()
    assert get_user(guest.browser) == guest.user


def test_only_an_account_that_the_site_named_and_that_has_no_password_is_a_guest(db, client):
    users = new_guest(), User.objects.create_user("guest-329483"), User.objects.create_user("bot")
    named_so = User.objects.create_user("guest-abcdef", password=PASSWORD)
    assert [each.is_guest for each in (*users, named_so)] == [True, True, False, False]
    client.force_login(named_so)
    assert client.get("/accounts/signup/?next=/notices/").url == "/notices/"
