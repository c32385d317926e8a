"""Slots, equipped and carried, and what follows from gaining or losing an entry."""

from engine.consequence import AddTrait, ChangeItems
from engine.effects.play import Play
from engine.effects.rules import rules_of
from engine.effects.running import run
from engine.effects.situation import Situation
from engine.names import name_key
from engine.refusal import Refusal
from engine.rulesets.icrpg import holdings
from engine.rulesets.icrpg.holdings import EMPTY, FOUND, STOWED, TUNED, WRITTEN_IN, entry_named, mark_of
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import HERO_COIN
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

EQUIPPED_SLOTS = CARRIED_SLOTS = 10
UNPACKED, GAINED, BORNE = "unpacked", "gained", "borne"
# Kinds of entry that are no loot, though they may be given as if they were.
_INNATE = ("ability", "life form", "reward")


def slots_of(passives: IcrpgPassives, item: str) -> int:
    """Several of one thing share its slots."""
    entry = entry_named(passives.state, item)
    if entry is None:
        return int(item != HERO_COIN)
    tags = frozenset(holdings.tags_of(entry))
    slotless = entry.kind in _INNATE or (entry.kind == "spell" and "wis spell" in tags)
    return (
        0
        if slotless or passives.find("slotless", Situation(passives.character, tags=tags))
        else entry.figures.get("slots", 1)
    )


def is_stowed(character: Character, item: str) -> bool:
    return mark_of(STOWED, item) in character.marks


def slots_used(passives: IcrpgPassives, *, stowed: bool) -> int:
    return sum(
        slots_of(passives, each)
        for each in passives.character.items
        if is_stowed(passives.character, each) == stowed
    )


def carried_slots(passives: IcrpgPassives) -> int:
    return CARRIED_SLOTS + sum(passives.numbers("slots"))


def vet_gain(state: State, character: Character, item: str, count: int) -> None:
    if item == HERO_COIN and character.items.get(item, 0) + count > 1:
        raise Refusal(f"{character.name} may hold only one hero coin at a time.")
    passives = IcrpgPassives(state, character)
    for passive in passives.find("no loot") if slots_of(passives, item) else ():
        raise Refusal(f"{passive.entry.name} keeps {character.name} from taking loot.")
    needed = 0 if item in character.items or character.is_npc else slots_of(passives, item)
    free = (
        EQUIPPED_SLOTS - slots_used(passives, stowed=False),
        carried_slots(passives) - slots_used(passives, stowed=True),
    )
    if needed > max(*free, 0):
        raise Refusal(f"{character.name} has no room for {item}. Drop something first.")


def unpack(turn: Turn, character: Character) -> None:
    """Until now a new sheet's picks were all items, so that creation could count them."""
    turn.mark(character, UNPACKED, True)
    settle(turn, character)


def is_settling(turn: Turn, character: Character) -> bool:
    """Whether what the character gains now comes of making the sheet, or of another entry on it."""
    return ("settling", character.id) in turn.noted or UNPACKED not in turn.sheet(character).marks


def settle(turn: Turn, character: Character) -> None:
    """Brings the sheet into line with what it holds. It does nothing if all is in order."""
    if is_settling(turn, character):
        return
    busy = ("settling", character.id)
    turn.noted.add(busy)
    try:
        _take_in(turn, turn.sheet(character))
        # An ability may bring loot, and that loot may bring spells.
        while _welcome(turn, turn.sheet(character)):
            pass
        _forget_the_gone(turn, turn.sheet(character))
        _stow_overflow(turn, turn.sheet(character))
    finally:
        turn.noted.discard(busy)


def learn(turn: Turn, character: Character, entry: Entry) -> None:
    if entry.kind == "reward":
        _set_off(turn, character, entry, "on gain")
    else:
        turn.do((AddTrait if entry.kind in _INNATE else ChangeItems)(character.id, entry.name))
        turn.mark(character, mark_of(FOUND, entry), None)
    settle(turn, character)


def _take_in(turn: Turn, character: Character) -> None:
    for name, count in character.items.items():
        if (entry := entry_named(turn.state, name)) and entry.kind in _INNATE:
            turn.do(ChangeItems(character.id, name, -count))
            learn(turn, character, entry)


def _waits_for(entry: Entry, moment: str) -> bool:
    return any(each.verb == moment for each in entry.passives)


def _set_off(turn: Turn, character: Character, entry: Entry, moment: str) -> None:
    for rule in entry.passives:
        play = Play(turn, entry, character.id)
        if rule.verb == moment and play.situation().holds(rule.when):
            run(play, rule.then)


def _welcome(turn: Turn, character: Character) -> bool:
    for entry in holdings.held(turn.state, character):
        if _waits_for(entry, "on loss"):
            turn.mark(character, mark_of(BORNE, entry), True)
        if _waits_for(entry, "on gain") and mark_of(GAINED, entry) not in character.marks:
            turn.mark(character, mark_of(GAINED, entry), True)
            _set_off(turn, character, entry, "on gain")
            return True
    return False


def _forget_the_gone(turn: Turn, character: Character) -> None:
    here = set(map(name_key, character.items))
    for mark in character.marks:
        what, _, key = mark.partition(":")
        if (
            key in here
            or what not in (STOWED, EMPTY, TUNED, WRITTEN_IN, BORNE, FOUND)
            or (what == BORNE and not turn.has_dice)
        ):
            continue
        turn.mark(character, mark, None)
        entry = rules_of(turn.state).entries(turn.state).get(key)
        if what == BORNE and entry and not any(entry.name in each.items for each in turn.state.cast()):
            _set_off(turn, character, entry, "on loss")


def _stow_overflow(turn: Turn, character: Character) -> None:
    passives, room = IcrpgPassives(turn.state, character), EQUIPPED_SLOTS
    for item in character.items if not character.is_npc else ():
        size = 0 if is_stowed(character, item) else slots_of(passives, item)
        if size > room:
            turn.mark(character, mark_of(STOWED, item), True)
            turn.narrate(f"{character.name} has no equipped slot free, so {item} is only carried.", character)
        else:
            room -= size
