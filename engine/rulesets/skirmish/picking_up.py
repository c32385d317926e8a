"""Weapons that are found or handed over in play, which Strength may not let their holder use."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from engine.consequence import ChangeItems
from engine.effects.phrase import SheetPhrase
from engine.english import signed
from engine.mechanics import inventory
from engine.refusal import Refusal
from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.carrying import describe_slots, fits, load_of
from engine.rulesets.skirmish.goods import Weapon, good_called
from engine.sheet import SheetChoice
from engine.turn import Turn
from engine.world.character import Character

# The mark of a weapon that is carried but cannot be used is this, and then its name.
# It holds how many of that name do have a slot.
_STOWED = "no room for "


def is_stowed(character: Character, item: str) -> bool:
    """Whether none of them can be used."""
    return _STOWED + item in character.marks and not _slotted(character, item)


def _slotted(character: Character, item: str) -> int:
    count = character.items.get(item, 0)
    return min(int(character.marks.get(_STOWED + item, count)), count)


def why_stowed(character: Character, item: str) -> str:
    which = ("the " if is_stowed(character, item) else "another ") + good_called(item).label
    return house.CARRYING.mark(
        f"{character.name} cannot use {which}, which does not fit: {_limit(character)}."
    )


def _limit(character: Character) -> str:
    strength = character.stats["strength"]
    return f"Strength {signed(strength)} carries {describe_slots(strength)}"


def _find_slots(turn: Turn, character: Character, item: str, slotted: int) -> bool:
    """Gives slots to as many more of a weapon as fit. True if all of them now have one."""
    load, count = {name: _slotted(character, name) for name in character.items}, character.items.get(item, 0)
    is_free = good_called(item).size == "None"
    while slotted < count and (
        is_free or fits(character.stats["strength"], load_of(load | {item: slotted + 1}))
    ):
        slotted += 1
    turn.mark(character, _STOWED + item, slotted if slotted < count else None)
    return slotted >= count


def take_up(turn: Turn, before: Character, item: str) -> None:
    """Stows a weapon that has just come to a player's character, if it does not fit beside the rest."""
    if before.is_npc or not isinstance(good_called(item), Weapon):
        return
    if not _find_slots(turn, turn.sheet(before), item, _slotted(before, item)):
        turn.narrate(why_stowed(turn.sheet(before), item), before)
        turn.ruleset.items_changed(turn, turn.sheet(before))


def receive(turn: Turn, taker: Character, item: str) -> None:
    """`taker` is the sheet as it was before the item was handed over."""
    good = good_called(item)
    if not (taker.is_npc or fits(taker.stats["strength"], load_of({item: 1}))):
        raise Refusal(f"The {good.label} is {good.size}, and too heavy for {taker.name}: {_limit(taker)}.")
    take_up(turn, taker, item)


@contextmanager
def picking_up(turn: Turn) -> Iterator[None]:
    """Whatever the party gains inside this was picked up, and so is bound by Strength."""
    before = turn.state.party()
    yield
    for character in before:
        for item, count in turn.sheet(character).items.items():
            if count > character.items.get(item, 0):
                take_up(turn, character, item)


def make_room(turn: Turn, character: Character) -> None:
    """Frees each stowed weapon that now fits, and forgets those that are gone."""
    for item in [each.removeprefix(_STOWED) for each in character.marks if each.startswith(_STOWED)]:
        _find_slots(turn, turn.sheet(character), item, _slotted(character, item))


def things_to_leave(character: Character) -> list[SheetChoice]:
    if not any(_STOWED + each in character.marks for each in character.items):
        return []
    sized = {name: size for name in character.items if (size := good_called(name).size) != "None"}
    advice = f"{_limit(character)}. What you leave is gone for good, so you may rather hand it to someone."
    return [SheetChoice("leave", "Leave something behind", advice, sized)]


def leave(turn: Turn, character: Character, item: str) -> None:
    turn.do(ChangeItems(character.id, item, -1))


class PicksUp(SheetPhrase):
    name = "picks up"
    pattern = r"picks? up (?:an? |the )?(.+)"
    examples = (("Ash picks up N60", "As “gains”, but a weapon is of use only if Strength has room for it."),)

    def perform(self, turn: Turn, character: Character, said: re.Match[str]) -> None:
        with picking_up(turn):
            inventory.change_items(turn, character, said[1], 1)
