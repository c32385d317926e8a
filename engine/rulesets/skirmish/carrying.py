"""Carrying slots, which Strength sets."""

from collections.abc import Mapping, Sequence

from engine.english import signed
from engine.rulesets.skirmish.goods import SIZES, Size, good_called
from engine.sheet import Budget
from engine.world.character import Character

# From each Strength up, the sets of slots to choose between, largest slot first.
SLOTS: dict[int, tuple[tuple[Size, ...], ...]] = {
    -2: (("Light",),),
    0: (("Medium", "Sidearm"),),
    1: (("Medium", "Light"), ("Large", "Sidearm")),
    3: (("Medium", "Light", "Light"), ("Very Large", "Light")),
}


def slots_at(strength: int) -> tuple[tuple[Size, ...], ...]:
    return SLOTS[max((row for row in SLOTS if row <= strength), default=min(SLOTS))]


def describe_slots(strength: int) -> str:
    return ", or ".join(" + ".join(each) for each in slots_at(strength))


def load_of(items: Mapping[str, int]) -> list[Size]:
    """The size of each thing that takes a slot, largest first."""
    sizes = ((good_called(name).size, count) for name, count in items.items())
    load = (size for size, count in sizes if size != "None" for _ in range(count))
    return sorted(load, key=SIZES.index, reverse=True)


def fits(strength: int, load: Sequence[Size]) -> bool:
    return any(
        len(load) <= len(slots)
        and all(SIZES.index(size) <= SIZES.index(slot) for size, slot in zip(load, slots, strict=False))
        for slots in slots_at(strength)
    )


def carrying(character: Character) -> Budget:
    strength, load = character.stats["strength"], load_of(character.items)
    held, room = " + ".join(load) or "nothing", describe_slots(strength)
    problem = f"Strength {signed(strength)} carries {room}. You have picked {held}, which does not fit."
    return Budget("Carrying", f"{held}, in {room}", "" if fits(strength, load) else problem)
