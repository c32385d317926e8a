"""The description tables: the oldest of each generation, and the weight that goes with a height."""

import re
from collections.abc import Iterator
from fractions import Fraction

from engine.names import name_key
from engine.rulesets.forge.genotypes import GENOTYPE, Genotype
from engine.sheet import Budget, SheetField
from engine.world.character import Character

GENERATIONS = ("1st", "2nd", "3rd", "4th", "5th", "6th")
POUNDS_AN_INCH = {"male": Fraction(13, 2), "female": Fraction(5)}
FIELDS = (
    SheetField("generation", "text", "Generation", choices=GENERATIONS),
    SheetField("age", "text", "Age", "In years."),
    SheetField("build", "text", "Build", "Which table of weights.", choices=tuple(POUNDS_AN_INCH)),
    SheetField("height", "text", "Height", "Like 5'9 or 175 cm."),
    SheetField("weight", "text", "Weight", "Empty for the table's."),
    SheetField("background", "text", "Background", "Family, home and work, in a line.", is_wide=True),
    SheetField("history", "text", "History", "What brought them to New Aurora, in a line.", is_wide=True),
    SheetField("ambition", "text", "Ambition", "Who they want to be, in a line.", is_wide=True),
)
THIS_YEAR = 2100
_INCHES = range(24, 121)


def tables(genotype: Genotype) -> Iterator[tuple[str, str]]:
    ages = [f"{age} in the {each}" for each, age in zip(GENERATIONS, genotype.ages, strict=False) if age]
    yield "Oldest", f"{', '.join(ages)} generation"
    for build, rate in POUNDS_AN_INCH.items():
        inches, pounds = getattr(genotype, build)
        yield (
            build.title(),
            f"{_height(inches)}, {_weight(pounds)}, and {float(rate):g} lb for an inch more or less",
        )


def budgets(character: Character, genotype: Genotype) -> Iterator[Budget]:
    if problem := _wrong_age(character, genotype):
        yield Budget("Age", "not possible", problem)
    elif "age" in character.details:
        yield Budget("Born", str(THIS_YEAR - _age(character)))
    if "height" in character.details and _inches(character.details["height"]) not in _INCHES:
        yield Budget("Height", "unclear", "Give a height from 2 to 10 feet, like 5'9 or 175 cm.")
    elif weight := from_the_table(character, genotype).get("weight"):
        yield Budget("Weight", weight)


def from_the_table(character: Character, genotype: Genotype) -> dict[str, str]:
    """The height and weight that the sheet leaves blank."""
    build = character.details.get("build")
    if build not in POUNDS_AN_INCH:
        return {}
    usual, pounds = getattr(genotype, str(build))
    inches = _inches(character.details.get("height", "")) or usual
    weight = max(int(pounds + (inches - usual) * POUNDS_AN_INCH[str(build)]), inches // 2)
    worked_out = {"height": _height(inches), "weight": _weight(weight)}
    return {name: text for name, text in worked_out.items() if name not in character.details}


def _wrong_age(character: Character, genotype: Genotype) -> str:
    name, generation = character.details[GENOTYPE], character.details.get("generation")
    oldest = (
        dict(zip(GENERATIONS, genotype.ages, strict=False)).get(generation, 0)
        if generation
        else max(genotype.ages)
    )
    if not oldest:
        return f"No {name} of the {generation} generation is alive in {THIS_YEAR}."
    if not (age := _age(character)):
        return "Give the age as a number of years."
    whose = f"A {name} of the {generation} generation" if generation else f"A {name}"
    return f"{whose} is {oldest} at most." if age > oldest else ""


def _age(character: Character) -> int:
    """In years, or 0 if it cannot be read."""
    age = re.fullmatch(r"([0-9]{1,3})(?: years?(?: old)?)?", name_key(character.details.get("age", "1")))
    return int(age[1]) if age else 0


def _inches(typed: str) -> int | None:
    text = re.sub(r" |\(.*\)", "", name_key(typed.replace("′", "'").replace("″", '"')))
    if said := re.fullmatch(
        r"([0-9]{1,2})(?:'|ft\.?|feet|foot)(?:([0-9]{1,2})(?:\"|''|in\.?|inches)?)?", text
    ):
        return 12 * int(said[1]) + int(said[2] or 0)
    if said := re.fullmatch(r"([0-9])(?:(?:[.,]|m)([0-9]{1,2}))m?|([0-9]{2,3})cm", text):
        centimetres = int(said[3]) if said[3] else 100 * int(said[1]) + int(said[2].ljust(2, "0"))
        return round(centimetres / 2.54)
    return None


def _height(inches: int) -> str:
    return f"{inches // 12}′{inches % 12}″ ({round(inches * 2.54)} cm)"


def _weight(pounds: int) -> str:
    return f"{pounds} lb ({round(pounds * 0.454)} kg)"
