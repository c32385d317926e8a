"""What an icon's powers and gear are doing for it just now."""

from collections.abc import Iterable

from msgspec import Struct

from engine.consequence import Special
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.names import name_key
from engine.rulesets.forge.skills import level
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

USING = "using "


class Standing(Struct, frozen=True):
    entry: Entry
    amount: int
    words: tuple[str, ...]


def condition_of(entry: Entry) -> str:
    return USING + name_key(entry.name)


def noted(character: Character, entry: Entry, what: str) -> int:
    """A number kept while the power lasts, such as its "strength"."""
    return int(character.marks.get(note(entry, what), 0))


def note(entry: Entry, what: str) -> str:
    return f"{name_key(entry.name)} {what}"


def in_use(state: State, character: Character) -> list[Entry]:
    entries = rules_of(state).entries(state)
    keys = sorted(name.removeprefix(USING) for name in character.conditions)
    return [entries[key] for key in keys if key in entries]


def standing(state: State, character: Character, verb: str, tags: Iterable[str] = ()) -> list[Standing]:
    return among(state, character, in_force(state, character), verb, tags)


def in_force(state: State, character: Character) -> list[tuple[Entry, Special]]:
    """The passives of what it has, and the lasting effects of what it is using."""
    held = [(entry, each) for entry in rules_of(state).held(state, character) for each in entry.passives]
    return held + [(entry, each) for entry in in_use(state, character) for each in entry.lasting]


def of_entry(state: State, character: Character, entry: Entry, verb: str) -> list[Standing]:
    return among(state, character, [(entry, each) for each in entry.lasting], verb)


def among(
    state: State,
    character: Character,
    effects: Iterable[tuple[Entry, Special]],
    verb: str,
    tags: Iterable[str] = (),
) -> list[Standing]:
    found = []
    for entry, effect in effects:
        if effect.verb == verb:
            numbers = {
                "strength": noted(character, entry, "strength"),
                "level": level(character, name_key(entry.name)),
            }
            situation = Situation(character, None, frozenset(tags), numbers)
            if situation.holds(effect.when):
                amount = situation.settled(state, effect.amount or 0)
                found.append(Standing(entry, amount if isinstance(amount, int) else 0, effect.words))
    return found
