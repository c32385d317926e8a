"""Events about names: changing one, and erasing one from the log."""

from typing import Literal

from msgspec.structs import replace

from engine.events import Event
from engine.world.state import State

# Starts the cause of a roll's address once a name has been erased from that address.
READDRESSED = "erased/"
# A figure is a stat or a meter.
Prepared = Literal["table", "entry", "timer", "stage", "figure"]


class CharacterNamed(Event, frozen=True, tag="character_named/1"):
    character: int
    name: str

    def apply(self, state: State) -> State:
        return state.with_character(replace(state.characters[self.character], name=self.name))


class NameErased(Event, frozen=True, tag="name_erased/1"):
    """A name was replaced in earlier events of this same audience. `by` is None for the site's admin.

    `events` has each one's seq, and the hex of the salted hash of its body as it then stood.
    """

    by: int | None
    events: dict[int, str]


class Renamed(Event, frozen=True, tag="renamed/1"):
    """Notes a rename for the GM, so that a retcon can do it again. The events after it make the change.

    `thing` is the character or room. An item has no id, and so is known by its `old` name.
    """

    by: int | None
    new: str
    thing: int | None = None
    old: str = ""


class PreparedRenamed(Event, frozen=True, tag="prepared_renamed/1"):
    """As `Renamed`, for one of the GM's own rules, a timer or a stage."""

    by: int | None
    kind: Prepared
    old: str
    new: str
