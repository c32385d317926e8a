"""What an icon carries: its weapons and armour, the GM's own, and how they wear."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from msgspec import Struct

from engine.consequence import ChangeItems
from engine.effects.rules import rules_of
from engine.names import did_you_mean, matching, name_key, tidy_name
from engine.reading.entries import read_catalogue
from engine.refusal import Refusal
from engine.rulesets.forge.scales import PARTS, TORSO
from engine.rulesets.forge.skills import Skill, listed, skill_named
from engine.rulesets.forge.standing import standing
from engine.turn import Turn
from engine.world.character import Character
from engine.world.entry import Entry
from engine.world.state import State

MULTIPLIER, DURABILITY, TRAUMA, CEILING = "multiplier", "durability", "trauma", "max"
FIST, KICK = "fist", "kick"
LIMBS = (FIST, KICK, "claws", "fangs", "blade")
# A weapon with one of these tags is used with the Broad tier alone.
FIREARM, MISSILE, IMPROVISED = _ODD = "firearm", "missile", "improvised"
AREAS = tuple(dict.fromkeys(area for _, area in PARTS.values()))[:-1]
USUAL_TRAUMA = 100
RUINED = "is ruined"
_IN_HAND = "in hand"
_OWN_FIGURES = {"x": MULTIPLIER, "armor": DURABILITY, "armour": DURABILITY} | {
    each: each for each in (MULTIPLIER, DURABILITY, TRAUMA, CEILING)
}


class Weapon(Struct, frozen=True):
    """A thing or a limb."""

    name: str
    multiplier: int
    skill: Skill
    ceiling: int | None = None
    is_missile: bool = False

    @property
    def is_held(self) -> bool:
        return self.name not in LIMBS

    def __str__(self) -> str:
        return f"{short_name(self.name)} ×{self.multiplier}"


@cache
def catalogue() -> Mapping[str, Entry]:
    return read_catalogue("forge", Path(__file__).with_suffix(".toml"))


def proper_name(typed: str, *, strict: bool) -> str:
    """Unless `strict`, a name that is not listed is kept, as plain gear."""
    name, listed = tidy_name(typed, "item's name"), {each.name: each.name for each in catalogue().values()}
    if _own_entry(name):
        return name
    squashed = [each for each in listed if _squashed(each) == _squashed(name)]
    found = squashed or matching(name, listed)
    if len(found) > 1:
        raise Refusal(f"“{name}” could be {' or '.join(found[:5])}. Say which.")
    if strict and not found:
        raise Refusal(
            f"There is no item “{name}”.{did_you_mean(name, listed)} A thing of your own is written like "
            "“Pistol (firearm x6)”, “Vest (armour 12)” or “Keycard (gear)”."
        )
    return found[0] if found else name


def short_name(item: str) -> str:
    return item.partition(" (")[0]


def carried(state: State, character: Character) -> Iterator[tuple[str, Entry]]:
    """Each item that has figures."""
    entries = rules_of(state).entries(state)
    for item in character.items:
        entry = entries.get(name_key(item)) or _own_entry(item)
        if entry:
            yield item, entry


def trauma_left(character: Character, item: str, entry: Entry) -> int:
    whole = entry.figures.get(TRAUMA, USUAL_TRAUMA) + entry.figures.get("broken_trauma", 0)
    return max(whole - int(character.marks.get(_wear(item), 0)), 0)


def wear(turn: Turn, character: Character, item: str, amount: int) -> str:
    """A negative amount mends it. The answer says how it now stands."""
    entry = rules_of(turn.state).entries(turn.state).get(name_key(item)) or _own_entry(item) or Entry(item)
    worn = int(turn.sheet(character).marks.get(_wear(item), 0))
    amount = min(amount, trauma_left(turn.sheet(character), item, entry))
    turn.mark(character, _wear(item), max(worn + amount, 0) or None)
    left = trauma_left(turn.sheet(character), item, entry)
    if not left:
        # It is thrown away, so that a spare or a new one starts whole.
        turn.mark(character, _wear(item), None)
        turn.do(ChangeItems(character.id, item, -1))
    return f"has {left} Trauma left" if left else RUINED


def pass_on_wear(turn: Turn, giver: Character, taker: Character, item: str, count: int) -> None:
    """Spares are whole, and go first."""
    if count == giver.items[item]:
        turn.mark(taker, _wear(item), max(int(e.marks.get(_wear(item), 0)) for e in (giver, taker)) or None)


def forget_what_is_gone(turn: Turn, character: Character) -> None:
    kept = set(map(_wear, character.items))
    for mark in character.marks:
        if mark.startswith(_wear("")) and mark not in kept:
            turn.mark(character, mark, None)


def armour(state: State, character: Character, area: str | None = None) -> list[tuple[str, Entry]]:
    """Outer pieces first: the more that one covers, the further out it is."""
    pieces = [(item, entry) for item, entry in carried(state, character) if entry.figures.get(DURABILITY)]
    covering = [each for each in pieces if area is None or area in _areas(each[1])]
    return sorted(covering, key=lambda each: -len(_areas(each[1])))


def weapons(state: State, character: Character) -> dict[str, Weapon]:
    """Things that can be held just now, then limbs that a power gives, then the fist and the foot."""
    things = list(carried(state, character))
    found = (
        []
        if standing(state, character, "holds nothing")
        else [_held(character, item, entry) for item, entry in things if entry.figures.get(MULTIPLIER)]
    )
    limbs = {word: max(each.amount, 1) for each in standing(state, character, "limb") for word in each.words}
    limbs[FIST] = 1 + any("hands" in entry.tags or "glove" in item.lower() for item, entry in things)
    limbs[KICK] = 1 + any("feet" in entry.tags for _, entry in things)
    found += [Weapon(limb, times, _skill_with(character, limb, "unarmed")) for limb, times in limbs.items()]
    return {each.name: each for each in found}


def ready(state: State, character: Character) -> Weapon:
    """What is in hand, which starts as the first weapon carried; or else the first limb."""
    found = weapons(state, character)
    in_hand = character.marks.get(_IN_HAND)
    if in_hand in found and found[str(in_hand)].is_held:
        return found[str(in_hand)]
    return next(each for each in found.values() if in_hand != "" or not each.is_held)


def take_up(turn: Turn, character: Character, weapon: Weapon | None) -> None:
    """None, or a fist, empties the hand."""
    if weapon is None or weapon.name == FIST or weapon.is_held:
        turn.mark(character, _IN_HAND, weapon.name if weapon and weapon.is_held else "")


def _held(character: Character, item: str, entry: Entry) -> Weapon:
    is_broken = trauma_left(character, item, entry) <= entry.figures.get("broken_trauma", 0)
    multiplier = entry.figures["broken_multiplier" if is_broken else MULTIPLIER]
    skill = _skill_with(character, item, "melee") if set(_ODD).isdisjoint(entry.tags) else listed("combat")
    is_missile = FIREARM in entry.tags or MISSILE in entry.tags
    return Weapon(item, multiplier, skill, entry.figures.get(CEILING), is_missile)


def _skill_with(character: Character, weapon: str, narrowed: str) -> Skill:
    """A Specific tier counts if the weapon's name has it: `Melee: Knife` for any knife."""
    for stat in character.stats:
        if stat.startswith(f"{narrowed}_") and (skill := skill_named(stat)):
            specific = stat.removeprefix(f"{narrowed}_").replace("_", " ").removesuffix("s")
            if specific in name_key(weapon):
                return skill
    return listed(narrowed)


def _areas(entry: Entry) -> list[str]:
    return [each for each in entry.tags if each in AREAS] or [TORSO]


def _wear(item: str) -> str:
    return f"wear on {item}"


def _squashed(name: str) -> str:
    return re.sub(r"[- ]", "", name_key(name))


@lru_cache(maxsize=512)
def _own_entry(name: str) -> Entry | None:
    """`Pistol (firearm x6, max 40)`, `Vest (armour 12, trauma 80, torso, arms)` or `Keycard (gear)`."""
    said = re.fullmatch(r".+ \((.+)\)", name_key(name).replace("×", "x"))
    terms = re.findall(r"([a-z]+|[^ ,]+)(?: ?([0-9]{1,6})\b)?", said[1]) if said else []
    figures = {_OWN_FIGURES[word]: int(number) for word, number in terms if number and word in _OWN_FIGURES}
    tags = tuple(word for word, number in terms if not number and word in (*_ODD, "gear", *AREAS))
    return (
        Entry(name, "item", tags=tags, figures=figures)
        if terms and len(figures) + len(tags) == len(terms)
        else None
    )
