"""Replaces one name with another in text, and in every string of an event or a state."""

import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import Struct

from engine.events import log
from engine.names import name_key
from engine.refusal import Refusal

S = TypeVar("S", bound=Struct)
# A struct's field, as in "Character.items".
Field = str

OF_THE_RULES = "The rules themselves use that word, so it cannot be erased. Rename the thing instead."
# The rules look most names up by `name_key`. These fields hold a name as it is shown.
_SHOWN_AS_SPELT = frozenset(
    {
        *(
            f"{each}.name"
            for each in ("Character", "Room", "Scene", "Timer", "TimerEnded", "Condition", "Trait")
        ),
        *(f"{each}.name" for each in ("Entry", "ItemsChanged", "ChangeItems", "HandOver", "Spawn")),
        *("RoomEntry.name", "RoomEntry.plain", "CharacterEntry.name", "CharacterEntry.items"),
        *("Character.items", "Character.marks", "Character.details", "MarkSet.value", "Move.arguments"),
        *(
            "RoomSecrets.true_name",
            "Derived.stance",
            "DetailSet.text",
            "Renamed.new",
            "PreparedRenamed.old",
            "PreparedRenamed.new",
            "CharacterNamed.name",
            "Rolled.purpose",
            "RollSeen.purpose",
        ),
        *(
            "Narrated.text",
            "Blow.weapon",
            "Blow.armour",
            "Entry.wording",
            "Skipped.reason",
            "StepBegun.words",
        ),
        *("Usage.name", "Usage.wording", "Concluded.entry"),
        *("StashChanged.name", "StashChanged.marks", "Stash.marks", "PageSet.title"),
        *("State.title", "CampaignStarted.title", "CampaignChanged.title", "Thread.title"),
        *("Listing.game", "Listing.blurb", "Listing.content_notes"),
    }
)
_SETTINGS = frozenset({"ruleset", "options", "phrases", "pack", "switched_off"})
# These hold squares and ground, which stay as they are though someone is called R2.
_OF_A_GRID = frozenset(
    {
        *("Character.at", "CharacterEntry.at", "Stepped.path", "Stepped.how", "PlaceToken.square"),
        *("GridSet.grid", "RoomEntry.grid", "State.charts", "Screen.grids", "Screen.remembered_ground"),
        *("ChartSet.key", "ChartSet.chart", "ChartLost.key", "SquaresSeen.key", "SquaresSeen.runs"),
        "GroundRemembered.ground",
    }
)
# These name the story's phrases.
_OF_THE_STORY = frozenset({"Usage.deed", "Usage.manner", "Usage.outcome"})
_NEVER_NAMES = _OF_A_GRID | _OF_THE_STORY
_ANY_SPELLING = {" ": r"\s+", "'": "['‘’]", '"': '["“”]', "-": "[-–—]"}


