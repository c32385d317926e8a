"""The catalogue of weapons, armour and gear, and the GM's own variations on it."""

import re
import tomllib
from functools import lru_cache
from importlib.resources import files
from typing import Any, Literal, TypeVar

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from engine.names import did_you_mean, figure_key, matching, name_key, tidy_name
from engine.refusal import Refusal
from engine.world.character import Character
from engine.world.limits import within
from engine.world.room import Range

Size = Literal["None", "Sidearm", "Light", "Medium", "Large", "Very Large"]
SIZES: tuple[Size, ...] = ("None", "Sidearm", "Light", "Medium", "Large", "Very Large")
MAX_OWN_FIGURE = 200
_OWN = re.compile(r"(?P<name>.+?) ?\((?P<like>[^,()]+)(?P<figures>(?:,[^,()]+)*)\)")


class Good(Struct, frozen=True, kw_only=True, tag_field="kind", forbid_unknown_fields=True):
    name: str
    short: str = ""
    category: str = ""
    description: str = ""
    price: int = 0
    size: Size = "None"

    @property
    def label(self) -> str:
        return self.short or self.name


class Ranged(Good, frozen=True, kw_only=True):
    """Each range has its number to beat, or 0 if the weapon does not reach."""

    close: int = 0
    medium: int = 0
    long: int = 0
    extreme: int = 0

    def accuracy(self, distance: Range) -> int:
        by_range = {"close": self.close, "medium": self.medium, "long": self.long, "extreme": self.extreme}
        return by_range[distance]


class Gun(Ranged, frozen=True, kw_only=True, tag="gun"):
    move_penalty: int
    point_penalty: int | None = None
    damage: int
    semi_stability: int
    semi_shots: int
    auto_stability: int = 0
    auto_damage: int = 0
    auto_shots: int = 0
    capacity: int
    # Rounds loaded in a turn, where that is not all of them.
    reloads: int = 0
    launches: bool = False


class MeleeWeapon(Good, frozen=True, kw_only=True, tag="melee"):
    """`damage` is one figure, or one for each band of the Strength roll."""

    melee: int
    point_penalty: int | None = None
    damage: tuple[int, ...]
    surprise_damage: int = 0
    shocks: bool = False
    parry: int = 0
    flurry_max: int
    flurry_cost: int


class Grenade(Ranged, frozen=True, kw_only=True, tag="grenade"):
    effect: Literal["frag", "explosive", "flash", "smoke"]
    damage: int = 0
    unlucky_damage: int = 0


class Charge(Good, frozen=True, kw_only=True, tag="charge"):
    damage: int = 0


class Armour(Good, frozen=True, kw_only=True, tag="armour"):
    protection: int
    body: bool = False
    head: bool = False


class Gear(Good, frozen=True, kw_only=True, tag="gear"):
    pass


Weapon = Gun | MeleeWeapon
Kind = TypeVar("Kind", bound=Good)

CATALOGUE: dict[str, Good] = {
    good.name: good
    for good in msgspec.convert(
        tomllib.loads(files(__package__).joinpath("goods.toml").read_text("utf-8"))["goods"],
        list[Gun | MeleeWeapon | Grenade | Charge | Armour | Gear],
    )
}
GAS_MASK, SUPPRESSOR, RADIO = "Gas Mask", "Suppressor", "Radio"


def carried(character: Character, kind: type[Kind]) -> list[Kind]:
    return [good for name in character.items if isinstance(good := good_called(name), kind)]


def weapons(character: Character) -> list[Weapon]:
    return [good for name in character.items if isinstance(good := good_called(name), Weapon)]


@lru_cache(maxsize=1024)
def good_called(name: str) -> Good:
    """By its name on a sheet. Anything that the rules do not know is plain gear."""
    try:
        return CATALOGUE.get(name) or _own_good(name) or Gear(name=name)
    except Refusal:
        return Gear(name=name)


def proper_name(typed: str, *, strict: bool) -> str:
    """A good's name in full. Unless `strict`, a name that is none of theirs is kept, as plain gear."""
    name = tidy_name(typed, "item's name")
    if own := _own_good(name):
        return own.name
    if strict or _candidates(name, anywhere=False):
        return _listed(name).name
    return name


def _candidates(typed: str, *, anywhere: bool) -> list[str]:
    bare = {name: name.replace('"', "") for name in CATALOGUE}
    key = name_key(typed).replace('"', "").replace("armour", "armor")
    return matching(key, bare) or [name for name in bare if anywhere and key in name_key(bare[name])]


def _listed(typed: str) -> Good:
    found = _candidates(typed, anywhere=True)
    if len(found) > 1:
        raise Refusal(f"“{typed}” could be {' or '.join(found[:5])}. Say which.")
    if not found:
        hint = did_you_mean(typed, (name for good in CATALOGUE.values() for name in (good.label, good.name)))
        raise Refusal(
            f"There is no item “{typed}”.{hint} A thing of your own is written like “Keycard (gear)”."
        )
    return CATALOGUE[found[0]]


def _own_good(name: str) -> Good | None:
    """`Rail Rifle (N3, extreme 12, damage 9)` is an N3 with those figures changed."""
    own = _OWN.fullmatch(name)
    if own is None:
        return None
    if name_key(own["like"]) == "gear":
        return Gear(name=own["name"])
    if not own["figures"] and not _candidates(own["like"], anywhere=False):
        return None
    like = _listed(own["like"])
    changes = dict(_figure(like, each.strip()) for each in own["figures"].split(",")[1:])
    return replace(like, name=name, short=own["name"], **changes)


def _figure(like: Good, typed: str) -> tuple[str, Any]:
    known = [
        field
        for field in like.__struct_fields__
        if field != "price" and type(getattr(like, field)) in (int, tuple, type(None))
    ]
    label, _, number = typed.rpartition(" ")
    field = figure_key(label)
    if field not in known or not re.fullmatch(r"[0-9]{1,9}", number):
        choices = ", ".join(each.replace("_", " ") for each in known) or "none"
        raise Refusal(
            f"“{typed}” should be a figure and a number, like “damage 9”. The {like.label} has: {choices}."
        )
    value = within(int(number), f"The {label}", int(field == "capacity"), MAX_OWN_FIGURE)
    return field, (value,) if isinstance(getattr(like, field), tuple) else value
