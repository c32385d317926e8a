"""Finds the changes of condition that are only the working of a pack's rules."""

from engine.events.sheet import ConditionSet
from engine.events.turn import Rolled
from engine.names import name_key
from engine.play.story.account import Account
from engine.play.story.phrasebook import look_up
from engine.play.story.results import NEARBY

# How many lines apart a condition may come and go unnoticed.
_FLEETING = 40
# More lines than one character's turn has.
_ONE_TURN = 200


def goes_without_saying(account: Account, place: int, change: ConditionSet) -> bool:
    """If not, a fuller condition may have been put in its place, to be told there."""
    if account.known[place].is_the_gms_own:
        return False
    if change.condition is None and _was_for_this_turn(account, place, change):
        return True
    step = account.known[place].step
    before = (at for at in range(place - 1, place - _FLEETING, -1) if at in account.known)
    in_step = [at for at in before if account.known[at].step == step]
    earlier = _nearest(account, change, in_step)
    later = _nearest(account, change, [at for at, _ in account.following(place, _FLEETING)])
    if earlier and earlier.condition:
        # It is there already, or it ends as soon as it began.
        return change.condition is None or change.condition == earlier.condition
    if change.condition and later and later.condition is None:
        return True
    if change.condition and any(_says(account, account.known[at].event, change) for at in in_step[:NEARBY]):
        return True
    _put_the_fuller_first(account, place, change)
    return False


def _says(account: Account, other: object, change: ConditionSet) -> bool:
    """Whether `other` is the gain of a condition whose words take this one in, as unconscious does prone."""
    if not (isinstance(other, ConditionSet) and other.condition and other.character == change.character):
        return False
    words = look_up(account.book.conditions, other.name)[0]
    return words is not None and change.name in words.says


def _was_for_this_turn(account: Account, place: int, change: ConditionSet) -> bool:
    """Whether it began in an earlier step of the action, and was only to last until that ended."""
    places = [at for at in range(place - 1, place - _ONE_TURN, -1) if at in account.known]
    began = _nearest(account, change, places)
    tie = began.condition.tie if began and began.condition else None
    return tie is not None and tie.until == "this turn ends"


def _nearest(account: Account, change: ConditionSet, places: list[int]) -> ConditionSet | None:
    """The first change to the same condition, unless a save against it or the GM's word comes first."""
    for line in (account.known[at] for at in places):
        event = line.event
        if (
            isinstance(event, Rolled)
            and event.succeeded is not None
            and change.name in name_key(event.purpose)
        ):
            return None
        if isinstance(event, ConditionSet) and (event.character, event.name) == (
            change.character,
            change.name,
        ):
            return None if line.is_the_gms_own else event
    return None


def _put_the_fuller_first(account: Account, place: int, change: ConditionSet) -> None:
    """One that comes or goes soon after replaces this one if it `says` it, as dying says unconscious."""
    for at, line in account.following(place, NEARBY):
        other = line.event
        if not (
            isinstance(other, ConditionSet) and other.character == change.character and at in account.untold
        ):
            continue
        words = look_up(account.book.conditions, other.name)[0]
        if words and change.name in words.says and (other.condition is None) == (change.condition is None):
            if other.condition or words.lost != ():
                account.known[place] = line
                account.untold.discard(at)
            return
