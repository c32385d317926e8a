"""The ten attributes, and the three tiers of skill. A tier is a stat, which only those who hold it have."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct

from engine.dice.outcome import Modifier
from engine.names import name_key
from engine.world.character import Character

ATTRIBUTES = {
    f"{side[0]}{quality[0]}".lower(): f"{side} {quality}"
    for side in ("Physical", "Mental")
    for quality in ("Endurance", "Strength", "Potential", "Agility", "Mutation")
}
_INITIALS = frozenset({*ATTRIBUTES, "emt", "ip", "asl", "fsl"})
TOP_LEVEL = 25
SPEAK, POTLUCK = "speak", "potluck"


def _families(*lines: str) -> dict[str, dict[str, str]]:
    """By Broad skill, the attribute of it and of each Narrowed one."""
    tables = (dict(each.split() for each in line.split(", ")) for line in lines)
    return {next(iter(table)): table for table in tables}


COMMON = _families(
    "athletics pe, acrobatics pa, running pe",
    "combat pa, unarmed ps, melee pa",
    "communication ma, writing ma, speaking ma",
    "deception ma, acting ma, emotional ma",
    "engineering ms, computer ms, electronic ms",
    "etiquette ms, police ms, military ms, bushido ms",
    "language ms, speak_english ms",
    "medicine ms, doctor ms, emt ms",
    "perception ms, sight ms, sound ms",
    "subterfuge pa, stealth pa, hide pe",
)
POWERS = _families(
    "adapt pm, darksight pm, devolution pm",
    "enhance pm, chan pm, franken pm",
    "grok ms, grep ms, powercycle ms",
    "morph pm, fingerpick pm, messermode pm",
    "potluck ma",
    "psyche mm, dementia ma, sadism me",
    "rage ps, berserk pp, ignorance me",
    "savoir mm, boost mp, vertigo ma",
    "shift pm, lupin pm, rhino pm",
    "spec pe, blood pe, preaction ma",
)
FAMILIES = COMMON | POWERS
BROAD_OF = {name: broad for broad, family in FAMILIES.items() for name in family}


class Skill(Struct, frozen=True):
    """`tiers` are the stats of its Broad, Narrowed and Specific tiers, as far as it goes."""

    tiers: tuple[str, ...]

    @property
    def name(self) -> str:
        return self.tiers[-1]

    @property
    def broad(self) -> str:
        return self.tiers[0]

    @property
    def is_power(self) -> bool:
        return self.broad in POWERS

    def held(self, character: Character) -> list[str]:
        return [each for each in self.tiers if level(character, each)]

    def attribute(self, character: Character | None = None) -> str:
        """That of the narrowest listed tier, among those held if there is a character."""
        family, tiers = FAMILIES[self.broad], self.held(character) if character else self.tiers
        return family[next((each for each in reversed(tiers) if each in family), self.broad)]

    def parts(self, character: Character) -> list[Modifier]:
        return [Modifier(label(each), level(character, each)) for each in self.held(character)]

    def total(self, character: Character) -> int:
        """The target before any modifier."""
        return sum(each.amount for each in self.parts(character)) + character.stats[self.attribute(character)]


@lru_cache(maxsize=1024)
def skill_named(typed: str) -> Skill | None:
    """A listed skill, a tongue (`Speak French`), or one's own tier (`Etiquette: Gangs`, `Melee: Bat`)."""
    words = re.split(r"[ _:/]+", name_key(typed).strip(" :"))
    if not all(re.fullmatch(r"[^\W\d_]{1,20}", each) for each in words) or len("_".join(words)) > 40:
        return None
    if words[1:] and {**BROAD_OF, SPEAK: "language"}.get(words[1]) == words[0] != words[1]:
        del words[0]
    first, *rest = words
    broad = "language" if first == SPEAK and rest else BROAD_OF.get(first)
    if broad is None or (rest and broad in POWERS) or BROAD_OF.keys() & set(rest):
        return None
    narrowed = 2 if first in (SPEAK, broad) else 1
    return Skill(tuple(dict.fromkeys([broad, "_".join(words[:narrowed]), "_".join(words)])))


def listed(name: str) -> Skill:
    return Skill(tuple(dict.fromkeys([BROAD_OF[name], name])))


def level(character: Character, tier: str) -> int:
    return max(character.stats.get(tier, 0), 0)


def label(stat: str) -> str:
    return " ".join(word.upper() if word in _INITIALS else word.title() for word in stat.split("_"))


def skills_of(character: Character) -> Iterator[Skill]:
    """Each tier that the character holds, as a skill."""
    for stat in character.stats:
        if (skill := skill_named(stat)) and skill.name == stat and level(character, stat):
            yield skill


def limit_broken(character: Character, skill: Skill, score: int, family: str | None) -> str:
    """Why this tier may not stand at this score, or nothing. `family` is the genotype's own power."""
    name = label(skill.name)
    if skill.is_power and skill.broad != family:
        return f"{name} belongs to another genotype."
    if score > TOP_LEVEL:
        return f"{name} cannot go above {TOP_LEVEL}."
    if skill.tiers[:-1] and score > (above := level(character, skill.tiers[-2])):
        return f"{name} cannot be {score} while {label(skill.tiers[-2])}, the tier above it, is {above}."
    return ""