class Replacement:
    """Replaces a name, as whole words in any letter case. A lower-case key stays in lower case."""

    def __init__(self, old: str, new: str, *, also: Iterable[str] = (), sparing: Iterable[str] = ()) -> None:
        """`also` has other spellings of `old`. `sparing` has phrases to leave alone, though they hold it."""
        self.old, self.new, self.sparing = old, new, tuple(sparing)
        self._is_spelt_as_a_key = old == name_key(old)
        spellings = {old, *also}
        self._name = re.compile(_any_of(spellings), re.I)
        keys = set(map(name_key, spellings))
        spared = [each for each in self.sparing if self.is_in(each) and name_key(each) not in keys]
        self._pattern = re.compile(f"(?P<spared>{_any_of(spared)})|{self._name.pattern}", re.I)

    def is_in(self, text: str) -> bool:
        return bool(self._name.search(text))

    def in_text(self, text: str, *, as_spelt: bool = True) -> str:
        def replaced(found: re.Match[str]) -> str:
            if found["spared"]:
                return found[0]
            # A mark such as "rounds in NAME" spells an item as its sheet does.
            is_shown = as_spelt or text.endswith((" in ", " on "), 0, found.start())
            is_key = found[0] == name_key(found[0]) and not (is_shown and self._is_spelt_as_a_key)
            return name_key(self.new) if is_key else self.new

        return self._pattern.sub(replaced, text)

    def in_json(self, plain: Any) -> Any:
        """Replaces the name in the values of JSON whose shape is not known. Keys are left alone."""
        if isinstance(plain, dict):
            return {key: self.in_json(each) for key, each in plain.items()}
        if isinstance(plain, list):
            return [self.in_json(each) for each in plain]
        return self.in_text(plain, as_spelt=False) if isinstance(plain, str) else plain

    def in_struct(self, value: S, only: Collection[Field] | None = None) -> S:
        """Replaces the name throughout a struct, or with `only`, in those fields and all that they hold."""
        plain = log.to_plain(value)
        changed = self.in_stored(value, plain, only)
        try:
            return value if changed == plain else log.from_plain(changed, type(value))
        except msgspec.ValidationError:
            raise Refusal(OF_THE_RULES) from None

    def in_stored(
        self, value: Any, plain: Any, only: Collection[Field] | None = None, field: Field = ""
    ) -> Any:
        """Replaces the name in `plain`, the JSON of `value`. `value` tells names from tags."""
        if field in _NEVER_NAMES:
            return plain
        if isinstance(value, Struct):
            changed = dict(plain)
            for key, name in _fields_of(type(value)):
                if key in plain and name not in _SETTINGS:
                    inner = f"{type(value).__name__}.{name}"
                    within = None if only and inner in only else only
                    changed[key] = self.in_stored(getattr(value, name), plain[key], within, inner)
            return changed
        if isinstance(value, dict):
            pairs = zip(value.items(), plain.items(), strict=True)
            changed = {
                self._key(key, stored_key, only, field): (
                    stored
                    if (field, key) == ("Move.arguments", "square")
                    else self.in_stored(each, stored, only, field)
                )
                for (key, each), (stored_key, stored) in pairs
            }
            if len(changed) < len(plain):
                raise Refusal(f"Two things would both be called {self.new}. Choose another name.")
            return changed
        if isinstance(value, tuple | list):
            return type(plain)(self.in_stored(*pair, only, field) for pair in zip(value, plain, strict=True))
        return self._string(value, field) if isinstance(value, str) and only is None else plain

    def _key(self, key: object, stored: str, only: Collection[Field] | None, field: Field) -> str:
        is_looked_at = isinstance(key, str) and only is None
        return (
            self.in_text(stored, as_spelt=field in ("Character.items", "Stash.items"))
            if is_looked_at
            else stored
        )

    def _string(self, text: str, field: Field) -> str:
        if field == "Roll.notation":
            return re.sub(r"@\w+", lambda stat: self.in_text(stat[0], as_spelt=False), text)
        if field == "Value.value" and text.startswith('{"entry":'):
            return log.encode(self.in_json(msgspec.json.decode(text)))
        return self.in_text(text, as_spelt=field in _SHOWN_AS_SPELT)


@cache
def _fields_of(kind: type[Struct]) -> tuple[tuple[str, str], ...]:
    return tuple(zip(kind.__struct_encode_fields__, kind.__struct_fields__, strict=True))


def _any_of(names: Iterable[str]) -> str:
    spellings = {spelling for each in names for spelling in (each, name_key(each)) if spelling}
    return "|".join(map(_whole, sorted(spellings, key=lambda each: (-len(each), each)))) or "(?!)"


def _whole(name: str) -> str:
    letters = "".join(_ANY_SPELLING.get(name_key(each) or " ") or re.escape(each) for each in name)
    if name.isdecimal():
        # Not an id in an address or a key, nor an amount.
        return rf"(?<![\w:/#+−-]){letters}(?![\w:/])"
    before = r"(?<!\w)" if _runs_on(name[0]) else ""
    after = r"(?!\w)" if _runs_on(name[-1]) else ""
    return before + letters + after


def _runs_on(letter: str) -> bool:
    """Whether a letter beside this one would make another word. Chinese and Japanese have no spaces."""
    return bool(re.match(r"\w", letter)) and unicodedata.east_asian_width(letter) != "W"
