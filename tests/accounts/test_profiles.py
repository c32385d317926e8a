"""Profiles and time zones."""

from datetime import UTC, datetime

from accounts.models import Token, User


def test_a_profile_is_found_in_any_case_and_hides_the_address(client, ash):
    page = client.get("/accounts/users/aSH/").text
    assert "<h1>Ash</h1>" in page
    assert "ash@example.org" not in page


def test_a_bio_is_plain_text(as_ash):
    as_ash.post("/accounts/", {"bio": "<script>I like 'Mechs", "time_zone": "UTC"})
    assert "&lt;script&gt;I like &#x27;Mechs" in as_ash.get("/accounts/users/Ash/").text


def test_a_bio_with_a_private_part_is_not_published(as_ash):
    response = as_ash.post("/accounts/", {"bio": "[private]Shy.[/Private]", "time_zone": "UTC"})
    assert "cannot have a private part" in response.text
    assert "Shy" not in as_ash.get("/accounts/users/Ash/").text


def test_a_line_break_counts_as_one_character_of_a_bio(as_ash):
    assert as_ash.post("/accounts/", {"bio": "a\r\n" * 499 + "zz", "time_zone": "UTC"}).status_code == 302


def test_an_unknown_time_zone_is_refused_with_the_bio_kept(as_ash):
    response = as_ash.post("/accounts/", {"bio": "Slow poster", "time_zone": "Mars/Base"})
    assert "time_zone" in response.context["form"].errors
    assert "Slow poster" in response.text


def test_times_show_in_the_readers_zone_and_no_one_elses(as_ash, as_admin):
    for user in User.objects.all():
        Token.objects.create(user=user, digest=user.username, created_at=datetime(2027, 3, 18, tzinfo=UTC))
    as_ash.post("/accounts/", {"time_zone": "America/New_York"})
    assert "17 Mar 2027, 20:00" in as_ash.get("/accounts/tokens/").text
    assert "18 Mar 2027, 00:00" in as_admin.get("/accounts/tokens/").text


def test_a_zone_that_no_longer_exists_does_not_break_pages(as_ash, ash):
    ash.edit_profile(bio="", time_zone="Mars/Base")
    assert as_ash.get("/accounts/").status_code == 200
