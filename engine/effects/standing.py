"""The standing effects that every ruleset has, and the moments that an entry may wait for."""

from collections.abc import Mapping

from msgspec import Struct

from engine.consequence import Special
from engine.world.character import Character
from engine.world.entry import Entry


class Passive(Struct, frozen=True):
    """`words` are those that may follow it, or None for any."""

    help: str
    words: tuple[str, ...] | None = ()
    needs_amount: bool = False
    # Whether its "if" may name any kind of harm, in a ruleset that has no list of kinds.
    is_about_harm: bool = False


class Standing(Struct, frozen=True):
    """A passive in force. `holder` has the entry or is under its condition. For an aura, it's a neighbour."""

    rule: Special
    entry: Entry
    holder: Character
    lasting: bool = False


def moment(meaning: str, *, is_about_harm: bool = False) -> Passive:
    return Passive(meaning, ("once", "first"), is_about_harm=is_about_harm)


# A ruleset that gives one of these names a passive of its own answers for it.
CORE_PASSIVES: Mapping[str, Passive] = {
    "bonus": Passive(
        "Adds to the roll of an entry. Its “if” may name one of this entry's tags.", needs_amount=True
    ),
    "immune": Passive("Takes no harm, or with “if fire”, none of that kind.", is_about_harm=True),
    "armour": Passive("Stops so much of a blow, but none of a bare loss.", (), True, is_about_harm=True),
    "resistant": Passive("Halves a blow, rounding down, but not a bare loss.", is_about_harm=True),
    "floor": Passive("Harm leaves at least 1.", is_about_harm=True),
    "on action": moment("Before any action."),
    "on use": moment("After using an entry, whether or not it worked."),
    "on success": moment("After a use succeeds, or a roll that the ruleset counts as one."),
    "on hurt": moment("After taking harm. The target is whoever did it.", is_about_harm=True),
    "on harm": moment("After doing harm, for each victim.", is_about_harm=True),
    "on kill": moment("After felling a victim.", is_about_harm=True),
    "on round": moment("At the end of each round."),
}
