"""The figures on a sheet, each under a key that stays the same, and how two sheets differ."""

from collections.abc import Callable, Iterator, Mapping
from operator import attrgetter
from typing import Any

from msgspec import Struct

from engine.english import number_text
from engine.play.telling import describe_condition
from engine.sheet import write_trait
from engine.world.character import Character


class Difference(Struct, frozen=True):
    """`figure` is a kind and a name, such as `meter:health`. A side is empty where the sheet lacked it."""

    figure: str
    before: str
    after: str

    @property
    def kind(self) -> str:
        return self.figure.partition(":")[0]


# For each kind of figure: where a sheet keeps them, and how one reads.
_KINDS: dict[str, tuple[Callable[[Character], Mapping[str, Any]], Callable[[Any], str]]] = {
    "meter": (attrgetter("meters"), lambda meter: f"{meter.value:,}/{meter.maximum:,}"),
    "stat": (attrgetter("stats"), number_text),
    "derived": (attrgetter("derived.figures"), number_text),
    "stance": (attrgetter("derived.stance"), str),
    "condition": (attrgetter("conditions"), describe_condition),
    "item": (attrgetter("items"), number_text),
    "money": (lambda sheet: {"money": sheet.money}, number_text),
    "trait": (attrgetter("traits"), write_trait),
    "detail": (attrgetter("details"), str),
}
KINDS = tuple(_KINDS)


def figures_of(sheet: Character) -> dict[str, str]:
    return {
        f"{kind}:{name}": text(value)
        for kind, (kept, text) in _KINDS.items()
        for name, value in kept(sheet).items()
    }


def differences(before: Character, after: Character) -> Iterator[Difference]:
    for kind, (kept, text) in _KINDS.items():
        old, new = kept(before), kept(after)
        if old is new:
            continue
        for name in {**old, **new}:
            if old.get(name) != new.get(name):
                was, now = (text(each[name]) if name in each else "" for each in (old, new))
                if was != now:
                    yield Difference(f"{kind}:{name}", was, now)
