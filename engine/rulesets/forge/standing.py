"""What an icon's powers and gear are doing for it just now."""

from collections.abc import Iterable

from msgspec import Struct

from engine.consequence import Amount
from engine.effects.passives import Passives
from engine.effects.rules import rules_of
from engine.effects.situation import Situation
from engine.effects.standing import Standing
from engine.names import name_key
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

USING = "using "


class Boon(Struct, frozen=True):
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


def standing(state: State, character: Character, verb: str, tags: Iterable[str] = ()) -> list[Boon]:
    return _boons(Passives(state, character).amounts(verb, Situation(character, tags=frozenset(tags))))


def of_entry(state: State, character: Character, entry: Entry, verb: str) -> list[Boon]:
    """Its lasting effects, whether or not it is in use."""
    lasting = (Standing(each, entry, character, True) for each in entry.lasting if each.verb == verb)
    return _boons(Passives(state, character).worked_out(lasting))


def _boons(found: Iterable[tuple[Standing, Amount]]) -> list[Boon]:
    return [Boon(each.entry, n if isinstance(n, int) else 0, each.rule.words) for each, n in found]
