"""Events about names: changing one, and erasing one from the log."""

from engine.events.event import Event

# Starts the cause of a roll's address once a name has been erased from that address.
READDRESSED = "erased/"


class NameErased(Event, frozen=True, tag="name_erased/1"):
    """A name was replaced in earlier events of this same audience. `by` is None for the site's admin.

    `events` has each one's seq, and the hex of the salted hash of its body as it then stood.
    """

    by: int | None
    events: dict[int, str]


class Renamed(Event, frozen=True, tag="renamed/1"):
    """Notes a rename for the GM, so that a retcon can do it again. The events after it make the change.

    `thing` is the character or room, or None for an item.
    """

    by: int | None
    thing: int | None
    old: str
    new: str
