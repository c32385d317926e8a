"""The tables of goods in docs/rulesets/skirmish.md. Run this module to print them."""

from engine.rulesets.skirmish.goods import CATALOGUE, Armour, Charge, Gear, Grenade, Gun, MeleeWeapon

COLUMNS = {
    "Guns": (
        Gun,
        "size close medium long move_penalty point_penalty damage semi_stability "
        "semi_shots auto_stability auto_damage auto_shots capacity",
    ),
    "Melee weapons": (
        MeleeWeapon,
        "size melee point_penalty damage parry flurry_max flurry_cost description",
    ),
    "Grenades": (Grenade, "close medium damage description"),
    "Armour": (Armour, "protection description"),
    "Charges and gear": (Charge | Gear, "size description"),
}


def cell(good, field):
    value = getattr(good, field)
    if isinstance(value, tuple):
        return " / ".join(map(str, value))
    return str(value) if value or field in ("price", "move_penalty") else "–"


def tables():
    lines = []
    for title, (kind, columns) in COLUMNS.items():
        fields = ["name", "price", *columns.split()]
        rows = [
            [cell(good, field) for field in fields] for good in CATALOGUE.values() if isinstance(good, kind)
        ]
        head = [field.replace("_", " ").capitalize() for field in fields]
        lines += [
            f"### {title}",
            "",
            *(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *rows)),
            "",
        ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(tables())
