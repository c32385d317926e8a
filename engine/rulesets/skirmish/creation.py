"""Making a character: six stats, the skills, and the shop."""

from engine.rulesets.skirmish import house_rules as house
from engine.rulesets.skirmish.carrying import carrying
from engine.rulesets.skirmish.checks import label
from engine.rulesets.skirmish.goods import CATALOGUE, Armour, Charge, Good, Grenade, Gun, MeleeWeapon, Ranged
from engine.rulesets.skirmish.ranges import RANGES
from engine.sheet import Allotment, PointBuy, Shop, Stat, Ware

MONY = 6


def _stats(**helps: str) -> tuple[Stat, ...]:
    return tuple(Stat(name, label(name), text) for name, text in helps.items())


STATS = Allotment(
    "Stats",
    house.POOLS.mark("Place +3, +1, +1, +0, +0 and −2, one on each. A pool is 10 plus its stat."),
    _stats(
        vitality="Adds to Health",
        endurance="Adds to Stamina",
        bravery="Adds to Resolve",
        intuition="Adds to Lucidity, and finds what is hidden",
        strength=house.SIZES.mark("Some melee damage, and what you carry"),
        luck="Keeps shrapnel off your head",
    ),
    (3, 1, 1, 0, 0, -2),
)
SKILLS = PointBuy(
    "Skills",
    "Each starts at −1. You may add narrow ones of your own.",
    _stats(
        marksmanship="Guns and throws beyond close range",
        cqc="Melee, and guns and throws at close range",
        control="Recoil and parries",
        agility=house.ORDER.mark("Initiative"),
        stealth="Sneaking",
        persuasion="Talking people round",
        medical="First aid",
        technology="Charges and devices",
    ),
    points=15,
    prices={-1: 0, 0: 1, 1: 2, 2: 4, 3: 7, 4: 11},
    own=15,
)
BASE_STATS = {each.name: 0 for each in STATS.stats} | {each.name: SKILLS.free_value for each in SKILLS.stats}


def _figures(good: Good) -> str:
    parts: list[str] = [] if good.size == "None" else [good.size]
    if isinstance(good, Ranged) and good.close:
        parts.append(
            "beat " + ", ".join(f"{good.accuracy(each)} {each}" for each in RANGES if good.accuracy(each))
        )
    match good:
        case Gun():
            parts += [f"damage {good.damage}", f"semi ×{good.semi_shots}"]
            parts += ([f"burst {good.auto_damage}"] if good.auto_shots else []) + [f"holds {good.capacity}"]
        case MeleeWeapon():
            parts += [f"beat {good.melee}", f"damage {'/'.join(map(str, good.damage))}"]
            parts += ([f"parry {good.parry}"] if good.parry else []) + [f"flurry ×{good.flurry_max}"]
        case Grenade() | Charge() if good.damage:
            parts.append(f"damage {good.damage}")
        case Armour():
            parts.append(f"stops {good.protection}")
    return " · ".join(parts)


SHOP = Shop(
    "Shop",
    "Mony is the game's currency, and you keep what you do not spend. To hit, 3d6 plus your skill must beat "
    "the weapon's number for the range, so lower is better. "
    + house.TIES.mark("A tie fails.")
    + " Of the weapons that you pick, the highest in this list starts in hand.",
    tuple(
        Ware(
            good.name,
            good.price,
            good.category,
            _figures(good),
            good.description,
            MONY // good.price if isinstance(good, Grenade | Charge) else 1,
        )
        for good in CATALOGUE.values()
    ),
    MONY,
    "Mony",
    keeps_change=True,
    slots=carrying,
)
