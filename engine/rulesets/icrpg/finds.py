"""Loot that a character has found, as against picked, made or had from a friend. It sets off `on find`."""

from engine.effects import triggers
from engine.events.sheet import ItemsChanged
from engine.names import name_key
from engine.rulesets.icrpg import belongings, holdings
from engine.rulesets.icrpg.holdings import FOUND, mark_of
from engine.rulesets.icrpg.in_force import IcrpgPassives
from engine.rulesets.icrpg.terms import HERO_COIN
from engine.turn import Turn
from engine.world.character import Character

ON_FIND = "on find"


def note(turn: Turn, character: Character) -> None:
    """Marks an item that was just gained. It is weighed in the next round, when there are dice to roll."""
    gain = turn.facts[-1].event if turn.facts else None
    if not (isinstance(gain, ItemsChanged) and gain.character == character.id and gain.amount > 0):
        return
    if belongings.is_settling(turn, character) or not IcrpgPassives(turn.state, character).waits_for(ON_FIND):
        return
    entry = holdings.entry_named(turn.state, gain.name)
    is_loot = entry is None or (entry.kind in ("item", "spell") and holdings.MADE not in entry.tags)
    if is_loot and gain.name != HERO_COIN:
        turn.mark(character, mark_of(FOUND, gain.name), True)


def follow(turn: Turn, character: Character) -> None:
    for name in character.items:
        if (mark := f"{FOUND}:{name_key(name)}") in character.marks:
            turn.mark(character, mark, None)
            entry = holdings.entry_named(turn.state, name)
            triggers.fire(turn, ON_FIND, character, tags=holdings.tags_of(entry) if entry else ())
