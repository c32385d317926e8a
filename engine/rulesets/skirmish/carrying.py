"""Carrying slots, which Strength sets."""

from engine.play.telling import signed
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


def carrying(character: Character) -> Budget:
    strength = character.stats["strength"]
    sizes = [good_called(name).size for name, count in character.items.items() for _ in range(count)]
    load = sorted((size for size in sizes if size != "None"), key=SIZES.index, reverse=True)
    fits = any(
        len(load) <= len(slots)
        and all(SIZES.index(size) <= SIZES.index(slot) for size, slot in zip(load, slots, strict=False))
        for slots in slots_at(strength)
    )
    held, room = " + ".join(load) or "nothing", describe_slots(strength)
    problem = f"Strength {signed(strength)} carries {room}. You have picked {held}, which does not fit."
    return Budget("Carrying", f"{held}, in {room}", "" if fits else problem)
