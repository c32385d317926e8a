"""What works for a character: life form, abilities and equipped loot, and the count that each keeps."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from engine.consequence import USER, Special, every
from engine.effects.remembering import once_a_sheet
from engine.effects.rules import rules_of
from engine.names import name_key
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Cost, Entry
from engine.world.state import State

LIFE_FORM, TYPE, MOTIVE = "life_form", "type", "motive"
STOWED, STORED, EMPTY, FITTED, WRITTEN_IN = "stowed", "stored", "empty", "fitted", "written in"
# The mark of tuned gear, and that of a tuned machine which is a character.
TUNED, IS_TUNED = "tuned", "is tuned"
# An item that holds one casting of a spell is named with one of these, then the spell.
GLYPH = "Glyph of"
VESSELS = ("Enchanted", "Stone of", GLYPH)
# The mark of loot that was just found, and the tag of loot that is made and so never found.
FOUND, MADE = "found", "made"
HARMFUL = "harmful"
# Tags of an entry that needs no target but takes one; and whose target may be dead, wrecked or elsewhere.
MAY_TARGET, ANY_TARGET = "may target", "any target"


def mark_of(what: str, entry: Entry | str) -> str:
    return f"{what}:{name_key(entry if isinstance(entry, str) else entry.name)}"


def entry_named(state: State, name: str) -> Entry | None:
    entries, key = rules_of(state).entries(state), name_key(name)
    if key in entries:
        return entries[key]
    for vessel in map(str.lower, VESSELS):
        spell = entries.get(key.removeprefix(f"{vessel} "))
        if spell and spell.use and spell.kind == "spell":
            use = replace(spell.use, roll="", costs=(*spell.use.costs, Cost(name)))
            return replace(
                spell, name=name, kind="item", use=use, tags=tuple(sorted({MADE, *tags_of(spell)}))
            )
    return None


def tags_of(entry: Entry) -> set[str]:
    """Of anything done with the entry. A spell is an INT spell or a WIS spell by what it rolls."""
    tags = {*entry.tags, f"by {name_key(entry.name)}"}
    if entry.kind == "spell":
        rolled = entry.use.roll.split() if entry.use else []
        tags |= {"spell", *(f"{stat} spell" for stat in ("int", "wis") if stat in rolled)}
    return tags


def use_tags(entry: Entry) -> set[str]:
    """Of using or casting the entry. It is harmful if it does damage to others, at once or in time."""
    at_others = (each for each in every(entry.use.success if entry.use else ()) if each.on != USER)
    effects = (*at_others, *(each for each in every(entry.lasting) if each.on == USER))
    harms = any(isinstance(each, Special) and each.verb == "takes" for each in effects)
    return tags_of(entry) | set([HARMFUL] if harms else [])


def is_hostile(tags: Collection[str]) -> bool:
    return "attack" in tags or HARMFUL in tags


@once_a_sheet
def held(state: State, character: Character) -> list[Entry]:
    """Loot that is only carried does nothing, and nor does a spell whose book is gone."""
    marks, details = character.marks, character.details
    own = _entries(state, [details.get(LIFE_FORM, ""), details.get(MOTIVE, "")], ("life form",))
    own += _entries(state, character.traits, ("ability", "life form"))
    loot = _entries(state, character.items, ("item", "spell"))
    ready = [each for each in loot if mark_of(STOWED, each) not in marks]
    if any(rule.verb == "all equipped" for each in (*own, *ready) for rule in each.passives):
        ready = loot
    books = {None, *character.items}
    return own + [each for each in ready if marks.get(mark_of(WRITTEN_IN, each)) in books]


def may_hold(character: Character, key: str) -> bool:
    """Whether anything on the sheet is named for the entry, as a vessel is for its spell."""
    names = *character.details.values(), *character.traits, *character.items
    return any(name_key(name).endswith(key) for name in names)


def _entries(state: State, names: Iterable[str], kinds: tuple[str, ...]) -> list[Entry]:
    found = (entry_named(state, name) for name in names if name)
    return [each for each in found if each and each.kind in kinds]


def is_weapon(entry: Entry) -> bool:
    return "melee" in entry.tags or "ranged" in entry.tags


def does_effort(entry: Entry) -> bool:
    """Whether it is a weapon, or a tool that sets the die of effort."""
    return is_weapon(entry) or (entry.kind == "item" and any(each.verb == "die" for each in entry.passives))


def is_empty(character: Character, weapon: Entry) -> bool:
    return mark_of(EMPTY, weapon) in character.marks or uses_left(character, weapon) == 0


def stored(character: Character, entry: Entry) -> int:
    return int(character.marks.get(mark_of(STORED, entry), 0))


def store(turn: Turn, character: Character, entry: Entry, amount: int) -> None:
    turn.mark(character, mark_of(STORED, entry), amount or None)


def uses_left(character: Character, entry: Entry) -> int | None:
    """An entry with the figure `uses` stores how many have been spent."""
    return max(entry.figures["uses"] - stored(character, entry), 0) if "uses" in entry.figures else None


def spend_use(turn: Turn, character: Character, entry: Entry) -> None:
    if "uses" in entry.figures:
        store(turn, character, entry, stored(turn.sheet(character), entry) + 1)


def fittings(state: State, character: Character, entry: Entry) -> list[Entry]:
    """What an entry tagged like `fits ranged` can be attached to."""
    wanted = {tag.removeprefix("fits ") for tag in entry.tags if tag.startswith("fits ")}
    return [each for each in held(state, character) if wanted & tags_of(each)]


def fitted_to(state: State, character: Character, entry: Entry) -> str:
    """Until its owner says otherwise, it is on the first thing that it fits."""
    chosen = character.marks.get(mark_of(FITTED, entry))
    return str(chosen or next((each.name for each in fittings(state, character, entry)), ""))


def attach_fittings(turn: Turn, character: Character, weapon: Entry) -> None:
    """What was on this weapon only for being the first is there for good once the weapon is used."""
    for entry in held(turn.state, character):
        is_fitting = any(tag.startswith("fits ") for tag in entry.tags)
        if is_fitting and fitted_to(turn.state, character, entry) == weapon.name:
            turn.mark(character, mark_of(FITTED, entry), weapon.name)


def is_in_service(character: Character, fitting: Entry) -> bool:
    """Whether it is attached to something that its owner still has, and that is not empty."""
    gear = str(character.marks.get(mark_of(FITTED, fitting), ""))
    return gear in character.items and mark_of(EMPTY, gear) not in character.marks


def pass_on(turn: Turn, giver: Character, taker: Character, item: str) -> None:
    """Gear changes hands as it is: empty, tuned, charged or partly used. Spares are fresh, and go first."""
    for mark in (mark_of(what, item) for what in (EMPTY, TUNED, STORED)):
        if item not in taker.items:
            turn.mark(taker, mark, giver.marks.get(mark))
        turn.mark(giver, mark, None)
