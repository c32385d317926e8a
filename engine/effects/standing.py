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
    # Whether its "if" may name any word, such as a condition.
    asks_anything: bool = False


class Standing(Struct, frozen=True):
    """A passive in force. `holder` has the entry or is under its condition. For an aura, it's a neighbour."""

    rule: Special
    entry: Entry
    holder: Character
    lasting: bool = False


def moment(meaning: str, *, is_about_harm: bool = False, asks_anything: bool = False) -> Passive:
    return Passive(meaning, ("once", "first"), is_about_harm=is_about_harm, asks_anything=asks_anything)


HAS = "has"
# The verb of a passive such as `ac +2`. Its words are the figure's label and how it is changed.
FIGURE = "figure"


# A ruleset that gives one of these names a passive of its own answers for it.
CORE_PASSIVES: Mapping[str, Passive] = {
    "bonus": Passive(
        "Adds a number or dice to the roll of an entry. Its “if” may name any entry or tag.",
        needs_amount=True,
    ),
    "advantage": Passive("Rolls one more die, and drops the worst."),
    "disadvantage": Passive("Rolls one more die, and drops the best. It cancels advantage."),
    "pool": Passive("Adds dice to a roll that keeps its highest, such as (@prowl)d6kh1.", needs_amount=True),
    "rerolls": Passive("Rolls again, once, a die that shows this or less.", needs_amount=True),
    "critical on": Passive("Dice that show this are a critical too.", needs_amount=True),
    "fails": Passive("The roll fails without being made."),
    "passes": Passive("The roll succeeds without being made."),
    "grants advantage": Passive("To rolls against its holder. The target is whoever rolls."),
    "grants disadvantage": Passive("To rolls against its holder."),
    "grants bonus": Passive("To rolls against its holder.", needs_amount=True),
    "grants critical": Passive("Each success against its holder is a critical."),
    "extra": Passive(
        "More harm in each blow dealt, of any kind named. Add “once” for once a turn.",
        None,
        True,
        asks_anything=True,
    ),
    "deals": Passive("Each blow dealt is of this kind too, as in “deals silver if weapon”.", None),
    "doubles dice": Passive("Of each blow dealt, as in “doubles dice if critical”."),
    "more dice": Passive("So many more of a blow's first die.", needs_amount=True),
    "rerolls harm": Passive("Rolls again, once, a blow's dice that show this or less.", needs_amount=True),
    "immune": Passive("Takes no harm, or with “if fire”, none of that kind.", is_about_harm=True),
    "armour": Passive("Stops so much of a blow, but none of a bare loss.", (), True, is_about_harm=True),
    "resistant": Passive("Halves a blow, rounding down, but not a bare loss.", is_about_harm=True),
    "vulnerable": Passive("Doubles a blow, but not a bare loss.", is_about_harm=True),
    "floor": Passive("Harm leaves at least 1.", is_about_harm=True),
    HAS: Passive("Brings other entries with it, as in “has Rage, Extra Attack if level>=5”.", None),
    "counts as": Passive("Makes an “if” true of its holder, as in “counts as undead”.", None),
    "cannot be": Passive("Keeps conditions off, as in “cannot be charmed, poisoned”.", None),
    "ignores": Passive("Under “lasting”, the conditions that it names do nothing for now.", None),
    "cannot use": Passive("Refuses an entry or a rest, as in “cannot use if spell”.", asks_anything=True),
    "doubles range": Passive("On a battle map. A reach becomes so many feet.", needs_amount=True),
    "doubles time": Passive("Of the conditions that a use causes, up to so many rounds.", needs_amount=True),
    "also affects": Passive("A move for one target takes a second, of whom the “if” holds, and is “spread”."),
    "cannot heal": Passive("The life meter gains nothing, though it can be set."),
    "cannot approach": Passive("Under “lasting”, its holder's token takes no step towards the source."),
    "keeps": Passive("Stats that a shape leaves as they are, as in “keeps int, wis”.", None),
    "cannot act": Passive("Under “lasting”, the condition stops actions."),
    "allows": Passive("Adds to a turn's budget, as in “allows 1 bonus action”.", None, True),
    "on turn start": moment("At the start of its holder's turn."),
    "on turn end": moment("At the end of its holder's turn."),
    "on action": moment("Before any action."),
    "on attempt": moment("When a foe in sight has paid for an entry of level @attempted. “foils” stops it."),
    "on use": moment("After using an entry, whether or not it worked."),
    "on success": moment("After a use succeeds, or a roll that the ruleset counts as one."),
    "on roll": moment("After any roll of an entry, and any save."),
    "on hit": moment("After a roll against a target has succeeded, and had its effects."),
    "on miss": moment("After a roll against a target has failed."),
    "on threat": moment("When a roll against its holder is about to succeed, by @margin."),
    "on attacked": moment("After any roll against its holder. The tag is “hit” or “miss”."),
    "on move": moment(
        "Before its holder's token sets out “walking”, and after it is pushed or changes room."
    ),
    "on leave": moment("On a battle map, when a foe is about to walk out of its holder's reach."),
    "on struck": moment("Before a blow of @dealt lands. “stops” takes from it.", is_about_harm=True),
    "on hurt": moment("After taking harm. The target is whoever did it.", is_about_harm=True),
    "on harm": moment("After doing harm, for each victim.", is_about_harm=True),
    "on kill": moment("After felling a victim.", is_about_harm=True),
    "on fall": moment("When the life meter reaches 0, with @excess to spare."),
    "on rise": moment("When the life meter rises from 0."),
    "on become": moment(
        "After gaining a condition. The tags are its name, and “stopped”.", asks_anything=True
    ),
    "on end": moment("Under “lasting”, when the condition ends. If its time ran out, it is “expired”."),
    "on rest": moment("After a rest. The tag is its name.", asks_anything=True),
    "on round": moment("At the end of each round."),
}
