"""The ten genotypes: each is a template of attributes, skills, gear and credits."""

import tomllib
from pathlib import Path

import msgspec
from msgspec import Struct

from engine.mechanics.amounts import read_figures
from engine.rulesets.forge.skills import ATTRIBUTES, POWERS, skills_of
from engine.world.character import Character

GENOTYPE, CLOTHES = "genotype", "clothes"
OUTFITS = ("shirt and trousers", "skirt or dress")


class Genotype(Struct, frozen=True, forbid_unknown_fields=True):
    text: str
    history: str
    attributes: tuple[int, ...]
    skills: str
    # So many d10, times so much.
    credits: tuple[int, int]
    kit: tuple[str, ...]
    ages: tuple[int, ...]
    male: tuple[int, int]
    female: tuple[int, int]
    misprint: str = ""

    @property
    def levels(self) -> dict[str, int]:
        return read_figures(self.skills)

    @property
    def stats(self) -> dict[str, int]:
        return dict(zip(ATTRIBUTES, self.attributes, strict=True)) | self.levels

    @property
    def family(self) -> str:
        return next(each for each in self.levels if each in POWERS)

    def kit_of(self, character: Character) -> list[str]:
        side = -1 if character.details.get(CLOTHES) == OUTFITS[1] else 0
        return list(filter(None, (each.split("|")[side].strip() for each in self.kit)))


GENOTYPES = msgspec.convert(
    tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8")), dict[str, Genotype]
)


def genotype_of(character: Character) -> Genotype | None:
    return GENOTYPES.get(character.details.get(GENOTYPE, ""))


def family_of(character: Character) -> str | None:
    """The family of powers open to it. Without a genotype, that is whichever the GM gave it."""
    genotype = genotype_of(character)
    return genotype.family if genotype else next((s.broad for s in skills_of(character) if s.is_power), None)
