"""What a user has typed into a long text box and not yet sent."""

from typing import NamedTuple

from games.models import UnsentPost


class Unsent(NamedTuple):
    """Text and its audience. They are stored, shown and replaced only together."""

    text: str = ""
    speaker: str = ""
    # A whisper's names. In any other form, its other fields as a query string, since any may make it secret.
    to: str = ""
    # If it changes a saved text, the fingerprint of the version that it was begun on.
    begun_on: str = ""
    # The key of one of the speaker's other portraits.
    portrait: str = ""


class Box(NamedTuple):
    """One user's long text box, on whichever device it is open."""

    user_id: int
    campaign_id: int | None
    key: str
    thread: str = ""


class Kept(NamedTuple):
    unsent: Unsent = Unsent()
    # What it took the place of while no page was open to show that.
    displaced: Unsent | None = None


def box_of_thread(user_id: int, campaign_id: int, thread: str) -> Box:
    return Box(user_id, campaign_id, f"{campaign_id}/{thread}", thread)


def kept_in(box: Box) -> Kept:
    rows = UnsentPost.objects.filter(user=box.user_id, box=box.key)
    for *parts, displaced in rows.values_list(*Unsent._fields, "displaced"):
        return Kept(Unsent(*parts), Unsent(*displaced) if displaced else None)
    return Kept()


def unsent_under(prefix: Box) -> dict[str, str]:
    """The texts of a user's boxes whose keys start with this one's, by the rest of the key."""
    rows = UnsentPost.objects.filter(user_id=prefix.user_id, box__startswith=prefix.key).order_by("box")
    return {each.box.removeprefix(prefix.key): each.text for each in rows}
